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
    run(new ProcessBuilder("jobs/nimsum"), folder, expectedExit, arguments);
  }

  /**
   * Without the launcher, on two cores and with G1, which needs whole regions for a large array.
   */
  static void runLikeAnExecutor(Path folder, List<String> arguments) throws Exception {
    // The tests may run in a folder that only links to the launcher and its build.
    Path build = Path.of("jobs").toRealPath().resolveSibling("target");
    ProcessBuilder java =
        new ProcessBuilder(
            "java",
            "@jobs/jvm.options",
            "-Xmx1g",
            "-XX:+UseG1GC",
            "-XX:ActiveProcessorCount=2",
            "-Dspark.master=local[2]",
            "-Dspark.ui.enabled=false",
            "-cp",
            build + "/nimsum.jar:" + build + "/spark/jars/*",
            "dev.nimsum.cli.Main");
    java.environment().put("SPARK_LOCAL_IP", "127.0.0.1");
    run(java, folder, 0, arguments);
  }

  private static void run(ProcessBuilder job, Path folder, int expectedExit, List<String> arguments)
      throws Exception {
    Path log = folder.resolve("log");
    job.command().addAll(arguments);
    job.environment().put("SPARK_DRIVER_MEMORY", "1g");
    int exit = job.redirectErrorStream(true).redirectOutput(log.toFile()).start().waitFor();
    assertThat(exit).as(Files.readString(log)).isEqualTo(expectedExit);
  }
}
