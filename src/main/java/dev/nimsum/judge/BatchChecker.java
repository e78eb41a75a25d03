package dev.nimsum.judge;

import dev.nimsum.error.UsageException;
import dev.nimsum.judge.grade.Judgement;
import dev.nimsum.judge.grade.Verdict;
import dev.nimsum.judge.process.CpuClock;
import dev.nimsum.judge.process.SolverRun;
import dev.nimsum.judge.process.SolverRunner;
import dev.nimsum.judge.shrink.Counterexample;
import dev.nimsum.judge.shrink.Counterexample.Shrinking;
import dev.nimsum.judge.shrink.Shrinker;
import dev.nimsum.protocol.Case;
import dev.nimsum.protocol.Protocol;
import dev.nimsum.protocol.SuppliedTest;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Grades batches of cases, and narrows a run that fails as a whole to the cases at fault. */
public final class BatchChecker {
  public static final int DEFAULT_BATCH_SIZE = 10_000;

  private final SolverRunner runner;
  private final FailureBudget budget;
  private final boolean batchSizeIsFixed;
  private final int mostCases;
  private final Predicate<Verdict> isForeseen;
  private final Timings timings = new Timings();
  private final Map<Verdict, Counterexample> simplest = new EnumMap<>(Verdict.class);
  private int batchSize;

  private List<Case> cases = List.of();
  private @Nullable Judgement[] judgements = {};
  private @Nullable SuppliedTest test;

  /** Whether the batch ran out of time, and may not be given as smaller ones instead. */
  private boolean isLate;

  /** Whether the search for the cases at fault has been given up. */
  private boolean failsAsWhole;

  /** The clock of the latest batch. It is read late, since that is costly while a solver lives. */
  private CpuClock clock = () -> 0;

  private long countedCpuNanos;
  private String sampleOutput = "";
  private long answeringNanos;
  private long searchStart;

  /** A batch size of 0 leaves the choice to us, and then a slow solver gets smaller batches. */
  public BatchChecker(SolverRunner runner, FailureBudget budget, int batchSize) {
    this(runner, budget, batchSize, failure -> false);
  }

  /** A failure that {@code isForeseen} gives no counterexample, and fails a test as a whole. */
  public BatchChecker(
      SolverRunner runner, FailureBudget budget, int batchSize, Predicate<Verdict> isForeseen) {
    this.isForeseen = isForeseen;
    this.runner = runner;
    this.budget = budget;
    this.mostCases = runner.program().protocol().capacity().mostCases();
    this.batchSizeIsFixed = batchSize > 0;
    this.batchSize = batchSizeIsFixed ? batchSize : DEFAULT_BATCH_SIZE;
  }

  private Protocol protocol() {
    return runner.program().protocol();
  }

  /** The most cases that the next batch may hold. */
  public int batchSize() {
    return Math.min(batchSize, mostCases);
  }

  /**
   * A judgement for each case, or null where the budget was spent before its turn.
   *
   * @param more whether another batch may follow
   */
  public @Nullable Judgement[] check(List<Case> batch, boolean more) throws IOException {
    return check(batch, null, more);
  }

  /** The same for the {@code graded} cases of a test, which the solver gets as it stands. */
  public @Nullable Judgement[] check(SuppliedTest whole, List<Case> graded) throws IOException {
    return check(graded, whole, false);
  }

  private @Nullable Judgement[] check(List<Case> batch, @Nullable SuppliedTest whole, boolean more)
      throws IOException {
    cases = batch;
    test = whole;
    judgements = new Judgement[batch.size()];
    if (!batch.isEmpty() && !budget.isSpent()) {
      searchStart = System.nanoTime();
      SolverRun run = whole == null ? runner.runNext(batch, more) : runner.runWhole(whole, batch);
      timings.add(batch.size(), run.nanos());
      if (!runner.clock().equals(clock)) {
        countCpu();
        clock = runner.clock();
        countedCpuNanos = 0;
        timings.addStart();
      }
      if (run.fault() != null) {
        timings.addGap();
      }
      // Where the limit is on each answer, a batch is never too slow as a whole.
      isLate =
          run.fault() == Verdict.TIME_LIMIT
              && (whole != null
                  || (batchSizeIsFixed && protocol().pace() == Protocol.Pace.AT_EXIT));
      failsAsWhole = false;
      judgeRange(0, batch.size(), run, runner.program().timeLimit());
    } else if (!batch.isEmpty()) {
      timings.addGap();
    }
    return judgements;
  }

  /** The times of whole batches, without the runs that narrow them. */
  public Timings timings() {
    countCpu();
    return timings;
  }

  /** The start of some answers of the solver's, which show its words; or empty. */
  public String sampleOutput() {
    return sampleOutput;
  }

  private void countCpu() {
    long nanos = clock.cpuNanos();
    timings.addCpu(nanos - countedCpuNanos);
    countedCpuNanos = nanos;
  }

  /** The simplest failure with each verdict, without the cases that it does not need. */
  public List<Counterexample> counterexamples() throws IOException {
    List<Counterexample> found = new ArrayList<>();
    for (Counterexample failure : simplest.values()) {
      found.add(failure.cases().size() == 1 ? failure : new Shrinker(runner, failure).isolate());
    }
    return found;
  }

  /** Judges a range from its run. Returns whether it accounted for a failed run. */
  private boolean judgeRange(int from, int to, SolverRun run, Duration limit) throws IOException {
    Verdict fault = run.fault();
    if (fault == null) {
      accept(from, to, run);
      return false;
    }
    boolean wholeBatch = to - from == cases.size();
    Counterexample whole =
        Counterexample.of(cases.subList(from, to), run, fault, Shrinking.SEEN_ONCE)
            .in(wholeBatch ? test : null);
    if (wholeBatch && test != null && isForeseen.test(fault)) {
      markRest(whole);
      return true;
    }
    if (to - from == 1) {
      markFailed(from, to, whole);
      return true;
    }
    long answeringBefore = answeringNanos;
    int middle = (from + to) >>> 1;
    boolean inFirstHalf = retry(from, middle, fault);
    boolean inSecondHalf = retry(middle, to, fault);
    boolean isAccountedFor = inFirstHalf || inSecondHalf || budget.isSpent();
    boolean merelySlow =
        fault == Verdict.TIME_LIMIT && answeringNanos - answeringBefore > limit.toNanos() / 2;
    // A limit that has grown since was too short for the solver to start.
    failsAsWhole |=
        isLate && merelySlow && !isAccountedFor && limit.compareTo(runner.searchLimit()) >= 0;
    if (failsAsWhole && wholeBatch) {
      markAllFailed(whole);
    }
    if (failsAsWhole || isAccountedFor) {
      return true;
    }
    if (merelySlow && !(wholeBatch && batchSizeIsFixed)) {
      batchSize = wholeBatch ? Math.max(1, cases.size() / 4) : batchSize;
      return false;
    }
    // Both halves pass, so the fault needs cases from each.
    Counterexample together = new Shrinker(runner, whole).isolate();
    boolean isIsolated = together.shrinking() != Shrinking.SEEN_ONCE;
    if (!isIsolated && !wholeBatch && fault == Verdict.TIME_LIMIT) {
      return false;
    }
    if (!isIsolated && wholeBatch && (isLate || test != null)) {
      markAllFailed(whole);
    } else {
      markFailed(from, to, together);
    }
    return true;
  }

  private boolean retry(int from, int to, Verdict sought) throws IOException {
    List<Case> part = cases.subList(from, to);
    // Some layouts can only be read, or have no room for a part of a test.
    failsAsWhole = failsAsWhole || (test != null && !hasRoomFor(part));
    if (failsAsWhole || budget.isSpent()) {
      return false;
    }
    Duration limit = to - from == 1 ? runner.program().timeLimit() : runner.searchLimit();
    SolverRun run = runner.runAfresh(part, limit);
    if (sought == Verdict.WRONG_ANSWER && run.fault() == null && run.shows(sought)) {
      // The wrong text that spoilt the larger run has been tied to its cases.
      accept(from, to, run);
      budget.countSearch(lap());
      return true;
    }
    return judgeRange(from, to, run, limit);
  }

  private boolean hasRoomFor(List<Case> part) {
    try {
      var unused = protocol().write(part);
      return true;
    } catch (UsageException misfit) {
      return false;
    }
  }

  private void accept(int from, int to, SolverRun run) {
    answeringNanos += run.nanos();
    sampleOutput = sampleOutput.isEmpty() ? run.output() : sampleOutput;
    Map<Verdict, Integer> simplestInRun = new EnumMap<>(Verdict.class);
    for (int i = from; i < to; i++) {
      Judgement judgement = run.judgements().get(i - from);
      judgements[i] = judgement;
      if (judgement.verdict() != null) {
        if (!isForeseen.test(judgement.verdict())) {
          budget.countWrongAnswer();
        }
        simplestInRun.merge(judgement.verdict(), i, this::simpler);
      }
    }
    for (int i : simplestInRun.values()) {
      // The cases before it stay, since they may have left state behind.
      Judgement judgement = run.judgements().get(i - from);
      SuppliedTest whole = to - from == cases.size() ? test : null;
      List<Case> input = whole == null ? cases.subList(from, i + 1) : cases;
      remember(
          new Counterexample(input, i - from, judgement, run.output(), Shrinking.SEEN_ONCE, whole));
    }
  }

  private int simpler(int one, int other) {
    return Case.SIMPLEST_FIRST.compare(cases.get(one), cases.get(other)) <= 0 ? one : other;
  }

  /** Fails the cases of the counterexample, which are some of the range, in order. */
  @SuppressWarnings("ReferenceEquality") // Equal positions may stand in different rows.
  private void markFailed(int from, int to, Counterexample failure) {
    List<Case> atFault = failure.cases();
    String detail = failure.judgement().detail();
    if (atFault.size() > 1 && failure.shrinking() == Shrinking.SEEN_ONCE) {
      detail = "once, in a run of " + atFault.size() + " cases that ended here: " + detail;
      atFault = List.of(failure.failedCase());
    } else if (atFault.size() > 1) {
      detail = "one of " + atFault.size() + " cases that fail only together: " + detail;
    }
    for (int i = from, next = 0; i < to && next < atFault.size(); i++) {
      if (cases.get(i) == atFault.get(next)) {
        judgements[i] =
            Judgement.failed(failure.verdict(), cases.get(i), failure.judgement().actual(), detail);
        next++;
      }
    }
    count(failure);
  }

  /** Fails the batch as a whole, and sees if the failure repeats. */
  private void markAllFailed(Counterexample failure) throws IOException {
    markRest(failure);
    SolverRun again =
        test == null
            ? runner.runAfresh(cases, runner.program().timeLimit())
            : runner.runWhole(test, cases);
    count(again.fault() == failure.verdict() ? failure.with(Shrinking.WHOLE) : failure);
  }

  /** Fails each case of the batch that has not failed by itself. */
  private void markRest(Counterexample failure) {
    String detail =
        "in %s of %d cases, which fails as a whole: %s"
            .formatted(
                test == null ? "a run" : "a test",
                test == null ? cases.size() : test.cases(),
                failure.judgement().detail());
    for (int i = 0; i < cases.size(); i++) {
      Judgement own = judgements[i];
      if (own == null || own.verdict() == null) {
        judgements[i] = Judgement.failed(failure.verdict(), cases.get(i), "", detail);
      }
    }
  }

  private void count(Counterexample failure) {
    remember(failure);
    budget.countFailedRun(lap());
  }

  /** The time that the search has taken since it last found something. */
  private long lap() {
    long start = searchStart;
    searchStart = System.nanoTime();
    return searchStart - start;
  }

  private void remember(Counterexample failure) {
    if (isForeseen.test(failure.verdict())) {
      return;
    }
    simplest.merge(
        failure.verdict(),
        failure,
        (kept, other) ->
            Case.SIMPLEST_FIRST.compare(kept.failedCase(), other.failedCase()) <= 0 ? kept : other);
  }
}
