package dev.nimsum.job.run;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The launcher as a real process with a 1 GiB heap. */
final class SmallHeap {
  private SmallHeap() {}

  /** Keeps the job's log in that folder, and shows it if the exit code is another. */
  static void run(Path folder, int expectedExit, List<String> arguments) throws Exception {
    Path log = folder.resolve("log");
    ProcessBuilder job = new ProcessBuilder("jobs/nimsum");
    job.command().addAll(arguments);
    job.environment().put("SPARK_DRIVER_MEMORY", "1g");
    int exit = job.redirectErrorStream(true).redirectOutput(log.toFile()).start().waitFor();
    assertThat(exit).as(Files.readString(log)).isEqualTo(expectedExit);
  }
}
