package dev.nimsum.write;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nimsum.sql.SqlSuite;
import dev.nimsum.testing.Cli;
import dev.nimsum.testing.Duck;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PartitionsTest extends SqlSuite {
  @TempDir Path folder;

  private Cli.Result label(String rows, Object... options) {
    Path input = Duck.write(folder.resolve("in.parquet"), rows);
    return Cli.run(
        Stream.concat(
                Stream.of("label", "--input", input, "--output", folder.resolve("lake/out")),
                Stream.of(options))
            .toArray());
  }

  @Test
  void anyTextStaysInsideTheOutputAndReadsBackAsItWas() throws IOException {
    List<String> texts =
        Arrays.asList(
            "../../up",
            "..",
            ".",
            "a/b",
            "a=b",
            "100%",
            "%41",
            "a+b c",
            " lead",
            "trail ",
            "_hidden",
            "line\nbreak",
            "\\",
            "x:y",
            "*?[{",
            "it's \"q\"",
            "#",
            null);
    String values =
        IntStream.range(0, texts.size())
            .mapToObj(
                i ->
                    "(%d, %s)"
                        .formatted(
                            i,
                            texts.get(i) == null
                                ? "NULL"
                                : "'" + texts.get(i).replace("'", "''") + "'"))
            .collect(Collectors.joining(", "));
    label(
            "SELECT id, tag, 'nim' variant, [id] piles FROM (VALUES " + values + ") t(id, tag)",
            "--partition-by=tag,variant")
        .exits(0);

    Path out = folder.resolve("lake/out");
    assertThat(folder.resolve("lake").toFile().list()).containsExactly("out");
    assertThat(folder.toFile().list()).containsOnly("lake", "in.parquet");
    assertThat(spark().read().parquet(out.toString()).orderBy("id").collectAsList())
        .map(row -> row.<String>getAs("tag"))
        .isEqualTo(texts);
    Path again = folder.resolve("again.parquet");
    Cli.run("label", "--input", out, "--output", again).exits(0);
    assertThat(Duck.difference("VALUES " + values, "SELECT id, tag FROM " + Duck.scan(again)))
        .isEmpty();
  }

  @Test
  void foldersAreNamedAsSparkNamesThem() {
    label(
            """
        SELECT i id, 'nim' variant, [i] piles, DATE '2026-01-30' + i::INT AS day, i - 1 AS n, i = 1 AS flag,
          (i / 4)::DECIMAL(5, 2) AS share FROM range(3) r(i)""",
            "--partition-by=DAY,n,flag,share,winner")
        .exits(0);
    String bySpark = folder.resolve("spark").toString();
    spark()
        .read()
        .parquet(folder + "/in.parquet")
        .selectExpr("*", "if(id = 0, 'second', 'first') winner")
        .write()
        .partitionBy("day", "n", "flag", "share", "winner")
        .parquet(bySpark);

    String folders =
        "SELECT regexp_extract(file, '/(day=.*)/', 1) FROM glob('%s/**/*.parquet') ORDER BY 1";
    assertThat(Duck.query(folders.formatted(folder.resolve("lake/out"))))
        .hasSize(3)
        .isEqualTo(Duck.query(folders.formatted(bySpark)));
  }

  @Test
  void moreFoldersThanStayOpenGetOneFileEachWithTheirRowsInOrder() {
    String rows =
        "SELECT i id, i % 300 AS k, 'nim' variant, [i, 1] piles, {a: if(i % 3 = 0, NULL, 'x' || i), b: [[i], []]} nested FROM range(30000) r(i)";
    label(rows, "--partition-by=k").exits(0);

    String result =
        "read_parquet('%s/lake/out/*/*.parquet', filename = true, file_row_number = true)"
            .formatted(folder);
    assertThat(
            Duck.difference(
                "SELECT id, k, piles, nested, xor(id, 1), id // 300 FROM (" + rows + ")",
                "SELECT id, k, piles, nested, grundy, file_row_number FROM " + result))
        .isEmpty();
    assertThat(Duck.query("SELECT count(DISTINCT filename) FROM " + result)).containsExactly("300");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "id | more than 20,000 partitions",
        "piles | is a list",
        "long | more than 255 bytes",
        "dya | no column 'dya'",
        "id,ID | twice"
      })
  void aColumnThatCannotNameFoldersIsRefused(String columns, String message) {
    String rows =
        "SELECT i id, repeat('x', 300) AS long, 'nim' variant, [i] piles FROM range(50000) r(i)";
    assertThat(label(rows, "--partition-by", columns).exits(2).err()).contains(message);
    assertThat(folder.resolve("lake/out")).doesNotExist();
  }

  @Test
  void anEmptyTextIsSaidToBecomeNull() {
    assertThat(label("SELECT '' tag, 'nim' variant, 1 pile", "--partition-by=tag").exits(0).err())
        .contains("will read back as null");
  }

  @Test
  void anOutputFolderThatRepeatsAColumnIsWarnedOf() {
    Path input =
        Duck.write(folder.resolve("in.parquet"), "SELECT 'mon' AS day, 'nim' variant, 1 pile");
    assertThat(
            Cli.run("label", "--input", input, "--output", folder.resolve("day=mon"))
                .exits(0)
                .err())
        .contains("'day=mon' repeats a column");
    assertThat(
            Cli.run("label", "--input", input, "--output", folder.resolve("run=1")).exits(0).err())
        .doesNotContain("repeats");
  }
}
