package dev.nimsum.job.run;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.nimsum.spi.PileGame;
import dev.nimsum.testing.Hoarder;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Real processes whose heap fills up. */
class OutOfMemoryIT {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"driver", "task", "thread"})
  void isAFailureThatNamesItsCause(String place) throws Exception {
    Path input = Files.writeString(folder.resolve("in.csv"), "pile\n1\n5000\n");
    Path results = Files.createDirectory(folder.resolve("results"));
    Path output = Files.writeString(results.resolve("out.csv"), "old");
    Path summary = folder.resolve("summary.json");
    Path log = folder.resolve("log");
    Process job =
        new ProcessBuilder(
                "jobs/nimsum",
                "--master=local[1]",
                "--driver-memory=512m",
                "--driver-java-options=-Dhoard=" + place,
                "--jars=" + hoarderJar(),
                "--",
                "label",
                "--variant=hoarder",
                "--input=" + input,
                "--output=" + output,
                "--overwrite",
                "--summary=" + summary)
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start();
    try {
      assertThat(job.waitFor(5, TimeUnit.MINUTES)).as("the job ends").isTrue();
    } finally {
      job.destroyForcibly();
    }
    assertThat(log).content().contains("nimsum: out of memory").doesNotContain("\tat ");
    assertThat(job.exitValue()).isEqualTo(4);
    assertThat(summary).content().contains("\"exit_code\" : 4", "\"error\" : \"out of memory");
    assertThat(output).hasContent("old");
    assertThat(results.toFile().list()).containsExactly("out.csv");
  }

  private Path hoarderJar() throws IOException {
    Path jar = folder.resolve("hoarder.jar");
    String name = Hoarder.class.getName();
    try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(jar));
        InputStream code = Hoarder.class.getResourceAsStream("Hoarder.class")) {
      out.putNextEntry(new ZipEntry(name.replace('.', '/') + ".class"));
      code.transferTo(out);
      out.putNextEntry(new ZipEntry("META-INF/services/" + PileGame.class.getName()));
      out.write(name.getBytes(UTF_8));
    }
    return jar;
  }
}
