package dev.nimsum.job.verify;

import dev.nimsum.batch.Batch;
import dev.nimsum.commit.StagedOutput;
import dev.nimsum.game.catalog.Rulebook;
import dev.nimsum.job.run.JobRun;
import dev.nimsum.job.run.Progress;
import dev.nimsum.read.Input;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Serializable;
import java.nio.charset.StandardCharsets;
import java.util.Iterator;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.util.LongAccumulator;

/**
 * One run of {@code verify}, as an {@link AnswerSource} sees it on the driver.
 *
 * @param folder the output, as the user wrote it
 */
public record Verification(
    JobRun run,
    Input input,
    RowChecker.Plan plan,
    StagedOutput output,
    String folder,
    RuleSettings rules,
    VerifyTotals totals) {

  /** Deals with the batches of one partition. */
  interface Task<T> extends Serializable {
    void run(Iterator<T> items, RowChecker ledger) throws IOException;
  }

  /** Runs the one pass over the rows, and adds what the tasks found to the totals. */
  <T> void pass(JavaRDD<T> items, Task<T> task) throws IOException {
    RowChecker.Plan shipped = plan;
    int tasks = items.getNumPartitions();
    try (Progress progress = new Progress(run.spark(), "verifying")) {
      LongAccumulator rows = progress.rows();
      StagedOutput.Task<T, VerifyTotals> enterAll =
          (partition, files) -> {
            RowChecker ledger = new RowChecker(shipped, files, tasks);
            task.run(partition, ledger);
            VerifyTotals found = ledger.finish();
            rows.add(found.rowsRead);
            return found;
          };
      output.write(items, enterAll).forEach(totals::add);
    }
  }

  JavaRDD<Batch> batches() {
    return input.batches();
  }

  Rulebook rulebook() {
    return plan.rulebook().value();
  }

  void write(String name, String text) throws IOException {
    try (OutputStream file = output.create(name)) {
      file.write(text.getBytes(StandardCharsets.UTF_8));
    }
  }
}
