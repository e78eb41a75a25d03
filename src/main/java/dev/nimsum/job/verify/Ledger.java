package dev.nimsum.job.verify;

import dev.nimsum.batch.Batch;
import dev.nimsum.error.Message;
import dev.nimsum.judge.grade.Judgement;
import dev.nimsum.protocol.Case;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where a task that runs solvers gets its cases, and leaves what became of them. */
public interface Ledger {
  /** The case in each row, or null where the row has been rejected. */
  @Nullable Case[] read(Batch batch) throws IOException;

  /** Records a batch of a test that breaks the constraints, and so is no bound for shrinking. */
  void failAsInvalid(Batch batch, Message why) throws IOException;

  /** Records each row by its {@code counted} judgement, and lists those of each solver. */
  void recordAll(
      Batch batch,
      @Nullable Case[] cases,
      @Nullable Judgement[] counted,
      List<RowChecker.Marks> listed)
      throws IOException;

  VerifyTotals totals();

  /** Fails the job for a test whose rows can be judged all the same. */
  void noteInvalid(String why);
}
