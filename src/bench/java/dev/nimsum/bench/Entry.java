package dev.nimsum.bench;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.apache.commons.io.FileUtils;

/**
 * One line of a comparison: a command that runs as a fresh process, and a check of what it wrote.
 */
record Entry(String name, List<String> command, Clock clock, Check check, int exitCode) {
  Entry(String name, List<String> command, Clock clock, Check check) {
    this(name, command, clock, check, 0);
  }

  Entry exitingWith(int code) {
    return new Entry(name, command, clock, check, code);
  }

  /** The same on these cores alone. */
  Entry pinnedTo(String cores) {
    List<String> pinned = new ArrayList<>(List.of("taskset", "-c", cores));
    pinned.addAll(command);
    return new Entry(name, pinned, clock, check, exitCode);
  }

  /** The same, once an earlier result with no rows stands at the output. */
  Entry replacing(Path output) {
    String script =
        "mkdir \"$0\" && : >\"$0/_SUCCESS\" && echo \"$1\" >\"$0/_summary.json\" && shift && exec \"$@\"";
    String summary = "{\"format_version\": 1, \"run_id\": \"earlier\"}";
    List<String> prepared =
        new ArrayList<>(List.of("sh", "-c", script, output.toString(), summary));
    prepared.addAll(command);
    return new Entry(name, prepared, clock, check, exitCode);
  }

  /** Where the job's own time is found. */
  enum Clock {
    SUMMARY,
    PRINTED,
    NONE
  }

  /** Throws if the result is wrong. */
  interface Check {
    void of(Path output, Path printed) throws Exception;
  }

  /** What is not known is NaN. */
  record Measurement(
      double jobSeconds, double processSeconds, double processorSeconds, double peakMebibytes) {}

  Measurement run(Path output, boolean checked) throws Exception {
    delete(output);
    Path printed = output.resolveSibling("stdout");
    Path log = output.resolveSibling("stderr");
    ProcessBuilder builder =
        builder(command).redirectOutput(printed.toFile()).redirectError(log.toFile());

    double usedBefore = processorSecondsOfChildren();
    long start = System.nanoTime();
    Process process = builder.start();
    double peak = Double.NaN;
    while (!process.waitFor(50, TimeUnit.MILLISECONDS)) {
      peak = peakMebibytes(process, peak);
    }
    double processSeconds = (System.nanoTime() - start) / 1e9;
    if (process.exitValue() != exitCode) {
      throw new IllegalStateException(
          "%s exited with %d:%n%s".formatted(name, process.exitValue(), Files.readString(log)));
    }

    double processorSeconds = processorSecondsOfChildren() - usedBefore;
    double jobSeconds =
        switch (clock) {
          case SUMMARY -> summary(output).required("job_seconds").asDouble();
          case PRINTED -> Double.parseDouble(Files.readString(printed));
          case NONE -> Double.NaN;
        };
    if (checked) {
      check.of(output, printed);
    }
    delete(output);
    return new Measurement(jobSeconds, processSeconds, processorSeconds, peak);
  }

  static ProcessBuilder builder(List<String> command) {
    ProcessBuilder builder = new ProcessBuilder(command);
    builder.environment().put("SPARK_DRIVER_MEMORY", "1g");
    // The launcher runs on nimsum's own Spark, and spark-submit finds its home.
    builder.environment().remove("SPARK_HOME");
    builder.environment().put("SPARK_LOCAL_IP", "127.0.0.1");
    return builder;
  }

  static JsonNode summary(Path output) throws IOException {
    return new ObjectMapper().readTree(output.resolve("_summary.json").toFile());
  }

  static void delete(Path folder) throws IOException {
    FileUtils.deleteDirectory(folder.toFile());
  }

  /** Of all processes that have ended below this one, as Linux counts it in hundredths. */
  private static double processorSecondsOfChildren() {
    try {
      String[] fields = Files.readString(Path.of("/proc/self/stat")).split(" ", -1);
      return (Long.parseLong(fields[15]) + Long.parseLong(fields[16])) / 100.0;
    } catch (IOException notLinux) {
      return Double.NaN;
    }
  }

  /** The most memory that has been resident, as Linux counts it. */
  private static double peakMebibytes(Process process, double lastKnown) {
    try {
      return Files.readAllLines(Path.of("/proc/" + process.pid() + "/status")).stream()
          .filter(line -> line.startsWith("VmHWM:"))
          .mapToDouble(line -> Long.parseLong(line.replaceAll("\\D", "")) / 1024.0)
          .findFirst()
          .orElse(lastKnown);
    } catch (IOException endedOrNotLinux) {
      return lastKnown;
    }
  }
}
