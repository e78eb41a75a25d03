package dev.nimsum.read;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nimsum.testing.Cli;
import dev.nimsum.testing.Duck;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Parquet that Spark's defaults would misread, skip or fail on. */
class ParquetInputTest {
  @TempDir Path folder;

  private Path write(String name, String select) {
    return Duck.write(folder.resolve("in").resolve(name), select);
  }

  private Cli.Result label(String engine) {
    return Cli.run("label", "--input", folder.resolve("in"), "--output", "-", "--engine", engine);
  }

  @ParameterizedTest
  @ValueSource(strings = {"columnar", "sql"})
  void filesWhoseSchemasDifferAreMatchedByName(String engine) {
    write("a.parquet", "SELECT 1::INT id, 'nim' variant, [3, 5]::UTINYINT[] piles, 'x' note");
    write("b.parquet", "SELECT [3.0, 4.0]::DOUBLE[] AS Heaps, 'nim' game, 5000000000 AS ID");
    write(
        "c.parquet",
        "SELECT 3 id, 'subtraction' variant, [5, 2] params, [7]::DECIMAL(9, 2)[] piles");
    write("d.parquet", "SELECT 4 id, 'octal' variant, 0.77::DOUBLE params, 4::SMALLINT pile");
    write("e.parquet", "SELECT 'no rows, and no positions' AS other WHERE false");

    assertThat(label(engine).exits(0).lines())
        .containsExactly(
            "id,variant,params,piles,note,winner,grundy",
            "1,nim,,3 5,x,first,6",
            "5000000000,nim,,3 4,,first,7",
            "3,subtraction,\"2,5\",7,,second,0",
            "4,octal,0.77,4,,first,1");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "[1, NULL]::BIGINT[] | bad_pile",
        "NULL::BIGINT[] | missing_position",
        "[4, -1]::INT[] | negative_pile",
        "[1.9]::DOUBLE[] | bad_pile",
        "[9007199254740992]::DOUBLE[] | ambiguous_number",
        "[16777216]::FLOAT[] | ambiguous_number",
        "[9223372036854775808]::UBIGINT[] | pile_too_large",
        "[[1, 2]] | bad_pile",
        "DATE '2024-01-02' | bad_pile",
        "range(1100000) | too_many_piles"
      })
  void aCellThatIsNoPositionIsRejectedRatherThanCast(String piles, String reason) {
    write("a.parquet", "SELECT 'nim' variant, [4294967295]::UINTEGER[] piles");
    write("b.parquet", "SELECT 'nim' variant, " + piles + " piles");
    Cli.Result result = label("columnar").exits(3);

    assertThat(result.lines()).hasSize(2).endsWith("nim,,4294967295,first,4294967295");
    assertThat(result.err().contains("b.parquet\",\"position\":\"row 1\",\"reason\":\"" + reason))
        .as(result.err().substring(0, 200))
        .isTrue();
  }

  @ParameterizedTest
  @ValueSource(strings = {"columnar", "sql"})
  void everyFileIsReadWhateverItsNameAndFoldersGiveText(String engine) throws IOException {
    String row = "SELECT %d id, [4] piles";
    write("variant=nim/params=__HIVE_DEFAULT_PARTITION__/r[1].parquet", row.formatted(1));
    write("variant=octal/params=0.70/_x.parquet", row.formatted(2));
    write("variant=subtraction%3A2%2C5/plain folder/.x.parquet", row.formatted(3));
    Files.writeString(folder.resolve("in/README.md"), "not data");
    Cli.Result result = label(engine).exits(0);

    assertThat(result.lines())
        .containsExactly(
            "id,piles,variant,params,winner,grundy",
            "1,4,nim,,first,4",
            "2,4,octal,0.7,second,0",
            "3,4,subtraction,\"2,5\",second,0");
    assertThat(result.err()).contains("not read").contains("README.md");
  }

  @Test
  void aPathIsAGlobOnlyIfNoFileHasThatName() {
    Path literal = write("r[1].parquet", "SELECT 'nim' variant, [1] piles");
    write("r1.parquet", "SELECT 'nim' variant, [2] piles");

    assertThat(Cli.run("label", "--input", literal, "--output", "-").exits(0).lines())
        .endsWith("nim,,1,first,1");
    assertThat(Cli.run("label", "--input", folder + "/in/r?.*", "--output", "-").exits(0).lines())
        .endsWith("nim,,2,first,2");
  }

  @Test
  void aCutOffOrDamagedFileIsNamedAndNothingIsWritten() throws IOException {
    Path file = write("a.parquet", "SELECT 'nim' variant, [i, i] piles FROM range(5000) r(i)");
    byte[] whole = Files.readAllBytes(file);
    Path output = folder.resolve("out");

    Files.write(file, Arrays.copyOf(whole, whole.length - 10));
    assertThat(Cli.run("label", "--input", file, "--output", output).exits(2).err())
        .contains(file + " is cut off");

    Arrays.fill(whole, 60, 4000, (byte) 0xff);
    Files.write(file, whole);
    for (String engine : List.of("columnar", "sql")) {
      assertThat(
              Cli.run("label", "--input", file, "--output", output, "--engine", engine)
                  .exits(2)
                  .err())
          .contains(file.toString(), "is damaged Parquet");
    }
    assertThat(output).doesNotExist();
  }

  @Test
  void aFlippedBitInAnOutputFailsItsChecksum() throws IOException {
    Path input =
        write("a.parquet", "SELECT 'nim' variant, [hash(i) >> 9] piles FROM range(900) r(i)");
    Path output = folder.resolve("out.parquet");
    Cli.run("label", "--input", input, "--output", output).exits(0);
    byte[] bytes = Files.readAllBytes(output);
    bytes[2000] ^= 1;
    Files.write(output, bytes);

    assertThat(Cli.run("label", "--input", output, "--output", "-").exits(2).err())
        .contains("checksum");
  }

  @Test
  void aLongListBesideThePilesPassesThroughWhole() {
    Path input = write("a.parquet", "SELECT 'nim' variant, [1] piles, range(1100000) heaps");
    Path output = folder.resolve("out.parquet");
    Cli.run("label", "--input", input, "--output", output).exits(0);

    assertThat(Duck.query("SELECT len(heaps) FROM " + Duck.scan(output)))
        .containsExactly("1100000");
  }

  @Test
  void anInputWithNoRowsSaysSo() {
    write("a.parquet", "SELECT 'nim' variant, [1] piles WHERE false");
    assertThat(label("auto").exits(2).err()).contains("the input has no rows");
  }

  @Test
  void theFilesOfALakehouseTableAreNotReadAsAFolder() throws IOException {
    write("a.parquet", "SELECT 'nim' variant, [1] piles");
    Files.createDirectory(folder.resolve("in/_delta_log"));
    assertThat(label("auto").exits(2).err()).contains("--input-table");
  }
}
