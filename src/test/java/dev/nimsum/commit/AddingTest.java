package dev.nimsum.commit;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.nimsum.testing.Cli;
import dev.nimsum.testing.Duck;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs that add to a folder, with {@code --mode append} and {@code overwrite-partitions}. */
class AddingTest {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final String APPEND = "--mode=append";
  private static final String REPLACE = "--mode=overwrite-partitions";

  @TempDir Path folder;
  private Path out;
  private int inputs;

  @BeforeEach
  void nameTheOutput() {
    out = folder.resolve("out");
  }

  private Cli.Result label(Path input, Object... options) {
    return Cli.run(
        Stream.concat(
                Stream.of("label", "--input", input, "--output", out, "--max-rejects=9"),
                Stream.of(options))
            .toArray());
  }

  private Path csv(String... rows) throws IOException {
    return Files.writeString(
        folder.resolve(++inputs + ".csv"), "id,day,variant,pile\n" + String.join("\n", rows));
  }

  private Path parquet(String columns) {
    return Duck.write(folder.resolve(++inputs + ".parquet"), "SELECT 'nim' variant, " + columns);
  }

  private List<String> rows(String columns) {
    return Duck.query("SELECT %s FROM %s ORDER BY ALL".formatted(columns, Duck.scan(out)));
  }

  private JsonNode summary() throws IOException {
    return JSON.readTree(out.resolve("_summary.json").toFile());
  }

  @Test
  void eachRunKeepsItsRowsRejectsAndSummary() throws IOException {
    label(csv("1,mon,nim,1", "2,mon,nim,x")).exits(0);
    label(csv("3,tue,nim,3", "4,tue,kayles,4", "5,tue,nim,-5", "6,tue,nim,"), APPEND).exits(0);
    label(csv("7,wed,nim,0"), APPEND).exits(0);

    assertThat(rows("id, variant, grundy"))
        .containsExactly("1|nim|1", "3|nim|3", "4|kayles|1", "7|nim|0");
    assertThat(Duck.query("SELECT row.id FROM '%s/_rejects/*.jsonl' ORDER BY 1".formatted(out)))
        .containsExactly("2", "5", "6");
    assertThat(
            Duck.query(
                "SELECT rows_read FROM read_json('%s/_runs/*', filename = true) ORDER BY filename"
                    .formatted(out)))
        .containsExactly("2", "4", "1");
    assertThat(summary().get("rows_read").asInt()).isEqualTo(1);
    assertThat(folder.toFile().list()).containsOnly("1.csv", "2.csv", "3.csv", "out");
  }

  @Test
  void onlyThePartitionsThatGetRowsAreReplaced() throws IOException {
    String by = "--partition-by=day,variant";
    label(csv("1,mon,nim,1", "2,tue,nim,2", "3,tue,kayles,3"), REPLACE, by).exits(0);
    label(csv("4,tue,nim,4"), APPEND, by).exits(0);
    label(csv("5,tue,nim,5", "6,wed,nim,6", "7,mon,nim,x"), REPLACE, by).exits(0);

    assertThat(rows("id, day")).containsExactly("1|mon", "3|tue", "5|tue", "6|wed");
    assertThat(summary().get("partitions").toString())
        .isEqualTo("{\"day=tue/variant=nim\":1,\"day=wed/variant=nim\":1}");
  }

  @Test
  void aNumberIsOnePartitionWhateverItsTypeInARun() {
    String by = "--partition-by=level";
    label(parquet("1 pile, 10 AS level"), by).exits(0);
    label(parquet("2 pile, 0.70 AS level"), by, APPEND).exits(0);
    label(parquet("3 pile, unnest([1, 10, 0.7])::DOUBLE AS level"), by, REPLACE).exits(0);
    assertThat(rows("grundy, level::DOUBLE")).containsExactly("3|0.7", "3|1.0", "3|10.0");

    label(parquet("4 pile, '0.700' AS level"), by, REPLACE).exits(0);
    assertThat(rows("grundy, level::DOUBLE")).containsExactly("3|1.0", "3|10.0", "4|0.7");
  }

  @Test
  void aResultWithNoPartitionsStaysSo() throws IOException {
    label(csv("1,mon,nim,1"), "--no-partition").exits(0);
    label(csv("2,mon,nim,2"), APPEND).exits(0);
    assertThat(out.toFile().list()).noneMatch(name -> name.contains("="));
    assertThat(label(csv("3,mon,nim,3"), "--no-partition", REPLACE).exits(2).err())
        .contains("Use --mode replace");
    assertThat(rows("id")).containsExactly("1", "2");
  }

  @ParameterizedTest
  @ValueSource(strings = {"overwrite", "append", "overwrite-partitions"})
  void anEmptyInputChangesNoRow(String mode) throws IOException {
    label(csv("1,mon,nim,1"), "--partition-by=day").exits(0);
    assertThat(label(csv(), "--mode", mode).exits(2).err()).contains("add --allow-empty");
    label(csv(), "--mode", mode, "--allow-empty").exits(0);
    label(csv("2,mon,nim,2"), "--mode", mode, "--allow-empty", "--where=day=sun").exits(0);
    label(Files.createDirectory(folder.resolve("none")), "--mode", mode, "--allow-empty").exits(0);
    assertThat(rows("id")).containsExactly("1");
  }

  @Test
  void theFirstDayMayBeEmpty() throws IOException {
    label(csv(), APPEND, "--allow-empty").exits(0);
    assertThat(summary().get("rows_read").asInt()).isZero();
    label(csv("1,mon,nim,1"), APPEND).exits(0);
    assertThat(rows("id")).containsExactly("1");
  }

  @Test
  void mendedRejectsGetBackInWithTheTypesOfTheResult() throws IOException {
    String row =
        "%d::INT id, DATE '2026-01-31' AS day, TIMESTAMP '2026-01-31 10:00:00.123' AS seen, 1.50::DECIMAL(9, 2) price, 0.1::FLOAT score, {a: 1, b: ['x', NULL]} nested, map {'k': 2} tags, 'bytes'::BLOB raw, [%d]::INT[] piles";
    label(
            parquet(row.formatted(1, 3) + " UNION ALL SELECT 'nim', " + row.formatted(2, -4)),
            "--partition-by=day")
        .exits(0);
    Path rejects = out.resolve("_rejects/part-00000.jsonl");
    Files.writeString(rejects, Files.readString(rejects).replace("[-4]", "[4]"));

    label(rejects.getParent(), APPEND, "--partition-by=day").exits(0);

    assertThat(
            Duck.difference(
                "SELECT "
                    + row.formatted(1, 3)
                    + ", 3 UNION ALL SELECT "
                    + row.formatted(2, 4)
                    + ", 4",
                "SELECT id, day, seen, price, score, nested, tags, raw, piles, grundy FROM "
                    + Duck.scan(out)))
        .isEmpty();
    assertThat(
            Duck.query(
                "SELECT DISTINCT count(*) FROM parquet_schema('%s/*/*.parquet') GROUP BY name, type, converted_type"
                    .formatted(out)))
        .allMatch(count -> Integer.parseInt(count) % 2 == 0);
  }

  @ParameterizedTest
  @ValueSource(strings = {"--engine=columnar", "--engine=sql", "--where=variant=nim"})
  void rejectsAloneReplaceNoPartition(String option) throws IOException {
    label(csv("1,mon,nim,1", "2,mon,nim,-2")).exits(0);
    Path lake = Files.createDirectories(folder.resolve("lake/shard=1"));
    Files.writeString(
        lake.resolve("mended.jsonl"),
        Files.readString(out.resolve("_rejects/part-00000.jsonl")).replace("-2", "2"));
    String keep = "--keep=id";

    assertThat(label(lake.getParent(), REPLACE, keep, option).exits(2).err())
        .contains("Use --mode append");
    assertThat(rows("id")).containsExactly("1");

    Files.move(csv("1,mon,nim,1"), lake.resolve("others.csv"));
    label(lake.getParent(), REPLACE, keep, option, "--partition-by=variant").exits(0);
    assertThat(rows("id")).as("beside the other rows").containsExactly("1", "2");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "1::INT | 4294967296",
        "1::INT | '007'",
        "1::INT | 1.5",
        "1::INT | '12e3'",
        "1::FLOAT | 16777217",
        "1::FLOAT | 123456790",
        "1::DOUBLE | 1234567890123456800",
        "1::UTINYINT | -1",
        "1.5::DECIMAL(3, 1) | 1.25",
        "DATE '2026-01-01' | 'monday'",
        "DATE '2026-01-01' | TIMESTAMP '2026-01-01 10:00:00'",
        "[1] | [1.5]",
        "1 | [1, 2]",
        "'a'::BLOB | '/wA='",
        "{a: 1} | {b: 1}"
      })
  void aValueThatDoesNotFitIsRefusedByItsColumn(String old, String fresh) throws IOException {
    label(parquet("1 pile, " + old + " AS note")).exits(0);
    Map<String, String> before = Snapshot.of(out);
    assertThat(label(parquet("1 pile, " + fresh + " AS note"), APPEND).exits(2).err())
        .contains("'note'");
    assertThat(Snapshot.of(out)).isEqualTo(before);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "--moves=one | only the new rows have the column 'move'",
            "--format=csv | Use --format parquet",
        "--partition-by=id | Use --partition-by variant",
            "--no-partition | Use --partition-by variant",
        "--overwrite | contradict"
      })
  void rowsOfAnotherShapeAreRefused(String option, String message) throws IOException {
    label(csv("1,mon,nim,1"), "--keep=id").exits(0);
    Map<String, String> before = Snapshot.of(out);
    assertThat(label(csv("2,mon,nim,1"), APPEND, option, "--keep=id").exits(2).err())
        .contains(message);
    assertThat(Snapshot.of(out)).isEqualTo(before);
  }

  @Test
  void textFilesKeepTheirColumnsInOrder() throws IOException {
    label(csv("1,mon,nim,1"), "--format=csv").exits(0);
    assertThat(label(parquet("2 pile, 2 AS \"ID\""), "--format=csv", APPEND).exits(0).err())
        .contains("lack the columns 'day'");
    assertThat(Duck.query("SELECT id, day, grundy FROM '%s/*/*.csv' ORDER BY id".formatted(out)))
        .containsExactly("1|mon|1", "2|null|2");
  }

  @ParameterizedTest
  @ValueSource(strings = {"bad", "bad.jsonl"})
  void rejectsElsewhereAreKeptToo(String name) throws IOException {
    for (int run = 1; run <= 2; run++) {
      label(csv("0,mon,nim,1", run + ",mon,nim,x"), APPEND, "--rejects", folder.resolve(name))
          .exits(0);
    }
    assertThat(
            Duck.query(
                "SELECT row.id FROM '%s' ORDER BY 1"
                    .formatted(folder.resolve(name.equals("bad") ? "bad/*.jsonl" : name))))
        .containsExactly("1", "2");
  }

  @Test
  void aFileOrAStrangersFolderTakesNoRows() throws IOException {
    Files.writeString(Files.createDirectory(out).resolve("thesis.tex"), "x");
    assertThat(label(csv("1,mon,nim,1"), APPEND).exits(2).err())
        .contains("not a result that nimsum wrote");
    out = folder.resolve("out.csv");
    assertThat(label(csv("1,mon,nim,1"), APPEND).exits(2).err())
        .contains("is for folders and tables");
  }

  @Test
  void theSummarySaysWhatRanOnWhat() throws IOException {
    Instant before = Instant.now().minusSeconds(1);
    Path input = csv("1,mon,nim,1");
    label(input).exits(0);

    JsonNode summary = summary();
    assertThat(Instant.parse(summary.get("started_at").asText())).isBetween(before, Instant.now());
    assertThat(summary.get("arguments"))
        .map(JsonNode::asText)
        .containsExactly(
            "label", "--input", input.toString(), "--output", out.toString(), "--max-rejects=9");
    assertThat(summary.at("/inputs/0/path").asText()).isEqualTo(input.toString());
    assertThat(summary.at("/inputs/0/bytes").asLong()).isEqualTo(Files.size(input));
  }

  @Test
  void theSummaryHoldsNoCredentials() throws IOException {
    Path summary = folder.resolve("summary.json");
    Cli.run(
            "label",
            "--input=nosuch://key:hunter2@bucket/in?sig=hunter2",
            "--output",
            out,
            "--summary",
            summary)
        .exits(2);
    assertThat(Files.readString(summary)).contains("bucket/in").doesNotContain("hunter2");

    Cli.run(
            "verify",
            "--input=hdfs://nn:8020/user/a@REALM/key=7",
            "--solver=TOKEN=hunter2;./solve",
            "--solver=TOKEN='my hunter2' ./solve",
            "--summary",
            summary,
            "--conf",
            "spark.hadoop.fs.s3a.secret.key=hunter2")
        .exits(2);
    assertThat(Files.readString(summary))
        .contains("hdfs://nn:8020/user/a@REALM/key=7", "secret.key=***")
        .doesNotContain("hunter2");
  }

  /** The journal is as the first release wrote it when it was killed between its two renames. */
  @Test
  void aSwapOfTheFirstReleaseIsUndone() throws IOException {
    label(csv("1,mon,nim,1")).exits(0);
    Path work = folder.resolve(".nimsum-out");
    Files.createDirectories(work.resolve("run/new/out"));
    Files.move(out, Files.createDirectories(work.resolve("run/old")).resolve("out"));
    try (var journal = new DataOutputStream(Files.newOutputStream(work.resolve("journal")))) {
      journal.writeInt(1);
      journal.writeUTF("run");
      journal.writeInt(1);
      journal.writeUTF("out");
      journal.writeBoolean(true);
    }
    assertThat(label(csv("2,mon,nim,1"), APPEND).exits(0).err()).contains("restored");
    assertThat(rows("id")).containsExactly("1", "2");
  }
}
