package dev.nimsum.monitor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nimsum.testing.Cli;
import dev.nimsum.testing.Duck;
import dev.nimsum.testing.SharedSpark;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.TimeoutException;
import org.apache.commons.io.FileUtils;
import org.apache.spark.SparkContext;
import org.apache.spark.executor.TaskMetrics;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerJobStart;
import org.apache.spark.scheduler.SparkListenerTaskEnd;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a listener hears of each job, which is what Spark's UI shows. */
class SparkUiTest {
  private static final String DESCRIPTION = "spark.job.description";
  private static final long ROWS = 30_000;

  private record Totals(long recordsIn, long bytesIn, long recordsOut, long bytesOut) {
    Totals plus(Totals more) {
      return new Totals(
          recordsIn + more.recordsIn,
          bytesIn + more.bytesIn,
          recordsOut + more.recordsOut,
          bytesOut + more.bytesOut);
    }
  }

  private static final class Recorder extends SparkListener {
    final Map<Integer, String> stages = new HashMap<>();
    final Map<String, Totals> steps = new LinkedHashMap<>();

    @Override
    public void onJobStart(SparkListenerJobStart job) {
      job.stageInfos()
          .foreach(stage -> stages.put(stage.stageId(), job.properties().getProperty(DESCRIPTION)));
    }

    @Override
    public void onTaskEnd(SparkListenerTaskEnd task) {
      TaskMetrics metrics = task.taskMetrics();
      steps.merge(
          stages.get(task.stageId()),
          new Totals(
              metrics.inputMetrics().recordsRead(),
              metrics.inputMetrics().bytesRead(),
              metrics.outputMetrics().recordsWritten(),
              metrics.outputMetrics().bytesWritten()),
          Totals::plus);
    }
  }

  @TempDir Path folder;

  /** The totals of a command's jobs, by their description. */
  private Map<String, Totals> run(int exit, Object... arguments) throws TimeoutException {
    SparkContext spark = SharedSpark.context().sc();
    Recorder recorder = new Recorder();
    spark.listenerBus().waitUntilEmpty();
    spark.addSparkListener(recorder);
    spark.setJobDescription("the caller's");
    try {
      Cli.run(arguments).exits(exit);
      assertThat(spark.getLocalProperty(DESCRIPTION)).isEqualTo("the caller's");
      spark.listenerBus().waitUntilEmpty();
      return recorder.steps;
    } finally {
      spark.setJobDescription(null);
      spark.removeSparkListener(recorder);
    }
  }

  private Path positions(String name, String pile) {
    Path file = folder.resolve(name);
    Duck.query(
        "COPY (SELECT i id, i // 3 AS game, 'nim' variant, %s pile FROM range(%d) r(i)) TO '%s'"
            .formatted(pile, ROWS, file));
    return file;
  }

  private Path output() {
    return folder.resolve("out");
  }

  private long bytesOfParts() {
    return FileUtils.listFiles(output().toFile(), null, true).stream()
        .filter(file -> file.getName().startsWith("part-"))
        .mapToLong(File::length)
        .sum();
  }

  private static long bytesOfChunks(Path file) {
    return Long.parseLong(
        Duck.query("SELECT sum(total_compressed_size) FROM parquet_metadata('" + file + "')")
            .get(0));
  }

  @ParameterizedTest
  @ValueSource(strings = {"in.parquet", "in.csv", "in.csv.gz", "in.json"})
  void labelCountsRowsRejectsAndStoredBytes(String name) throws Exception {
    Path input = positions(name, "i - 7");
    Map<String, Totals> steps = run(3, "label", "--input", input, "--output", output());

    long stored = name.endsWith("parquet") ? bytesOfChunks(input) : Files.size(input);
    assertThat(steps).containsOnlyKeys("nimsum label: labeling");
    Totals totals = steps.get("nimsum label: labeling");
    assertThat(totals).isEqualTo(new Totals(ROWS, totals.bytesIn, ROWS, bytesOfParts()));
    // A split of text skips the header, and reads on into the next split to end its last row.
    assertThat(totals.bytesIn)
        .isBetween(stored - 30, name.endsWith("json") ? stored * 3 / 2 : stored);
  }

  @Test
  void whatSparkSqlReadsCountsOnce() throws Exception {
    Path input = positions("in.parquet", "hash(i) >> 2");
    Totals totals =
        run(0, "label", "--input", input, "--engine=sql", "--output", output())
            .get("nimsum label: labeling");

    assertThat(totals).isEqualTo(new Totals(ROWS, totals.bytesIn, ROWS, bytesOfParts()));
    assertThat(totals.bytesIn).isBetween(bytesOfChunks(input), Files.size(input) * 11 / 10);
  }

  @Test
  void generateOnlyWrites() throws Exception {
    Map<String, Totals> steps =
        run(0, "generate", "--variant=nim", "--rows=5000", "--distinct", "--output", output());

    assertThat(steps)
        .containsOnlyKeys("nimsum generate: finding repeats", "nimsum generate: labeling")
        .containsEntry("nimsum generate: labeling", new Totals(0, 0, 5000, bytesOfParts()));
  }

  @Test
  void sumsReadRowsAndWriteGames() throws Exception {
    Path input = positions("in.parquet", "i");
    Map<String, Totals> steps =
        run(0, "label", "--input", input, "--sum-by=game", "--output", output());

    assertThat(steps).containsOnlyKeys("nimsum label: summing");
    Totals totals = steps.get("nimsum label: summing");
    assertThat(totals).isEqualTo(new Totals(ROWS, totals.bytesIn, ROWS / 3, bytesOfParts()));
    assertThat(totals.bytesIn).isBetween(bytesOfChunks(input) / 2, bytesOfChunks(input));
  }

  @Test
  void verifyWritesTheWrongRows() throws Exception {
    Path input = positions("in.csv", "'first' answer, i % 1000");
    Map<String, Totals> steps =
        run(1, "verify", "--input", input, "--winner-column=answer", "--output", output());

    Totals totals = steps.get("nimsum verify: verifying");
    assertThat(totals).isEqualTo(new Totals(ROWS, totals.bytesIn, ROWS / 1000, bytesOfParts()));
    assertThat(totals.bytesIn).isBetween(Files.size(input) - 40, Files.size(input));
  }

  /** The job stops after its planning, for want of piles. */
  @Test
  void aScanOfLargeTextIsAStepOfItsOwn() throws IOException, TimeoutException {
    String line = "{\"note\": \"" + "x".repeat(1000) + "\"}\n";
    Path input = Files.writeString(folder.resolve("in.jsonl"), line.repeat(34_000));
    Map<String, Totals> steps = run(2, "label", "--input", input, "--output", output());

    assertThat(steps).containsOnlyKeys("nimsum label: scanning text");
    Totals totals = steps.get("nimsum label: scanning text");
    assertThat(totals).isEqualTo(new Totals(34_000, totals.bytesIn, 0, 0));
    assertThat(totals.bytesIn).isBetween(Files.size(input), Files.size(input) * 3 / 2);
  }
}
