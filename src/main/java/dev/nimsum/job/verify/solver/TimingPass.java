package dev.nimsum.job.verify.solver;

import dev.nimsum.batch.Batch;
import dev.nimsum.error.Message;
import dev.nimsum.job.run.Progress;
import dev.nimsum.job.verify.Ledger;
import dev.nimsum.job.verify.RowChecker;
import dev.nimsum.job.verify.Verification;
import dev.nimsum.job.verify.VerifyTotals;
import dev.nimsum.job.verify.speed.CpuUse;
import dev.nimsum.job.verify.speed.SpeedCheck;
import dev.nimsum.judge.Entrant;
import dev.nimsum.judge.Timings;
import dev.nimsum.judge.grade.Judgement;
import dev.nimsum.judge.process.Program;
import dev.nimsum.position.PositionReader;
import dev.nimsum.protocol.Case;
import dev.nimsum.protocol.Protocol;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gives one solver the same rows in the same tasks again, for its time alone. */
record TimingPass(SolverAnswers job, Verification verification, @Nullable Case model)
    implements SpeedCheck.Stopwatch {

  /** A batch that is merely slow must end, or its time would be known only up to the limit. */
  private static final int TIME_LIMITS_A_BATCH = 10;

  @Override
  public @Nullable CpuUse measure(int solver) {
    Entrant entrant = job.entrants().get(solver);
    Program program = entrant.program();
    if (program.protocol().pace() == Protocol.Pace.AT_EXIT) {
      program = program.within(program.timeLimit().multipliedBy(TIME_LIMITS_A_BATCH));
    }
    String name = entrant.name();
    // With no expectation, no failure is searched for.
    SolverAnswers.Feeding feeding =
        job.with(List.of(new Entrant(name, program, null))).feeding(verification, model);
    RowChecker.Plan plan = verification.plan();
    Timings all = new Timings();
    try (Progress unused = new Progress(verification.pass().jobRun(), "timing again")) {
      verification
          .input()
          .batches()
          .mapPartitions(
              batches -> {
                Ledger ledger = new Unrecorded(plan, plan.reader(), new VerifyTotals(null, 1));
                feeding.run(batches, ledger);
                return List.of(ledger.totals().scoreOf(name).timings()).iterator();
              })
          .collect()
          .forEach(all::addAll);
    }
    return CpuUse.of(all);
  }

  /** The first pass has accounted for every row. */
  private record Unrecorded(RowChecker.Plan plan, PositionReader positions, VerifyTotals totals)
      implements Ledger {
    @Override
    public @Nullable Case[] read(Batch batch) {
      return RowChecker.casesIn(batch, positions, plan);
    }

    @Override
    public void failAsInvalid(Batch batch, Message why) {}

    @Override
    public void noteInvalid(String why) {}

    @Override
    public void recordAll(
        Batch batch,
        @Nullable Case[] cases,
        @Nullable Judgement[] counted,
        List<RowChecker.Marks> listed) {}
  }
}
