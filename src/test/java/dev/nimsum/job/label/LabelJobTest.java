package dev.nimsum.job.label;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.nimsum.testing.Cli;
import dev.nimsum.testing.Duck;
import dev.nimsum.testing.Shuffles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LabelJobTest {
  private static final String ONE_BAD_ROW =
      "id,variant,piles\n1,nim,3 5\n2,nimm,1\n3,staircase,0 4";

  @TempDir Path folder;

  private Cli.Result label(String csv, Object... options) throws IOException {
    Path input = Files.writeString(folder.resolve("in.csv"), csv);
    return Cli.run(
        Stream.concat(Stream.of("label", "--input", input), Stream.of(options)).toArray());
  }

  private static JsonNode json(Path file) throws IOException {
    return new ObjectMapper().readTree(file.toFile());
  }

  @ParameterizedTest
  @ValueSource(strings = {"positions.csv", "positions.parquet"})
  void theSampleDataGivesItsExpectedLabels(String name) throws IOException {
    Cli.Result result =
        Cli.run("label", "--input", "sample-data/" + name, "--output", "-", "--moves", "one");
    assertThat(result.exits(0).lines())
        .isEqualTo(Files.readAllLines(Path.of("sample-data/expected.csv")));
  }

  @Test
  void aFolderGetsItsVariantsRejectsAndSummary() throws IOException {
    Path output = folder.resolve("out");
    Cli.Result result = label(ONE_BAD_ROW, "--output", output).exits(3);

    assertThat(output.toFile().list())
        .containsExactlyInAnyOrder(
            "variant=nim", "variant=staircase", "_rejects", "_nimsum", "_summary.json", "_SUCCESS");
    assertThat(Duck.query("SELECT * FROM " + Duck.scan(output) + " ORDER BY id"))
        .containsExactly("1|null|[3, 5]|first|6|nim", "3|null|[0, 4]|second|0|staircase");
    JsonNode reject = json(output.resolve("_rejects").toFile().listFiles()[0].toPath());
    assertThat(reject.get("position").asText()).isEqualTo("line 3");
    assertThat(reject.get("reason").asText()).isEqualTo("unknown_variant");
    assertThat(reject.at("/row/variant").asText()).isEqualTo("nimm");
    JsonNode summary = json(output.resolve("_summary.json"));
    assertThat(
            Stream.of("format_version", "exit_code", "rows_read", "rows_labeled", "rows_rejected")
                .map(name -> summary.get(name).asInt()))
        .containsExactly(1, 3, 3, 2, 1);
    assertThat(summary.at("/variants/staircase").toString())
        .isEqualTo("{\"first\":0,\"second\":1}");
    assertThat(result.out()).containsPattern("staircase +0 +1");
  }

  @Test
  void rejectsDecideTheExitCodeAndAFailureLeavesTheOldOutput() throws IOException {
    Path output = folder.resolve("out.csv");
    Path summary = folder.resolve("summary.json");
    label(ONE_BAD_ROW, "--output", output, "--max-rejects", 1).exits(0);
    String before = Files.readString(output);

    assertThat(label(ONE_BAD_ROW, "--output", output).exits(2).err()).contains("--overwrite");
    assertThat(label(ONE_BAD_ROW, "--output", output, "--overwrite", "--fail-fast").exits(2).err())
        .contains("in.csv, line 3: unknown variant 'nimm'");
    label("variant,piles\nnim,-1", "--output", output, "--overwrite", "--summary", summary)
        .exits(2);
    assertThat(json(summary).get("error").asText()).contains("every row was rejected");
    assertThat(json(summary).get("rows_rejected").asInt()).isEqualTo(1);
    label(ONE_BAD_ROW, "--no-such-option", "--summary", summary).exits(2);
    assertThat(json(summary).get("error").asText()).contains("--no-such-option");
    label(ONE_BAD_ROW, "--output", "-", "--summary", output).exits(2);
    assertThat(output).hasContent(before);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "id,piles/1,3 | | no variant column",
        "variant,state/nim,3 | | no piles column",
        "variant,heaps,pile/nim,3,4 | | rival columns, 'heaps', 'pile'",
        "variant,pile1,heap2/nim,3,4 | | rival columns",
        "piles/3 | --variant=nimm | the nearest is 'nim'",
        "variant,piles/nim,3 | --keep=nope | no column 'nope'",
        "variant,piles/nim,3 | --format=parquet | takes csv",
        "variant,piles/nim,3 | --compression=rar | expected none, snappy",
        "variant,piles/ | | no rows"
      })
  void whatCannotWorkIsRefusedWithItsFix(String csv, String option, String message)
      throws IOException {
    Cli.Result result =
        label(csv.replace('/', '\n'), "--output=-", option == null ? "--moves=none" : option);
    assertThat(result.exits(2).err()).contains(message);
    assertThat(result.out()).isEmpty();
  }

  @Test
  void inputColumnsWithALabelsNameAreKeptUnderAnother() throws IOException {
    Cli.Result result =
        label("Winner,input_winner,variant,piles\na,b,c,3", "--variant=bash:2", "--output=-");
    assertThat(result.exits(0).lines())
        .containsExactly(
            "input_input_Winner,input_winner,input_variant,variant,params,piles,winner,grundy",
            "a,b,c,subtraction,\"1,2\",3,second,0");
    assertThat(result.err()).contains("'Winner' is kept as 'input_input_Winner'");
  }

  @Test
  void anEmptyPileColumnKeepsTheNumbersOfTheOthersButIsNoStep() throws IOException {
    String csv = "game,pile_10,pile_9,pile_8\nnim,5,,3\nstaircase,5,,3\nstaircase,,5,3";
    Cli.Result result = label(csv, "--output=-", "--moves=one", "--keep=pile_8").exits(3);
    assertThat(result.lines())
        .containsExactly(
            "variant,params,pile_8,winner,grundy,move,move_pile,move_take",
            "nim,,3,first,6,3:3,3,2",
            "staircase,,3,first,3,1:0,,");
  }

  @Test
  void aConfigFileGivesDefaultsThatOptionsOverride() throws IOException {
    Path config =
        Files.writeString(
            folder.resolve("job.properties"), "label.output=-\nlabel.moves=all\nlabel.max-moves=1");
    String csv = "variant,piles\nnim,1 1 1\nnim,[]\npointing,1";
    assertThat(label(csv, "--config", config, "--max-moves", 2, "--keep=").exits(0).lines())
        .endsWith(
            "nim,,first,1,1:0,1,1,1:0;2:0,true",
            "nim,,second,0,,,,\"\",false",
            "pointing,,first,,,,,,false");

    Files.writeString(config, "label.move=one");
    assertThat(label(csv, "--config", config).exits(2).err()).contains("'label.move'");
  }

  @Test
  void listsOfMovesThatOutgrowABatchAreAllWritten() {
    String select =
        "SELECT i id, 'kayles' variant, [1000000000000 + i] piles FROM range(1500) r(i)";
    Path input = Duck.write(folder.resolve("in.parquet"), select);
    Path output = folder.resolve("out.parquet");
    Cli.run("label", "--input", input, "--output", output, "--moves", "all").exits(0);

    assertThat(
            Duck.query(
                "SELECT count(DISTINCT id), bool_and(moves[1] = move), max(len(moves)) FROM "
                    + Duck.scan(output)))
        .containsExactly("1500|true|1000");
  }

  @ParameterizedTest
  @CsvSource({"columnar,parquet", "sql,parquet", "columnar,csv"})
  void oneFileKeepsTheOrderOfManyTasksWithNoShuffle(String engine, String ending) {
    int rows = 0;
    for (int size : List.of(20_000, 90_000, 40_000)) {
      Duck.write(
          folder.resolve("in/%06d.parquet".formatted(rows)),
          "SELECT i id, ['nim', 'split'][1 + i %% 2] variant, [hash(i) >> 2] piles FROM range(%d, %d) r(i)"
              .formatted(rows, rows + size));
      rows += size;
    }
    Path output = folder.resolve("out." + ending);
    long shuffled =
        Shuffles.recordsWrittenBy(
            () ->
                Cli.run("label", "--input", folder + "/in", "--output", output, "--engine", engine)
                    .exits(0));

    assertThat(shuffled).isZero();
    assertThat(
            Duck.query(
                "SELECT count(*), bool_and(id = n - 1) FROM (SELECT id, row_number() OVER () n FROM '%s')"
                    .formatted(output)))
        .containsExactly(rows + "|true");
  }

  @Test
  void aTableOfSparksOwnCatalogIsReplacedOnlyOnRequest() throws IOException {
    String table = "labels_" + System.nanoTime();
    assertThat(label("variant,piles\nnim,1", "--output-table", table).exits(2).err())
        .contains("--rejects");
    label("variant,piles\nnim,1", "--output-table", table, "--fail-fast").exits(0);
    label("variant,piles\nnim,2", "--output-table", table, "--fail-fast").exits(2);
    label("variant,piles\nnim,3", "--output-table", table, "--fail-fast", "--overwrite").exits(0);

    assertThat(
            Cli.run("label", "--input-table", table, "--output=-", "--keep=piles").exits(0).lines())
        .containsExactly("params,piles,variant,winner,grundy", ",3,nim,first,3");
    Cli.Result ontoItself =
        Cli.run(
            "label",
            "--input-table=" + table,
            "--output-table=default." + table,
            "--fail-fast",
            "--overwrite");
    assertThat(ontoItself.exits(2).err()).contains("is the input");
  }

  @Test
  void theSummaryIsWrittenWhenATaskFails() throws IOException {
    Path summary = folder.resolve("summary.json");
    label(ONE_BAD_ROW, "--output=-", "--fail-fast", "--summary", summary).exits(2);
    assertThat(json(summary).get("exit_code").asInt()).isEqualTo(2);
    assertThat(json(summary).get("error").asText()).contains("line 3");
    Cli.run("--verbose", "label", "--no-such-option", "--summary", summary).exits(2);
    assertThat(json(summary).get("error").asText()).contains("--no-such-option");
  }

  @Test
  void aFlagStaysOnIfTheConfigFileHasItToo() throws IOException {
    Path config = Files.writeString(folder.resolve("job.properties"), "label.fail-fast=true");
    assertThat(label(ONE_BAD_ROW, "--output=-", "--config", config).exits(2).err())
        .contains("line 3");
    assertThat(label(ONE_BAD_ROW, "--output=-", "--config", config, "--fail-fast").exits(2).err())
        .contains("line 3");
  }

  @Test
  void anEmptyPileColumnIsNoPileWhereZeroWouldCount() throws IOException {
    assertThat(label("variant,pile1,pile2,pile3\nwythoff,,1,2", "--output=-").exits(0).lines())
        .endsWith("wythoff,,,1,2,second,");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "16777215::FLOAT | 1..16777215",
        "16777217::DOUBLE | 1..16777217",
        "4::DECIMAL(18, 3) | 1..4",
        "16777217::FLOAT |",
        "9007199254740993::DOUBLE |"
      })
  void paramsThatAreNumbersCountUnlessTheyMayHaveBeenRounded(String number, String params) {
    Path input =
        Duck.write(
            folder.resolve("in.parquet"), "SELECT 'bash' variant, " + number + " params, 1 pile");
    Cli.Result result = Cli.run("label", "--input", input, "--output=-");
    if (params == null) {
      assertThat(result.exits(2).err()).contains("bad params");
    } else {
      assertThat(result.exits(0).lines()).endsWith("subtraction," + params + ",1,first,1");
    }
  }

  @Test
  void anIntervalKeepsItsValue() {
    Path input =
        Duck.write(
            folder.resolve("in.parquet"),
            "SELECT INTERVAL '14 months 3 days 1.5 seconds' span, 'nim' variant, 1 pile");
    for (Path output : List.of(folder.resolve("out"), folder.resolve("out.parquet"))) {
      Cli.run("label", "--input", input, "--output", output).exits(0);
      assertThat(Duck.query("SELECT span FROM " + Duck.scan(output)))
          .containsExactly("1 year 2 months 3 days 00:00:01.5");
      assertThat(Cli.run("label", "--input", output, "--output=-").exits(0).out())
          .contains("P14M3DT1.500S");
    }
  }
}
