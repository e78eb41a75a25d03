package dev.nimsum.format.parquet.read;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.nimsum.batch.Batch;
import dev.nimsum.batch.BatchReader;
import dev.nimsum.batch.Schema;
import dev.nimsum.error.UsageException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.bytes.ByteBufferAllocator;
import org.apache.parquet.bytes.HeapByteBufferAllocator;
import org.apache.parquet.column.values.ValuesWriter;
import org.apache.parquet.column.values.deltalengthbytearray.DeltaLengthByteArrayValuesWriter;
import org.apache.parquet.column.values.deltastrings.DeltaByteArrayWriter;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.Util;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.MessageTypeParser;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Single pages, most of them damaged in the ways that fuzzing has shown to matter. */
class PageDecodingTest {
  private static final String TEXT = "binary x (STRING)";

  @TempDir Path folder;

  @Test
  void aPageCannotClaimGigabytes() {
    assertThatExceptionOfType(UsageException.class)
        .isThrownBy(
            () ->
                read(TEXT, Encoding.PLAIN, 1, new byte[4], CompressionCodecName.SNAPPY, 0x7fff0000))
        .withMessageContaining("larger than its column");
  }

  @ParameterizedTest
  @CsvSource({
    "fixed_len_byte_array(16) x (UUID), RLE, 020000000201, encoded as RLE",
    "binary x, DELTA_BINARY_PACKED, 8001040102, encoded as DELTA_BINARY_PACKED",
    "int64 x, DELTA_LENGTH_BYTE_ARRAY, 800104010261, encoded as DELTA_LENGTH_BYTE_ARRAY",
    "fixed_len_byte_array(16) x, DELTA_LENGTH_BYTE_ARRAY, 800104010261, impossible length",
    "binary x, DELTA_LENGTH_BYTE_ARRAY, 800104f0ffffff0702, ends before its values",
    "binary x, DELTA_BYTE_ARRAY, 80010401f0ffffff0f8001040100, impossible length"
  })
  void aDamagedPageIsNamed(String field, Encoding encoding, String body, String message) {
    assertThatExceptionOfType(UsageException.class)
        .isThrownBy(() -> read(field, encoding, 1, HexFormat.of().parseHex(body)))
        .withMessageContainingAll("page.bin", message);
  }

  /** A page of version 1 has each kind of level behind its length, and then the values. */
  @ParameterizedTest
  @CsvSource({
    "required int32 x;, PLAIN, 1, 0500000006000000, more values",
    "required binary x;, PLAIN, 1, 010000006100000000, more values",
    "optional int32 x;, PLAIN, 2, 0200000003010500000006000000, more values",
    "optional int32 x;, PLAIN, 2, 02000000040105000000, ends before its values",
    "optional int32 x;, PLAIN, 1, 02000000040105000000, more levels",
    "optional int32 x;, PLAIN, 1, 040000000201020105000000, more levels",
    "optional int32 x;, PLAIN, 1, 02000000020305000000, too wide",
    "required int32 x;, DELTA_BINARY_PACKED, 1, 80010402020200000000, more values",
    "required boolean x;, PLAIN, 1, 0101, more values",
    "repeated int32 x;, PLAIN, 2, 02000000030202000000030205000000, list that is not there",
    "repeated int32 x;, PLAIN, 2, 02000000030202000000030105000000, list that is not there"
  })
  void valuesAndLevelsMustAddUp(
      String field, Encoding encoding, int count, String body, String message) {
    assertThatExceptionOfType(UsageException.class)
        .isThrownBy(() -> read(field, encoding, count, HexFormat.of().parseHex(body)))
        .withMessageContainingAll("page.bin", "damaged", message);
  }

  @Test
  void theZerosThatFastparquetPutsBehindAPageAreNoValues() throws IOException {
    byte[] body = HexFormat.of().parseHex("05000000" + "00".repeat(8));
    assertThat(read("int32 x", Encoding.PLAIN, 1, body)).containsExactly(5L);
  }

  @Test
  void aCodecThatNimsumLacksIsNamed() {
    assertThatExceptionOfType(UsageException.class)
        .isThrownBy(() -> read(TEXT, Encoding.PLAIN, 1, new byte[4], CompressionCodecName.LZO, 9))
        .withMessageContaining("compressed with LZO")
        .withMessageNotContaining("damaged");
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 33, 34, 129, 130, 5000})
  void readsTheDeltasOfTextThatTheLibraryWrites(int count) throws IOException {
    Random random = new Random(count);
    List<String> values =
        random.ints(count, 0, 5000).mapToObj(n -> "pile ".repeat(n % 3) + n / 7).toList();
    ByteBufferAllocator heap = new HeapByteBufferAllocator();
    for (ValuesWriter writer :
        List.of(
            new DeltaLengthByteArrayValuesWriter(64, 1024, heap),
            new DeltaByteArrayWriter(64, 1024, heap))) {
      values.forEach(value -> writer.writeBytes(Binary.fromString(value)));
      Encoding encoding = Encoding.valueOf(writer.getEncoding().name());
      assertThat(read(TEXT, encoding, count, writer.getBytes().toByteArray())).isEqualTo(values);
    }
  }

  private List<Object> read(String field, Encoding encoding, int count, byte[] body)
      throws IOException {
    return read(field, encoding, count, body, CompressionCodecName.UNCOMPRESSED, body.length);
  }

  private List<Object> read(
      String field,
      Encoding encoding,
      int count,
      byte[] body,
      CompressionCodecName codec,
      int unpacked)
      throws IOException {
    ByteArrayOutputStream page = new ByteArrayOutputStream();
    Util.writePageHeader(
        new PageHeader(PageType.DATA_PAGE, unpacked, body.length)
            .setData_page_header(new DataPageHeader(count, encoding, Encoding.RLE, Encoding.RLE)),
        page);
    page.write(body);
    Path file = Files.write(folder.resolve("page.bin"), page.toByteArray());
    String declared = field.endsWith(";") ? field : "required " + field + ";";
    Schema schema =
        new Schema(MessageTypeParser.parseMessageType("message m {" + declared + "}").getFields());
    RowGroup.Chunk chunk = new RowGroup.Chunk(0, page.size(), page.size(), count, codec, 9, null);
    RowGroup group = new RowGroup(file.toString(), schema, 0, count, List.of(chunk));
    List<Object> values = new ArrayList<>();
    try (BatchReader reader = group.open(new Configuration())) {
      for (Batch batch = reader.next(); batch != null; batch = reader.next()) {
        for (int row = 0; row < batch.rows(); row++) {
          values.add(batch.columns().get(0).get(row));
        }
      }
    }
    return values;
  }
}
