package dev.nimsum.job.verify;

import dev.nimsum.error.Rejection;
import dev.nimsum.job.run.Pass;
import dev.nimsum.job.verify.report.Example;
import dev.nimsum.job.verify.report.Finding;
import dev.nimsum.job.verify.speed.SpeedCheck;
import dev.nimsum.judge.grade.Judgement;
import dev.nimsum.notation.MoveText;
import dev.nimsum.play.Label;
import dev.nimsum.protocol.Case;
import dev.nimsum.read.Input;
import dev.nimsum.rules.Move;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.api.java.JavaRDD;
import org.jspecify.annotations.Nullable;

/**
 * One run of {@code verify}, as an {@link AnswerSource} sees it on the driver.
 *
 * @param speed null if no times are to be compared
 */
public record Verification(
    Pass pass,
    Input input,
    RowChecker.Plan plan,
    Repeater repeater,
    VerifyTotals totals,
    @Nullable SpeedCheck speed) {

  /** Deals with the batches of one partition. */
  public interface Task<T> extends Serializable {
    void run(Iterator<T> items, RowChecker checker) throws IOException;
  }

  /** Runs the one pass over the rows, and adds what the tasks found to the totals. */
  public <T> void checkRows(JavaRDD<T> items, Task<T> task) throws IOException {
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

  /** The smallest wrong row, as it stands in the input; empty if there is none. */
  public Checked smallestFailure() {
    return Checked.of(totals.scores.smallest().stream().limit(1).map(this::finding).toList());
  }

  private Finding finding(Example example) {
    Case position = example.whole();
    Judgement judgement = example.judgement();
    Finding.Evidence evidence =
        new Finding.Evidence(
            judgement.actual(),
            judgement.detail(),
            position == null ? "" : repeater.solve(position));
    return new Finding(
        "Smallest failure: " + example.verdict(),
        example.position() + "\n" + example.place(),
        example.grid(),
        judgement.expected(),
        position == null ? "" : why(position),
        evidence,
        evidence);
  }

  /** The reasons for the true answer, a line each. */
  public String why(Case position) {
    Label label = position.label(plan.rulebook().value());
    List<String> lines = new ArrayList<>();
    try {
      lines.addAll(label.game().solver().explain(position.piles()));
    } catch (Rejection pastLimit) {
      // The reasons may need values that the winner did not.
      lines.add("The winner is " + position.winner() + ".");
    }
    if (label.tryFirstMove() != null && label.moves().size() > 0) {
      Move move = label.moves().move(0);
      // A full stop would look like a cell.
      String end = position.isBoards() ? "" : move.after() != null ? "." : " (pile:left).";
      lines.add("A winning move is " + MoveText.of(move) + end);
    }
    return String.join("\n", lines);
  }
}
