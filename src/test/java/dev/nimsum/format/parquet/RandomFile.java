package dev.nimsum.format.parquet;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Random;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.column.ParquetProperties.WriterVersion;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.NanoTime;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.apache.parquet.schema.Type;

/**
 * Writes positions with parquet-java, in a layout and with pass-through values that a seed picks.
 */
final class RandomFile {
  static final String PASS_THROUGH =
      "id, piles, flag, small, big, narrow, wide, note, blob, fixed, day, money, nest, grid, tags";

  private static final String[] PILES = {
    "optional group piles (LIST) { repeated group list { optional int64 element; } }",
    "required group piles (LIST) { repeated group list { required int32 item; } }",
    "optional group piles (LIST) { repeated int64 array; }",
  };
  private static final String SCHEMA =
      """
      message positions {
        required int64 id;
        optional binary variant (STRING);
        %s
        optional boolean flag;
        optional int32 small;
        required int64 big;
        optional float narrow;
        optional double wide;
        optional binary note (STRING);
        optional binary blob;
        optional fixed_len_byte_array(5) fixed;
        optional int96 moment;
        optional int32 day (DATE);
        optional int64 money (DECIMAL(18, 2));
        optional group nest { required int32 a; optional group b { optional binary c (STRING); } }
        optional group grid (LIST) { repeated group list {
          optional group element (LIST) { repeated group list { optional int32 element; } } } }
        optional group tags (MAP) { repeated group key_value {
          required int32 key; optional double value; } }
      }
      """;
  private static final CompressionCodecName[] CODECS = {
    CompressionCodecName.SNAPPY,
    CompressionCodecName.UNCOMPRESSED,
    CompressionCodecName.GZIP,
    CompressionCodecName.ZSTD,
    CompressionCodecName.LZ4_RAW
  };

  private final Random random;
  private final double nullShare;
  private int row;

  private RandomFile(int seed) {
    random = new Random(seed);
    nullShare = new double[] {0, 0.3, 0.97}[seed / 2 % 3];
  }

  static void write(Path file, int seed, int rows) throws IOException {
    RandomFile values = new RandomFile(seed);
    MessageType schema = MessageTypeParser.parseMessageType(SCHEMA.formatted(PILES[seed % 3]));
    try (ParquetWriter<Group> writer =
        ExampleParquetWriter.builder(new org.apache.hadoop.fs.Path(file.toUri()))
            .withConf(new Configuration())
            .withType(schema)
            .withWriterVersion(
                seed % 2 == 0 ? WriterVersion.PARQUET_1_0 : WriterVersion.PARQUET_2_0)
            .withCompressionCodec(CODECS[seed % CODECS.length])
            .withDictionaryEncoding(seed % 4 < 3)
            .withByteStreamSplitEncoding(false)
            .withDictionaryPageSize(2000)
            .withPageSize(seed % 3 == 0 ? 1 << 20 : 700)
            .withRowGroupSize(seed % 4 == 0 ? 150_000L : 1L << 27)
            .build()) {
      for (values.row = 0; values.row < rows; values.row++) {
        writer.write(values.position(schema));
      }
    }
  }

  private Group position(MessageType schema) {
    Group position = new SimpleGroup(schema);
    position.add("id", (long) row);
    position.add("variant", random.nextBoolean() ? "nim" : "staircase");
    Group piles = position.addGroup("piles");
    for (int count = random.nextInt(row % 500 == 7 ? 9000 : 12); count > 0; count--) {
      Group holder = piles.getType().getType(0).isPrimitive() ? piles : piles.addGroup(0);
      if (holder.getType().getType(0).toString().contains("int32")) {
        holder.add(0, (int) number(31));
      } else {
        holder.add(0, number(63));
      }
    }
    fill(position, 3);
    return position;
  }

  private void fill(Group group, int firstField) {
    GroupType type = group.getType();
    for (int field = firstField; field < type.getFieldCount(); field++) {
      Type child = type.getType(field);
      int count =
          switch (child.getRepetition()) {
            case REQUIRED -> 1;
            case OPTIONAL -> random.nextDouble() < nullShare ? 0 : 1;
            case REPEATED -> random.nextInt(4);
          };
      for (int i = 0; i < count; i++) {
        if (child.getName().equals("key")) {
          group.add(field, random.nextInt());
        } else if (child.isPrimitive()) {
          addValue(group, field, child);
        } else {
          fill(group.addGroup(field), 0);
        }
      }
    }
  }

  private void addValue(Group group, int field, Type type) {
    boolean anyValue = type.getLogicalTypeAnnotation() == null;
    switch (type.asPrimitiveType().getPrimitiveTypeName()) {
      case BOOLEAN -> group.add(field, random.nextBoolean());
      case INT32 -> group.add(field, (int) number(anyValue ? 32 : 14));
      case INT64 -> group.add(field, number(anyValue ? 64 : 40));
      case FLOAT -> group.add(field, number(20) / 8f);
      case DOUBLE -> group.add(field, number(64) / 3.0);
      case BINARY -> group.add(field, "é".repeat(random.nextInt(3)) + number(30));
      case INT96 -> group.add(field, new NanoTime(2_450_000 + (int) number(9), number(30) * 1000));
      case FIXED_LEN_BYTE_ARRAY ->
          group.add(field, Binary.fromString("%05d".formatted(number(16))));
    }
  }

  /** Few distinct values at first, so that dictionaries are built and later overflow. */
  private long number(int bits) {
    return row < 1000 ? random.nextInt(6) : random.nextLong() >>> (Long.SIZE - bits);
  }
}
