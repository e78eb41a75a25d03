package dev.nimsum.job;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nimsum.testing.Duck;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Real processes with a 1 GiB heap, on small files that unpack to far more than that. */
class SmallHeapIT {
  @TempDir Path folder;

  private void label(Path input, Path output, String engine) throws Exception {
    Path log = folder.resolve("log");
    ProcessBuilder job =
        new ProcessBuilder(
            "jobs/nimsum", "label", "--input=" + input, "--output=" + output, "--engine=" + engine);
    job.environment().put("SPARK_DRIVER_MEMORY", "1g");
    job.environment().put("NIMSUM_CLASS_DATA", "off");
    int exit = job.redirectErrorStream(true).redirectOutput(log.toFile()).start().waitFor();
    assertThat(exit).as(Files.readString(log)).isZero();
  }

  @Test
  void thousandsOfRowsOfAHundredThousandPilesFitInBothEngines() throws Exception {
    Path input = folder.resolve("in");
    Path part =
        Duck.write(
            folder.resolve("part.parquet"),
            "SELECT 'nim' variant, list_resize([i], 100000, 5) piles FROM range(250) r(i)");
    Files.createDirectory(input);
    for (int copy = 0; copy < 8; copy++) {
      Files.copy(part, input.resolve(copy + ".parquet"));
    }
    for (String engine : List.of("columnar", "sql")) {
      Path output = folder.resolve(engine);
      label(input, output, engine);
      assertThat(
              Duck.difference(
                  "SELECT xor(i, 5) FROM range(250) r(i), range(8)",
                  "SELECT grundy FROM " + Duck.scan(output)))
          .isEmpty();
    }
  }
}
