package dev.nimsum.format.parquet;

import static dev.nimsum.testing.Duck.scan;
import static org.assertj.core.api.Assertions.assertThat;

import dev.nimsum.batch.Batch;
import dev.nimsum.batch.BatchReader;
import dev.nimsum.batch.BatchWriter;
import dev.nimsum.batch.LittleEndian;
import dev.nimsum.batch.Schema;
import dev.nimsum.batch.Split;
import dev.nimsum.format.parquet.notes.OutputNotes;
import dev.nimsum.format.parquet.read.ParquetFile;
import dev.nimsum.format.parquet.write.ParquetBatchWriter;
import dev.nimsum.format.parquet.write.WriterSettings;
import dev.nimsum.testing.Cli;
import dev.nimsum.testing.Duck;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.Util;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.schema.MessageTypeParser;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Column chunks that go from the input to the output as bytes. */
class ChunkCopyTest {
  private static final Schema RENAMED =
      new Schema(
          MessageTypeParser.parseMessageType(
                  """
                  message m {
                    optional int64 col-7 = 16;
                    optional group col-8 (LIST) = 32 { repeated group list { optional int64 item = 48; } }
                  }""")
              .getFields());

  @TempDir Path folder;

  /** A digest of the stored bytes of each chunk of a list, found by DuckDB's account of them. */
  private static List<String> listChunks(Object files) throws IOException {
    List<String> digests = new ArrayList<>();
    for (String chunk :
        Duck.query(
            """
            SELECT file_name, coalesce(dictionary_page_offset, data_page_offset), total_compressed_size
            FROM parquet_metadata('%s') WHERE path_in_schema LIKE '%%, list, %%' ORDER BY row_group_id
            """
                .formatted(files))) {
      String[] cells = chunk.split("\\|", -1);
      int start = Integer.parseInt(cells[1]);
      byte[] file = Files.readAllBytes(Path.of(cells[0]));
      digests.add(
          DigestUtils.sha256Hex(
              Arrays.copyOfRange(file, start, start + Integer.parseInt(cells[2]))));
    }
    return digests;
  }

  /** The last row group has a stray row. Those of the second case exceed one request. */
  @ParameterizedTest
  @CsvSource({"3, 40960, 3", "2, 163840, 10"})
  void remoteChunksAreFetchedOnceInFewRequests(int groups, int rows, int mostRequests)
      throws IOException {
    String select =
        """
        SELECT i AS id, if(i = %1$d * %2$d - 999, 'staircase', 'nim') AS variant,
          [(hash(i * 16 + k) >> 2)::BIGINT FOR k IN range(16)] AS piles
        FROM range(%1$d * %2$d) r(i)
        """
            .formatted(groups, rows);
    Path input = Duck.write(folder.resolve("in.parquet"), select, "ROW_GROUP_SIZE " + rows);
    Path output = folder.resolve("out");
    RemoteDisk.REQUESTS.clear();
    Cli.run("label", "--input=remote://disk" + input, "--output", output).exits(0);

    String columns = "SELECT id, variant, piles FROM ";
    assertThat(Duck.difference(columns + scan(input), columns + scan(output))).isEmpty();
    List<String> stored = listChunks(input);
    String broken = stored.remove(groups - 1);
    assertThat(listChunks(output + "/*/*.parquet")).containsAll(stored).doesNotContain(broken);
    assertThat(RemoteDisk.REQUESTS).hasSizeLessThanOrEqualTo(mostRequests);
    assertThat(
            Duck.query("SELECT sum(total_compressed_size) FROM parquet_metadata('" + input + "')"))
        .containsExactly(
            "" + RemoteDisk.REQUESTS.stream().mapToLong(RemoteDisk.Request::length).sum());
  }

  /** Polars notes no nulls for a list that has some, and a table's readers would believe it. */
  @Test
  void aCopyCountsItsNullsItself() throws IOException {
    String select =
        """
        SELECT 'nim' AS variant, i AS pile,
          if(i % 5 = 0, NULL, [(hash(i * 16 + k) >> 2)::BIGINT FOR k IN range(16)]) AS tags
        FROM range(40960) r(i)
        """;
    Path input = Duck.write(folder.resolve("in.parquet"), select);
    denyNulls(input);
    Path output = folder.resolve("out");
    Cli.run("label", "--input", input, "--output", output).exits(0);

    assertThat(listChunks(output + "/*/*.parquet")).isEqualTo(listChunks(input));
    assertThat(
            Duck.query(
                "SELECT stats_null_count FROM parquet_metadata('%s/*/*.parquet') WHERE path_in_schema LIKE 'tags%%'"
                    .formatted(output)))
        .containsExactly("8192");
  }

  private static void denyNulls(Path file) throws IOException {
    byte[] bytes = Files.readAllBytes(file);
    int length = LittleEndian.getInt(bytes, bytes.length - 8);
    int start = bytes.length - 8 - length;
    FileMetaData footer = Util.readFileMetaData(new ByteArrayInputStream(bytes, start, length));
    for (var chunk : footer.getRow_groups().get(0).getColumns()) {
      chunk
          .getMeta_data()
          .setStatistics(new org.apache.parquet.format.Statistics().setNull_count(0));
    }
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    out.write(bytes, 0, start);
    Util.writeFileMetaData(footer, out);
    LittleEndian.setInt(bytes, bytes.length - 8, out.size() - start);
    out.write(bytes, bytes.length - 8, 8);
    Files.write(file, out.toByteArray());
  }

  /** Spark's pages are many and small, and start with a dictionary. */
  private Path manyPages() {
    Path input = folder.resolve("in");
    Cli.run("label", "--input", "sample-data/positions.csv", "--output", "-").exits(0);
    SparkSession.builder()
        .getOrCreate()
        .range(0, 120_000, 1, 1)
        .selectExpr(
            "nullif(id, 5) AS id",
            "transform(sequence(1, 16), k -> nullif(pmod(xxhash64(id, k), 5000), 0)) AS piles")
        .selectExpr("id", "if(id = 7, NULL, piles) AS piles")
        .write()
        .parquet(input.toString());
    return input.toFile().listFiles((parent, name) -> name.startsWith("part-"))[0].toPath();
  }

  private static Split onlyGroup(Path file) throws IOException {
    var path = new org.apache.hadoop.fs.Path(file.toUri());
    FileSystem files = path.getFileSystem(new Configuration());
    try (FSDataInputStream in = files.open(path)) {
      ParquetFile footer =
          ParquetFile.read(
              files.getFileStatus(path), in, same -> same, schema -> name -> Integer.MAX_VALUE);
      assertThat(footer.splits(footer.schema())).hasSize(1);
      return footer.splits(footer.schema()).get(0);
    }
  }

  private static BatchWriter writer(Path file) throws IOException {
    OutputNotes notes = new OutputNotes(Map.of(), Map.of(), Map.of(), List.of());
    return new ParquetBatchWriter(
        Files.newOutputStream(file),
        new WriterSettings(RENAMED, notes, CompressionCodecName.SNAPPY, Encodings.PORTABLE));
  }

  private static void write(BatchWriter writer, Batch batch, int rows) throws IOException {
    writer.write(batch.columns(), IntStream.range(0, rows).toArray(), rows);
  }

  /** The file is wiped between the reading of the last batch and its writing. */
  @ParameterizedTest
  @ValueSource(ints = {0, 1})
  void whatWasReadIsWrittenUnderItsNewNameAndId(int rowsLeftOut) throws IOException {
    Path original = manyPages();
    Path input = Files.copy(original, folder.resolve("in.parquet"));
    Path output = folder.resolve("out.parquet");
    try (BatchReader reader = onlyGroup(input).open(new Configuration());
        BatchWriter writer = writer(output)) {
      for (int left = 120_000; left > 0; ) {
        Batch batch = reader.next();
        left -= batch.rows();
        if (left == 0) {
          Files.write(input, new byte[(int) Files.size(input)]);
        }
        write(writer, batch, batch.rows() - (left == 0 ? rowsLeftOut : 0));
      }
    }

    assertThat(
            Duck.difference(
                "SELECT * FROM %s LIMIT %d".formatted(scan(original), 120_000 - rowsLeftOut),
                "SELECT \"col-7\", \"col-8\" FROM " + scan(output)))
        .isEmpty();
    assertThat(listChunks(output).equals(listChunks(original))).isEqualTo(rowsLeftOut == 0);
    assertThat(
            Duck.query(
                "SELECT name, field_id FROM parquet_schema('%s') WHERE field_id > 0"
                    .formatted(output)))
        .containsExactly("col-7|16", "col-8|32", "item|48");
    assertThat(
            Duck.query(
                "SELECT path_in_schema, stats_max_value FROM parquet_metadata('" + output + "')"))
        .containsExactly("col-7|" + (119_999 - rowsLeftOut), "col-8, list, item|4999");
  }

  /** Sorted input leaves such a writer behind in every partition, and memory goes by its word. */
  @Test
  void aWriterThatGotOnlyTheFirstRowsOwnsUpToThePagesThatItHolds() throws IOException {
    Path input = manyPages();
    Path output = folder.resolve("out.parquet");
    int rows;
    try (BatchWriter writer = writer(output)) {
      try (BatchReader reader = onlyGroup(input).open(new Configuration())) {
        Batch first = reader.next();
        rows = first.rows();
        write(writer, first, rows);
        while (reader.next() != null) {}
      }
      assertThat(writer.bufferedBytes()).isGreaterThan(Files.size(input) * 9 / 10);
      writer.flush();
      assertThat(writer.bufferedBytes()).isZero();
    }
    assertThat(
            Duck.difference(
                "SELECT * FROM %s LIMIT %d".formatted(scan(input), rows),
                "SELECT * FROM " + scan(output)))
        .isEmpty();
  }
}
