package dev.nimsum.format.parquet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nimsum.batch.LittleEndian;
import dev.nimsum.testing.Cli;
import dev.nimsum.testing.Duck;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.crypto.FileEncryptionProperties;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Util;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import shaded.parquet.org.apache.thrift.TException;
import shaded.parquet.org.apache.thrift.protocol.TProtocol;

/** Valid Parquet with types, codecs and shapes that most files lack. */
class UnusualFilesTest {
  private static final String FLOAT16 = "fc0000";

  /** In Thrift's compact form: type number 99, with a parameter "abc". */
  private static final String FUTURE_TYPE = "0cc60118036162630000";

  @TempDir Path folder;

  /** Writes a row for each value of the column {@code x}, with the piles 3 and 5. */
  private Path write(String x, UnaryOperator<ExampleParquetWriter.Builder> options, String... hex)
      throws IOException {
    MessageType schema =
        MessageTypeParser.parseMessageType(
            "message m { required binary piles (STRING); optional " + x + " x; }");
    Path file = folder.resolve("in.parquet");
    ExampleParquetWriter.Builder builder =
        ExampleParquetWriter.builder(new org.apache.hadoop.fs.Path(file.toUri()))
            .withConf(new Configuration())
            .withType(schema);
    try (ParquetWriter<Group> writer = options.apply(builder).build()) {
      for (String value : hex) {
        writer.write(
            new SimpleGroup(schema)
                .append("piles", "3 5")
                .append("x", Binary.fromConstantByteArray(HexFormat.of().parseHex(value))));
      }
    }
    return file;
  }

  private Path writeAs(String logicalType, String x, String... hex) throws IOException {
    Path file = write(x, options -> options, hex);
    editFooter(
        file,
        footer -> {
          SchemaElement column = footer.getSchema().get(2);
          column.setLogicalType(
              new LogicalType() {
                @Override
                public void write(TProtocol thrift) throws TException {
                  thrift.getTransport().write(HexFormat.of().parseHex(logicalType));
                }
              });
        });
    return file;
  }

  private static void editFooter(Path file, Consumer<FileMetaData> edit) throws IOException {
    byte[] bytes = Files.readAllBytes(file);
    int tail = bytes.length - 8;
    int start = tail - LittleEndian.getInt(bytes, tail);
    FileMetaData footer = Util.readFileMetaData(new ByteArrayInputStream(bytes, start, tail));
    edit.accept(footer);
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    out.write(bytes, 0, start);
    Util.writeFileMetaData(footer, out);
    LittleEndian.setInt(bytes, tail, out.size() - start);
    out.write(bytes, tail, 8);
    Files.write(file, out.toByteArray());
  }

  private static Cli.Result print(Path input, String engine) {
    return Cli.run("label", "--input", input, "--variant=nim", "--output=-", "--engine", engine);
  }

  @ParameterizedTest
  @ValueSource(strings = {"columnar", "sql"})
  void aTypeThatDoesNotExistYetPassesThrough(String engine) throws IOException {
    Path input = writeAs(FUTURE_TYPE, "binary", "313233");
    Path output = folder.resolve("out.parquet");
    Cli.run("label", "--input", input, "--variant=nim", "--output", output, "--engine", engine)
        .exits(0);

    assertThat(HexFormat.of().formatHex(Files.readAllBytes(output))).contains(FUTURE_TYPE);
    assertThat(print(output, engine).exits(0).lines().get(1)).contains(",3 5,MTIz,first,6");
  }

  @Test
  void verifyPassesSuchATypeOnToItsMismatches() throws IOException {
    Path input = writeAs(FUTURE_TYPE, "binary", "313233");
    Path output = folder.resolve("report");
    Cli.run(
            "verify",
            "--input",
            input,
            "--variant=nim",
            "--solver=echo second",
            "--protocol=single",
            "--encodings=compact",
            "--output",
            output)
        .exits(1);

    byte[] mismatches = Files.readAllBytes(output.resolve("mismatches/part-00000.snappy.parquet"));
    assertThat(HexFormat.of().formatHex(mismatches)).contains(FUTURE_TYPE);
  }

  @Test
  void aTypeThatIsNotUnderstoodIsNoPile() throws IOException {
    Path input = writeAs(FUTURE_TYPE, "binary", "d76df8");
    assertThat(
            Cli.run("label", "--input", input, "--variant=nim", "--piles-column=x", "--output=-")
                .exits(2)
                .err())
        .contains("cannot read a position from the Parquet type of 'x'");
  }

  /** The bytes 31 31 are the text 11, and the number 0.162. */
  @Test
  void halfFloatsAreNumbersAndPilesOnlyWhileTheyAreExact() throws IOException {
    Path input =
        writeAs(FLOAT16, "fixed_len_byte_array(2)", "0045", "ff67", "0068", "3131", "00c0");

    assertThat(print(input, "auto").exits(0).lines())
        .extracting(line -> line.split(",", -1)[3])
        .containsExactly("x", "5.0", "2047.0", "2048.0", "0.16223145", "-2.0");
    Cli.Result piles =
        Cli.run("label", "--input", input, "--variant=nim", "--piles-column=x", "--output=-");
    assertThat(piles.exits(3).lines()).endsWith("3 5,nim,,5,first,5", "3 5,nim,,2047,first,2047");
    assertThat(piles.err()).contains("ambiguous_number", "bad_pile", "negative_pile");
    assertThat(
            Cli.run("label", "--input", input, "--variant=bash", "--params-column=x", "--output=-")
                .exits(2)
                .err())
        .contains("cannot read a position");
    assertThat(
            Cli.run(
                    "label",
                    "--input",
                    input,
                    "--variant=nim",
                    "--output-table=halves",
                    "--fail-fast")
                .exits(2)
                .err())
        .contains("cannot load 'x' into a table");
    assertThat(
            Cli.run("label", "--input", input, "--variant=nim", "--sum-by=x", "--output=-")
                .exits(2)
                .err())
        .contains("cannot compare");
  }

  @ParameterizedTest
  @ValueSource(strings = {"columnar", "sql"})
  void brotliAndHadoopsLz4AreRead(String engine) throws IOException {
    Path brotli =
        Duck.write(
            folder.resolve("brotli.parquet"),
            "SELECT [3, i] AS piles FROM range(6) r(i)",
            "COMPRESSION brotli");
    String text = "6162".repeat(400_000);
    Path lz4 =
        write("binary", options -> options.withCompressionCodec(CompressionCodecName.LZ4), text);

    assertThat(print(brotli, engine).exits(0).lines()).endsWith("nim,,3 5,first,6");
    assertThat(print(lz4, engine).exits(0).lines().get(1))
        .isEqualTo("nim,,3 5," + "ab".repeat(400_000) + ",first,6");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void encryptionIsNamed(boolean plainFooter) throws IOException {
    FileEncryptionProperties.Builder keys =
        FileEncryptionProperties.builder(HexFormat.of().parseHex("01".repeat(16)));
    FileEncryptionProperties encryption = (plainFooter ? keys.withPlaintextFooter() : keys).build();
    Path input = write("binary", options -> options.withEncryption(encryption), "61");

    assertThat(print(input, "auto").exits(2).err()).contains("encrypted").doesNotContain("damaged");
  }

  @ParameterizedTest
  @ValueSource(strings = {"columnar", "sql"})
  void aColumnOfNullsTakesTheTypeThatOtherFilesGiveIt(String engine) {
    String row = "SELECT %d id, 'nim' variant, [1] piles, %s seen, %s score, %s marks";
    Duck.write(
        folder.resolve("in/a.parquet"), row.formatted(1, "NULL", "NULL::VARCHAR", "[]::INT[]"));
    Duck.write(
        folder.resolve("in/b.parquet"),
        row.formatted(2, "DATE '2020-01-02'", "5000000000", "[TIMESTAMP '2020-01-02']"));
    Path output = folder.resolve("out.parquet");
    Cli.Result result =
        Cli.run("label", "--input", folder.resolve("in"), "--output", output, "--engine", engine);

    assertThat(result.exits(0).err()).doesNotContain("as text");
    assertThat(
            Duck.query(
                "SELECT typeof(seen), typeof(score), typeof(marks), seen, score, len(marks) FROM "
                    + Duck.scan(output)))
        .containsExactly(
            "DATE|BIGINT|TIMESTAMP[]|null|null|0",
            "DATE|BIGINT|TIMESTAMP[]|2020-01-02|5000000000|1");
  }

  @Test
  void aJsonKeyThatIsAlwaysNullLeavesTheTypeToParquet() throws IOException {
    Duck.write(folder.resolve("in/a.parquet"), "SELECT 'nim' variant, [1] piles, 7::BIGINT score");
    Files.writeString(
        folder.resolve("in/b.jsonl"), "{\"variant\": \"nim\", \"piles\": [2], \"score\": null}");
    Path output = folder.resolve("out.parquet");
    Cli.run("label", "--input", folder.resolve("in"), "--output", output).exits(0);

    assertThat(Duck.query("SELECT typeof(score), score FROM " + Duck.scan(output)))
        .containsExactly("BIGINT|7", "BIGINT|null");
  }

  /** Each column in its turn has the long values, and so decides where a batch ends. */
  @Test
  void rowsStayTogetherWhenAFewAreFarLargerThanTheRest() {
    String select =
        """
        SELECT i AS id, 'nim' AS variant,
          list_resize([i], if(i % 4000 BETWEEN 10 AND 19, 90000, 1 + i % 3), 0) AS piles,
          if(i % 4000 BETWEEN 500 AND 599, repeat('ab', 50000), (i % 7)::VARCHAR) AS note,
          if(i % 5 = 0, NULL, [if(i % 4000 BETWEEN 300 AND 700, repeat('c', 20000), 'd'), 'e']) AS tags
        FROM range(9000) r(i)
        """;
    Path input = Duck.write(folder.resolve("in.parquet"), select);
    Path output = folder.resolve("out.parquet");
    Cli.run("label", "--input", input, "--output", output).exits(0);

    assertThat(
            Duck.difference(
                "SELECT id, id, hash(piles, note, tags) FROM " + Duck.scan(input),
                "SELECT id, grundy, hash(piles, note, tags) FROM " + Duck.scan(output)))
        .isEmpty();
  }
}
