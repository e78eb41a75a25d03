package dev.nimsum.commit;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.nimsum.batch.Json;
import dev.nimsum.sql.SqlSuite;
import dev.nimsum.testing.Cli;
import dev.nimsum.testing.Duck;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/** Reruns and retries that every kind of table must get right. */
abstract class TableRerunCases extends SqlSuite {
  static final String REPLACE = "--mode=replace";
  static final String APPEND = "--mode=append";
  static final String PARTITIONS = "--mode=overwrite-partitions";
  static final String LABELS = "variant string, params string, winner string, grundy long";

  @TempDir Path folder;
  String table;

  abstract String provider();

  /** With its catalog, if it needs one. */
  abstract String qualified(String name);

  @BeforeEach
  void nameATable() {
    table = newName();
  }

  final String newName() {
    return qualified("t" + UUID.randomUUID().toString().replace("-", ""));
  }

  final void create(String name, String columns, String clauses) {
    sql("CREATE TABLE %s (%s) USING %s %s".formatted(name, columns, provider(), clauses));
  }

  final Cli.Result label(Object... options) {
    return Cli.run(
        Stream.concat(
                Stream.of("label", "--output-table", table, "--fail-fast"), Stream.of(options))
            .toArray());
  }

  /** An option that names a file with a row for each of these {@code id, day}. */
  final String input(String name, String... rows) {
    return "--input="
        + Duck.write(
            folder.resolve(name + ".parquet"),
            "SELECT *, 'nim' variant, 1 pile FROM (VALUES (%s)) t(id, day)"
                .formatted(String.join("), (", rows)));
  }

  final List<String> lines(String query) {
    return sql(query).collectAsList().stream().map(row -> row.mkString("|")).toList();
  }

  final List<String> ids() {
    return lines("SELECT id FROM " + table + " ORDER BY id");
  }

  @Test
  void aDayIsCutOutOfATableThatIsNotPartitionedByIt() {
    create(table, "id int, day timestamp, " + LABELS, "");
    String at = "%d, TIMESTAMPTZ '2026-03-0%s:00Z'";
    label(
            APPEND,
            input(
                "all",
                at.formatted(1, "1 00:00"),
                at.formatted(2, "1 23:59"),
                at.formatted(3, "2 00:00"),
                "4, NULL"))
        .exits(0);
    String again = input("again", at.formatted(5, "1 12:00"));
    assertThat(label(PARTITIONS, again).exits(2).err()).contains("--mode replace");
    label(REPLACE, again, "--where=day=2026-03-01").exits(0);
    assertThat(label(REPLACE, again, "--where=day=2026-03-02", "--allow-empty").exits(2).err())
        .contains("has labeled none");
    assertThat(ids()).containsExactly("3", "4", "5");
  }

  @Test
  void aTableIsAddedOnceForEachOfItsVersions() {
    String positions = newName();
    create(positions, "id int, day string, variant string, pile int", "");
    sql("INSERT INTO " + positions + " VALUES (1, 'mon', 'nim', 1)");
    create(table, "id int, day string, " + LABELS, "");
    for (int run = 0; run < 2; run++) {
      label(APPEND, "--input-table", positions, "--where=day=mon").exits(0);
    }
    sql("INSERT INTO " + positions + " VALUES (2, 'tue', 'nim', 1)");
    assertThat(label(APPEND, "--input-table", positions).exits(2).err()).contains("could double");
    label(APPEND, "--input-table", positions, "--where=day=tue").exits(0);
    assertThat(ids()).containsExactly("1", "2");
  }

  @Test
  void aTextColumnThatSpellsTheValueOtherwiseIsRefused() {
    create(table, "id int, " + LABELS + ", day string", "PARTITIONED BY (day)");
    label(APPEND, input("text", "1, 'True'")).exits(0);
    String typed = input("typed", "1, true");
    assertThat(label(REPLACE, typed, "--where=day=true").exits(2).err()).contains("'True'");
    assertThat(label(PARTITIONS, typed).exits(2).err()).contains("'True'");
  }

  @Test
  void aRunThatIsStoppedJustAfterItsCommitIsCompletedByItsRetry() throws IOException {
    sc().hadoopConfiguration().set("fs.store.impl", FakeStore.class.getName());
    Path input = Files.writeString(folder.resolve("in.csv"), "id,variant,pile\n1,nim,1\n2,nim,x");
    Path rejects = folder.resolve("bad");
    Object[] job = {
      "label", "--input", input, "--output-table", table, APPEND, "--rejects=store://disk" + rejects
    };
    FakeStore.IS_DOWN.set(true);
    Cli.run(job).exits(4);
    assertThat(ids()).containsExactly("1");
    assertThat(Cli.run(job).exits(3).err()).contains("completed it");
    assertThat(ids()).containsExactly("1");
    assertThat(Snapshot.linesIn(rejects)).hasSize(1);
  }

  /** Spark reads the table, and knows nothing of nimsum's history. */
  final void playHistories(int count, int steps) throws IOException {
    for (int seed = 0; seed < count; seed++) {
      String name = newName();
      Path home = folder.resolve("history" + seed);
      Path rejects = home.resolve(seed % 2 == 0 ? "bad" : "bad.jsonl");
      if (seed % 4 == 1) {
        create(
            name,
            "id int, date date, piles array<long>, " + LABELS,
            "PARTITIONED BY (date, variant)");
      }
      Path summary = folder.resolve("summary" + seed + ".json");
      List<Object> output =
          List.of("--output-table", name, "--rejects", rejects, "--summary", summary);
      Map<String, Integer> outcomes =
          new RandomHistory(
                  seed,
                  home,
                  output,
                  rejects,
                  () -> {
                    assertEngine(summary);
                    return lines("SELECT id, date, variant, grundy FROM " + name);
                  })
              .play(steps);
      assertThat(lines("DESCRIBE EXTENDED " + name)).contains("Provider|" + provider() + "|");
      System.out.printf("%s, history %d: %s%n", provider(), seed, outcomes);
    }
  }

  /** No step of a history needs Spark SQL to write Iceberg or Delta. */
  private void assertEngine(Path file) {
    try {
      JsonNode summary = Json.MAPPER.readTree(file.toFile());
      if (provider().matches("iceberg|delta") && summary.path("exit_code").asInt() != 2) {
        assertThat(summary.path("engine").asText()).as(summary.toString()).isEqualTo("columnar");
        assertThat(summary.has("output_snapshot"))
            .isEqualTo(summary.path("rows_labeled").asLong() > 0);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Test
  @EnabledIfSystemProperty(named = "histories", matches = "\\d+", disabledReason = "takes minutes")
  void aTableHasJustTheRowsAndRejectsOfTheModel() throws IOException {
    playHistories(Integer.getInteger("histories"), 15);
  }
}
