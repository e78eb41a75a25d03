package dev.nimsum.cli.syntax;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nimsum.testing.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RivalsTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    // command, in the config file, typed, a file of the result
    "label,  mode=append,         --overwrite,            variant=nim/part-00000.snappy.parquet",
    "label,  overwrite=true,      --mode=append,          _runs",
    "label,  mode=append,         --overwrite=false,      _runs",
    "label,  partition-by=id,     --no-partition,         part-00000.snappy.parquet",
    "label,  no-partition=true,   --partition-by=id,      id=1",
    "label,  output-table=t,      --moves=one,            _SUCCESS",
    "label,  input-table=t,       --moves=one,            _SUCCESS",
    "label,  variant-column=x,    --variant=kayles,       variant=kayles",
    "label,  pile-columns=x,      --piles-column=piles,   _SUCCESS",
    "label,  moves=one,           --sum-by=id,            _SUCCESS",
    "verify, solver=false,        --winner-column=said,   report.html",
    "verify, answer-column=x,     --winner-column=said,   report.html",
    "label,  batch-id=7,          --overwrite,            _SUCCESS",
    "label,  batch-id=7,          --mode=overwrite,       _SUCCESS",
    "label,  sum-by=id,           --moves=one,            variant=nim",
    "verify, judge-answers=true,  --winner-column=said,   report.html",
    "verify, move-column=x,       --after-columns=left,   report.html",
    "verify, pile-base=0,         --after-columns=left,   report.html",
    "verify, threshold=0.5,       --answer-column=said --answer-pattern=(?<winner>.+), report.html",
  })
  void whatIsTypedWins(String command, String setting, String typed, String file)
      throws IOException {
    run(command, setting, typed).exits(0);
    assertThat(folder.resolve("out").resolve(file)).exists();
  }

  @ParameterizedTest
  @CsvSource({
    // in the config file, typed, the columns of the result
    "sum-by=id,  --moves=none,                 'id,variant,params,winner,grundy'",
    "max-moves=5, --sum-by=id --max-moves=9,   'id,variant,params,winner,grundy'",
    "keep=said,  --keep=id --keep=left,        'id,variant,params,left,winner,grundy'",
    "keep=id,    --overwrite --mode=overwrite, 'id,variant,params,winner,grundy'",
  })
  void someValuesExcludeNothing(String setting, String typed, String columns) throws IOException {
    run("label", setting, typed + " --format=csv --no-partition").exits(0);
    try (Stream<Path> files = Files.list(folder.resolve("out"))) {
      Path part = files.filter(file -> file.toString().endsWith(".csv")).findAny().orElseThrow();
      assertThat(Files.readAllLines(part)).startsWith(columns);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "label,    --input-table=t,              --input",
    "label,    --output-table=t,             --output",
    "label,    --overwrite,                  --mode=append",
    "label,    --no-partition,               --partition-by=id",
    "label,    --variant=nim,                --variant-column=variant",
    "label,    --piles-column=piles,         --pile-columns=piles",
    "label,    --sum-by=id,                  --moves=one",
    "label,    --sum-by=id,                  --keep=id",
    "label,    --step-column=id,             --add=plies",
    "label,    --layout={pile}...,           --protocol=cases",
    "generate, --board=1,                    --size=3",
    "generate, --exhaustive,                 --near-miss",
    "verify,   --variant=nim,                --variant-column=variant",
    "verify,   --solver=cat,                 --solver-class=C",
    "verify,   --solver=cat,                 --threshold=1",
    "verify,   --judge-answers,              --answers=a.csv",
    "verify,   --grundy-column=id,           --answer-column=said",
    "verify,   --move-column=id,             --move-take-column=id",
    "verify,   --after-columns=id,           --move-pile-column=id",
  })
  void rivalsAreRefusedByName(String command, String one, String other) throws IOException {
    String typed = other.matches("--input|--output") ? one : one + " " + other;
    List<String> said = run(command, "", typed).exits(2).err().lines().toList();
    assertThat(said)
        .hasSize(2)
        .endsWith("See nimsum " + command + " -h, or --help for all options.");
    assertThat(said.get(0))
        .contains(one.replaceFirst("=.*", "") + " ", other.replaceFirst("=.*", "") + " ")
        .endsWith("contradict each other; drop one");
    assertThat(folder.resolve("out")).doesNotExist();
  }

  @Test
  void rivalsInTheConfigFileAreRefusedToo() throws IOException {
    Path summary = folder.resolve("summary.json");
    assertThat(
            run("label", "overwrite=true\nlabel.mode=append", "--summary=" + summary)
                .exits(2)
                .err())
        .contains("--overwrite and --mode contradict each other; drop one from the config file");
    assertThat(summary).content().contains("contradict each other");
  }

  @Test
  void aValueInTheConfigFileMayLookLikeAnOption() throws IOException {
    Path config = Files.writeString(folder.resolve("c.properties"), "words=-_-,=_=\n");
    Cli.run("solve", "nim", "1", "--config", config).exits(0);
    assertThat(Cli.run("solve", "nim", "--config", config, "--layout", "--jsn").exits(2).err())
        .contains("Unknown option: '--jsn'");
  }

  @Test
  void anOptionOfAGroupTakesOneValue() throws IOException {
    assertThat(run("label", "", "--mode=append --mode=overwrite").exits(2).err())
        .contains("'--mode' (MODE) should be specified only once");
  }

  private Cli.Result run(String command, String settings, String typed) throws IOException {
    Path input =
        Files.writeString(folder.resolve("in.csv"), "id,variant,piles,said,left\n1,nim,2,first,0");
    Path config = Files.writeString(folder.resolve("job.properties"), settings);
    String positions = command.equals("generate") ? "--variant=nim" : "--input=" + input;
    return Cli.run(
        Stream.concat(
                Stream.of(
                    command, "--config", config, positions, "--output", folder.resolve("out")),
                Stream.of(typed.split(" ", -1)))
            .toArray());
  }
}
