package dev.nimsum.job.verify;

import dev.nimsum.batch.Batch;
import dev.nimsum.game.catalog.Rulebook;
import dev.nimsum.job.run.JobRun;
import dev.nimsum.job.run.Pass;
import dev.nimsum.read.Input;
import java.io.IOException;
import java.io.Serializable;
import java.util.Iterator;
import org.apache.spark.api.java.JavaRDD;

/** One run of {@code verify}, as an {@link AnswerSource} sees it on the driver. */
public record Verification(
    Pass pass, Input input, RowChecker.Plan plan, RuleSettings rules, VerifyTotals totals) {

  /** Deals with the batches of one partition. */
  interface Task<T> extends Serializable {
    void run(Iterator<T> items, RowChecker checker) throws IOException;
  }

  /** Runs the one pass over the rows, and adds what the tasks found to the totals. */
  <T> void pass(JavaRDD<T> items, Task<T> task) throws IOException {
    RowChecker.Plan shipped = plan;
    int tasks = items.getNumPartitions();
    Pass.Search<T, VerifyTotals> checkAll =
        (partition, sink) -> {
          RowChecker checker = new RowChecker(shipped, sink, tasks);
          task.run(partition, checker);
          return checker.totals();
        };
    pass.search("verifying", items, checkAll).forEach(totals::add);
  }

  JobRun run() {
    return pass.jobRun();
  }

  /** The output, as the user wrote it. */
  String folder() {
    return pass.target().name().replaceAll("/+$", "");
  }

  JavaRDD<Batch> batches() {
    return input.batches();
  }

  Rulebook rulebook() {
    return plan.rulebook().value();
  }

  void write(String name, String text) throws IOException {
    pass.addFile(name, text);
  }
}
