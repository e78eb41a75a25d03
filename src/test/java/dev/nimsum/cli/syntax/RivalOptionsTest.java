package dev.nimsum.cli.syntax;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nimsum.testing.Cli;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RivalOptionsTest {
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
  })
  void whatIsTypedWins(String command, String setting, String typed, String file)
      throws IOException {
    Path input =
        Files.writeString(folder.resolve("in.csv"), "id,variant,piles,said\n1,nim,2,first");
    Path config = Files.writeString(folder.resolve("job.properties"), setting);
    Path out = folder.resolve("out");
    Cli.run(command, "--config", config, "--input", input, "--output", out, typed).exits(0);
    assertThat(out.resolve(file)).exists();
  }

  @ParameterizedTest
  @CsvSource({
    "--batch-id,    --overwrite,          true",
    "--batch-id,    --mode overwrite,     true",
    "--batch-id,    --mode=append,        false",
    "--batch-id,    --verbose,            false",
    "--sum-by,      --moves none,         false",
    "--format,      --output-table t,     true",
    "--format,      --output out,         false",
    "--solver,      --solver-class C,     true",
    "--move-column, --after-columns a,    true",
    "--threshold,   --winner-column w,    false",
  })
  void onlyRivalsAreSetAside(String option, String typed, boolean isSetAside) {
    assertThat(RivalOptions.isOverruled(option, typed.split(" ", -1))).isEqualTo(isSetAside);
  }
}
