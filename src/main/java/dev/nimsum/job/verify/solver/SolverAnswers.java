package dev.nimsum.job.verify.solver;

import dev.nimsum.batch.Batch;
import dev.nimsum.error.Message;
import dev.nimsum.error.Wording;
import dev.nimsum.game.catalog.Rulebook;
import dev.nimsum.job.run.JobRun;
import dev.nimsum.job.run.Progress;
import dev.nimsum.job.verify.AnswerSource;
import dev.nimsum.job.verify.Checked;
import dev.nimsum.job.verify.Ledger;
import dev.nimsum.job.verify.RowChecker;
import dev.nimsum.job.verify.SuppliedTests;
import dev.nimsum.job.verify.Verification;
import dev.nimsum.job.verify.VerifyTotals;
import dev.nimsum.job.verify.report.SolverResult;
import dev.nimsum.job.verify.speed.CpuUse;
import dev.nimsum.job.verify.speed.SolverTimes;
import dev.nimsum.job.verify.speed.SpeedCheck;
import dev.nimsum.judge.BatchChecker;
import dev.nimsum.judge.CaseQueue;
import dev.nimsum.judge.Entrant;
import dev.nimsum.judge.FailureBudget;
import dev.nimsum.judge.Problem;
import dev.nimsum.judge.Validator;
import dev.nimsum.judge.shrink.Bounds;
import dev.nimsum.judge.shrink.Counterexample;
import dev.nimsum.judge.shrink.Shrinker;
import dev.nimsum.label.LabelColumn;
import dev.nimsum.position.PositionReader;
import dev.nimsum.protocol.AnswerFormat;
import dev.nimsum.protocol.Case;
import dev.nimsum.protocol.ProtocolName;
import dev.nimsum.protocol.WinnerWords;
import dev.nimsum.sample.Range;
import dev.nimsum.storage.StoredCommand;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.broadcast.Broadcast;
import org.jspecify.annotations.Nullable;

/**
 * Answers from programs or a class, which run on the executors.
 *
 * @param batchSize 0 to leave it to the {@link BatchChecker}
 * @param maxFailures 0 for the default {@link FailureBudget}
 * @param minSize null for the smallest pile of the input; likewise {@code minPiles}
 */
public record SolverAnswers(
    List<Entrant> entrants,
    Problem problem,
    SuppliedTests tests,
    int batchSize,
    long maxFailures,
    @Nullable Long minSize,
    @Nullable Integer minPiles)
    implements AnswerSource, Serializable {

  private static final int SAMPLED_TASKS = 8;
  private static final int MOST_SHRUNK = 3;

  /** What a task does with its rows. */
  interface Feeding extends Serializable {
    void run(Iterator<Batch> batches, Ledger ledger) throws IOException;
  }

  SolverAnswers with(List<Entrant> others) {
    return new SolverAnswers(others, problem, tests, batchSize, maxFailures, minSize, minPiles);
  }

  @Override
  public Message describe() {
    Entrant first = entrants.get(0);
    ProtocolName protocol = problem.protocol().name();
    return first.program().isClass()
        ? Message.of("class %s", first.name())
        : Message.of(
            "%s, %s %s",
            entrants.size() == 1 ? "solver " + first.name() : entrants.size() + " solvers",
            protocol.setting().key(),
            protocol.value());
  }

  @Override
  public boolean namesSolvers() {
    return entrants.size() != 1 || entrants.get(0).program().isSubmission();
  }

  @Override
  public List<String> solverNames() {
    return entrants.stream().map(Entrant::name).toList();
  }

  @Override
  public WinnerWords words() {
    return problem.protocol().format().words();
  }

  @Override
  public List<String> numberColumns() {
    return problem.columns();
  }

  @Override
  public AnswerFormat format() {
    return problem.protocol().format();
  }

  @Override
  public boolean needsGrundy() {
    return problem.protocol().format().has(LabelColumn.GRUNDY);
  }

  @Override
  public Checked check(Verification verification) throws IOException {
    List<Case> sample = sample(verification);
    Case model = sample.isEmpty() ? null : sample.get(0);
    sample.forEach(new CaseQueue(problem, model)::add);
    sample.forEach(
        position -> {
          var unused = problem.protocol().write(List.of(position));
        });
    Feeding feeding = feeding(verification, model);
    verification.checkRows(verification.input().batches(), feeding::run);
    List<SolverResult> results = results(verification, model);
    return new Checked(
        new SolverFindings(verification, problem).of(shrink(verification), namesSolvers()),
        results);
  }

  /** One pass of the solvers over the rows. The {@code model} has the rules that they know. */
  Feeding feeding(Verification verification, @Nullable Case model) {
    // An executor holds one copy of a broadcast value, so its tasks share the budget.
    Broadcast<List<FailureBudget>> budgets =
        verification
            .pass()
            .jobRun()
            .spark()
            .broadcast(entrants.stream().map(entrant -> new FailureBudget(maxFailures)).toList());
    List<StoredCommand> commands =
        entrants.stream().map(entrant -> entrant.program().stored()).toList();
    RowChecker.Plan plan = verification.plan();
    return (batches, ledger) -> {
      try (Runners runners = new Runners(plan.rulebook().value(), plan.wording())) {
        List<Lane> lanes = new ArrayList<>();
        for (Entrant entrant : entrants) {
          int index = lanes.size();
          BatchChecker solver =
              new BatchChecker(
                  runners.of(entrant.program()),
                  budgets.value().get(index),
                  batchSize,
                  entrant::mayGet);
          lanes.add(
              new Lane(
                  entrant,
                  solver,
                  new CaseQueue(problem, model),
                  commands.get(index),
                  ledger.totals().scoreOf(entrant.name())));
        }
        new SolverFeed(this, lanes, ledger, runners.grader(words())).feed(batches);
      }
    };
  }

  /** Also compares the solvers' times if that is asked for, and keeps them for later runs. */
  private List<SolverResult> results(Verification verification, @Nullable Case model) {
    VerifyTotals totals = verification.totals();
    List<String> names = solverNames();
    SolverTimes times =
        new SolverTimes(
            totals.given(),
            names.stream()
                .map(name -> new SolverTimes.Entry(name, CpuUse.of(totals.scoreOf(name).timings())))
                .toList());
    SpeedCheck.Result speeds =
        verification.speed() == null
            ? new SpeedCheck.Result(Map.of(), times)
            : verification
                .speed()
                .compare(
                    times,
                    name -> totals.scoreOf(name).wrong() + totals.scoreOf(name).skipped() == 0,
                    new TimingPass(this, verification, model));
    totals.keep(speeds.kept());
    return entrants.stream()
        .map(
            entrant ->
                SolverResult.of(
                    entrant, totals.scoreOf(entrant.name()), speeds.changes().get(entrant.name())))
        .toList();
  }

  /** Whether the batches of this source come from a test that the solvers read themselves. */
  boolean isTest(String source) {
    return tests.has(source) && entrants.stream().noneMatch(entrant -> entrant.program().isClass());
  }

  /**
   * The first cases of a few tasks, so that a protocol which does not fit is refused at once. Those
   * of supplied tests need not be written.
   */
  private List<Case> sample(Verification verification) {
    RowChecker.Plan plan = verification.plan();
    JavaRDD<Case> firsts =
        verification
            .input()
            .batches()
            .mapPartitions(batches -> firstCase(batches, plan.reader()).iterator());
    long last = firsts.getNumPartitions() - 1L;
    int[] chosen =
        IntStream.range(0, SAMPLED_TASKS)
            .map(i -> (int) (i * last / (SAMPLED_TASKS - 1)))
            .distinct()
            .toArray();
    List<Case> sample =
        Arrays.stream(firsts.collectPartitions(chosen)).flatMap(List::stream).toList();
    return sample.isEmpty() ? List.copyOf(firsts.take(1)) : sample;
  }

  private List<Case> firstCase(Iterator<Batch> batches, PositionReader positions) {
    while (batches.hasNext()) {
      Batch batch = batches.next();
      if (isTest(batch.origin().source())) {
        break;
      }
      Case position = RowChecker.firstCaseIn(batch, positions);
      if (position != null) {
        return List.of(position);
      }
    }
    return List.of();
  }

  /** Shrinks the simplest failures side by side, on executors, since the solvers are there. */
  private List<SolverFailure> shrink(Verification verification) {
    List<SolverFailure> failures =
        entrants.stream()
            .flatMap(
                entrant ->
                    verification.totals().failuresOf(entrant.name()).stream()
                        .sorted(Counterexample.SIMPLEST_FIRST)
                        .limit(namesSolvers() ? 1 : MOST_SHRUNK)
                        .map(failure -> new SolverFailure(entrant, failure)))
            .toList();
    if (failures.isEmpty()) {
      return failures;
    }
    Bounds bounds = bounds(verification);
    JobRun run = verification.pass().jobRun();
    Broadcast<Rulebook> rulebook = verification.plan().rulebook();
    Wording wording = verification.plan().wording();
    try (Progress unused = new Progress(run, "shrinking")) {
      Stream<SolverFailure> shrunk =
          run
              .spark()
              .parallelize(failures, failures.size())
              .map(
                  failure -> {
                    try (Runners runners = new Runners(rulebook.value(), wording)) {
                      Shrinker shrinker =
                          new Shrinker(runners.of(failure.entrant().program()), failure.input());
                      return new SolverFailure(
                          failure.entrant(), shrinker.shrink(rulebook.value(), bounds));
                    }
                  })
              .collect()
              .stream();
      return (namesSolvers()
              ? shrunk
              : shrunk.sorted(
                  Comparator.comparing(SolverFailure::input, Counterexample.SIMPLEST_FIRST)))
          .toList();
    }
  }

  /** What was stated, and else what the input suggests. */
  Bounds bounds(Verification verification) {
    Bounds seen = verification.totals().bounds();
    Range size = problem.constraints().size();
    long least = Objects.requireNonNullElse(minSize, seen.minSize());
    int fewest = Objects.requireNonNullElse(minPiles, seen.minPiles());
    return new Bounds(
        least,
        size == null ? seen.maxSize() : Math.max(seen.maxSize(), size.max()),
        fewest,
        problem.protocol().capacity().listsSet() || seen.anySet(),
        problem.variants(),
        problem.constraints().params(),
        seen.boards(),
        new Validator(problem.constraints().downTo(fewest, least), problem.protocol().capacity()));
  }
}
