package dev.nimsum.read;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nimsum.testing.Cli;
import dev.nimsum.testing.Duck;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class WhereTest {
  @TempDir Path folder;

  private List<String> ids(Object input, String... conditions) {
    List<Object> command = new ArrayList<>(List.of("label", "--input", input, "--output=-"));
    Stream.of(conditions).forEach(condition -> command.add("--where=" + condition));
    return Cli.run(command.toArray()).exits(0).lines().stream()
        .skip(1)
        .map(line -> line.split(",", 2)[0])
        .toList();
  }

  private Path write(String name, String text) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    return Files.writeString(folder.resolve(name), text);
  }

  /** Any attempt to read one of the other days would stop the job. */
  @ParameterizedTest
  @ValueSource(strings = {"columnar", "sql"})
  void oneDayOfAYearOpensNoFileOfTheOthers(String engine) throws IOException {
    for (int day = 0; day < 365; day++) {
      write("lake/date=" + LocalDate.of(2026, 1, 1).plusDays(day) + "/0.parquet", "PAR1 damaged");
    }
    Duck.write(
        folder.resolve("lake/date=2026-03-01/0.parquet"),
        "SELECT 7 id, 'nim' variant, [1, 2] piles");
    Object[] command = {
      "label",
      "--input",
      folder.resolve("lake"),
      "--output=-",
      "--engine",
      engine,
      "--where=date=2026-03-01"
    };

    assertThat(Cli.run(command).exits(0).lines())
        .containsExactly(
            "id,variant,params,piles,date,winner,grundy", "7,nim,,1 2,2026-03-01,first,3");
    command[6] = "--where=date=2026-03-02";
    Cli.run(command).exits(2);
  }

  @Test
  void valuesOfOneColumnAreAlternativesAndColumnsMustAllMatch() {
    String rows =
        """
        SELECT i id, 'nim' variant, [i] piles, DATE '2026-01-01' + (i % 30)::INT AS day, i % 7 AS n,
          if(i % 5 = 0, NULL, 'a=' || i % 3) note, i % 2 = 0 AS even FROM range(20000) r(i)""";
    Path input = Duck.write(folder.resolve("in.parquet"), rows);
    Map<String, List<String>> cases =
        Map.of(
            "day IN ('2026-01-02', '2026-01-09') AND n = 3",
                List.of("day=2026-01-02", "N=3", "day=2026-01-09"),
            "note = 'a=1' AND even", List.of("note=a=1", "even=true"),
            "note IS NULL", List.of("note="),
            "id = 19999", List.of("id=19999"));
    cases.forEach(
        (sql, conditions) ->
            assertThat(ids(input, conditions.toArray(String[]::new)))
                .as(sql)
                .isNotEmpty()
                .isEqualTo(
                    Duck.query("SELECT id FROM (%s) WHERE %s ORDER BY id".formatted(rows, sql))));
  }

  @Test
  void aNumberMatchesWhateverTypeOtherRowsGiveItsColumn() throws IOException {
    String row = "{\"id\": %d, \"level\": %s, \"variant\": \"nim\", \"piles\": [1]}\n";
    Path input = write("in.jsonl", row.formatted(1, "1") + row.formatted(2, "1.50"));
    assertThat(ids(input, "level=1")).containsExactly("1");
    assertThat(ids(input, "level=1.50")).containsExactly("2");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "0.1::FLOAT | 0.2::FLOAT | 0.10 | x",
        "1.5::DECIMAL(5, 1) | 15::DECIMAL(5, 1) | 1.50 | 1.55",
        "true | false | True | 1",
        "3 | 30 | 03 | 3.5",
        "-0.0::DOUBLE | 1::DOUBLE | 0 | zero",
        "DATE '2026-03-01' | DATE '2026-03-02' | 2026-03-01 | 2026-02-30",
        "TIMESTAMPTZ '2026-03-01 23:59:59.9Z' | TIMESTAMPTZ '2026-03-02 00:00:00Z' | 2026-03-01 | 1 March",
        "TIMESTAMP '2026-03-01 10:00:00' | TIMESTAMP '2026-03-01 11:00:00' | 2026-03-01 10:00 | 10:00"
      })
  void aValueIsReadAsOneOfItsColumnsType(String wanted, String other, String value, String none) {
    Path input =
        Duck.write(
            folder.resolve("in.parquet"),
            "SELECT *, 'nim' variant, 1 pile FROM (VALUES (1, %s), (2, %s)) t(id, c)"
                .formatted(wanted, other));
    assertThat(ids(input, "c=" + value)).containsExactly("1");
    assertThat(
            Cli.run("label", "--input", input, "--where=c=" + none, "--allow-empty", "--output=-")
                .exits(2)
                .err())
        .contains("'" + none + "' is no such value");
  }

  @Test
  void aRowThatContradictsItsFolderIsNotPassedOver() throws IOException {
    write("lake/day=mon/0.csv", "id,day,variant,piles\n1,mon,nim,1\n2,mon,kayles,1\n");
    write("lake/day=tue/0.csv", "id,day,variant,piles\n3,tue,nim,1\n4,mon,nim,1\n");
    Path lake = folder.resolve("lake");
    assertThat(ids(lake, "variant=nim", "day=mon")).containsExactly("1");
    assertThat(Cli.run("label", "--input", lake, "--where=day=tue", "--output=-").exits(2).err())
        .contains("0.csv, line 3: the column 'day' is 'mon'");
  }

  @Test
  void aPartitionIsReadThoughItsValueLooksLikeBookkeeping() throws IOException {
    write("lake/from=a.crc/0.csv", "id,variant,piles\n1,nim,1\n");
    write("lake/from=v1.metadata.json/0.csv", "id,variant,piles\n2,nim,1\n");
    assertThat(ids(folder.resolve("lake"))).containsExactly("1", "2");
  }

  @Test
  void otherRowsAreNeitherCountedNorRejected() throws IOException {
    Path input =
        write(
            "in.csv",
            "id,day,variant,piles\n1,mon,nim,x\n2,tue,nim,3\n3,mon,nim,1,2,3\n4,tue,nim,-1\n5,tue,nim,1,2,3\n");
    Cli.run("label", "--input", input, "--where=day=tue", "--output", folder.resolve("out.csv"))
        .exits(3);

    assertThat(
            Duck.query(
                "SELECT rows_read, rows_labeled FROM '%s/out.csv.summary.json'".formatted(folder)))
        .containsExactly("3|1");
    assertThat(Duck.query("SELECT position FROM '%s/out.csv.rejects.jsonl'".formatted(folder)))
        .containsExactly("line 5", "line 6");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "dya=mon | no column 'dya'",
        "day | expected COLUMN=VALUE",
        "piles=1 | is a list",
        "day=sun | add --allow-empty"
      })
  void aMistakeIsNamed(String condition, String message) throws IOException {
    Path input = write("in.jsonl", "{\"day\": \"mon\", \"variant\": \"nim\", \"piles\": [1]}");
    assertThat(
            Cli.run("label", "--input", input, "--where", condition, "--output=-").exits(2).err())
        .contains(message);
  }

  @Test
  void answersForOtherRowsAreNotExtra() throws IOException {
    Path input = write("in.csv", "id,day,variant,piles\n1,mon,nim,1\n2,tue,nim,3\n3,mon,nim,2 2\n");
    Path answers = write("answers.csv", "id,winner\n3,second\n2,second\n1,first\n");
    Object[] command = {
      "verify",
      "--input",
      input,
      "--where=day=mon",
      "--answers",
      answers,
      "--id-column=id",
      "--winner-column=winner",
      "--overwrite",
      "--output",
      folder.resolve("report")
    };

    Cli.run(command).exits(0);

    Files.writeString(answers, "9,first\n", StandardOpenOption.APPEND);
    assertThat(Cli.run(command).exits(1).out()).contains("extra");
  }

  @Test
  void verifyMayFindNoRows() throws IOException {
    Path input =
        write("in/day=mon/0.csv", "id,variant,piles,said\n1,nim,1,first\n").getParent().getParent();
    for (String condition : List.of("day=sun", "id=2")) {
      Cli.run(
              "verify",
              "--input",
              input,
              "--where",
              condition,
              "--winner-column=said",
              "--allow-empty",
              "--overwrite",
              "--output",
              folder.resolve("report"))
          .exits(0);
      assertThat(
              Duck.query(
                  "SELECT rows_read, status FROM '%s/report/_summary.json'".formatted(folder)))
          .containsExactly("0|succeeded");
    }
  }
}
