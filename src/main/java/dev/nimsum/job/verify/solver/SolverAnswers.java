package dev.nimsum.job.verify.solver;

import dev.nimsum.batch.Batch;
import dev.nimsum.error.Message;
import dev.nimsum.error.Wording;
import dev.nimsum.game.catalog.Rulebook;
import dev.nimsum.job.run.JobRun;
import dev.nimsum.job.run.Progress;
import dev.nimsum.job.verify.AnswerSource;
import dev.nimsum.job.verify.RowChecker;
import dev.nimsum.job.verify.SuppliedTests;
import dev.nimsum.job.verify.Verification;
import dev.nimsum.job.verify.report.Finding;
import dev.nimsum.judge.BatchChecker;
import dev.nimsum.judge.CaseQueue;
import dev.nimsum.judge.FailureBudget;
import dev.nimsum.judge.Problem;
import dev.nimsum.judge.grade.Grader;
import dev.nimsum.judge.process.Program;
import dev.nimsum.judge.process.SolverRunner;
import dev.nimsum.judge.shrink.Bounds;
import dev.nimsum.judge.shrink.Counterexample;
import dev.nimsum.judge.shrink.Shrinker;
import dev.nimsum.label.LabelColumn;
import dev.nimsum.position.PositionReader;
import dev.nimsum.protocol.Case;
import dev.nimsum.protocol.ProtocolName;
import dev.nimsum.protocol.WinnerWords;
import dev.nimsum.storage.StoredCommand;
import java.io.File;
import java.io.IOException;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.apache.spark.SparkFiles;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.broadcast.Broadcast;
import org.jspecify.annotations.Nullable;

/**
 * Answers from a program or a class, which runs on the executors.
 *
 * @param batchSize 0 to leave it to the {@link BatchChecker}
 * @param maxFailures 0 for the default {@link FailureBudget}
 * @param minSize null for the smallest pile of the input; likewise {@code minPiles}
 */
public record SolverAnswers(
    Program program,
    Problem problem,
    SuppliedTests tests,
    int batchSize,
    long maxFailures,
    @Nullable Long minSize,
    @Nullable Integer minPiles)
    implements AnswerSource, Serializable {

  private static final int SAMPLED_TASKS = 8;
  private static final int MOST_SHRUNK = 3;

  @Override
  public Message describe() {
    ProtocolName protocol = program.protocol().name();
    return program.isClass()
        ? Message.of("class %s", program.command())
        : Message.of(
            "solver %s, %s %s",
            program.stored().text(), protocol.setting().key(), protocol.value());
  }

  @Override
  public WinnerWords words() {
    return program.words();
  }

  @Override
  public List<String> numberColumns() {
    return problem.columns();
  }

  @Override
  public boolean needsGrundy() {
    return program.protocol().format().has(LabelColumn.GRUNDY);
  }

  @Override
  public List<Finding> check(Verification verification) throws IOException {
    List<Case> sample = sample(verification);
    Case model = sample.isEmpty() ? null : sample.get(0);
    sample.forEach(new CaseQueue(problem, model)::add);
    sample.forEach(
        position -> {
          var unused = program.protocol().write(List.of(position));
        });
    // An executor holds one copy of a broadcast value, so its tasks share the budget.
    Broadcast<FailureBudget> budget =
        verification.pass().jobRun().spark().broadcast(new FailureBudget(maxFailures));
    StoredCommand command = program.stored();
    verification.checkRows(
        verification.input().batches(),
        (batches, checker) -> {
          try (SolverRunner runner = runner(checker.rulebook(), checker.wording())) {
            BatchChecker solver = new BatchChecker(runner, budget.value(), batchSize);
            new SolverFeed(solver, new CaseQueue(problem, model), checker, tests, command)
                .feed(batches);
          }
        });
    return SolverFindings.of(verification, program, problem, shrink(verification));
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
      if (tests.isReadBy(program, batch.origin().source())) {
        break;
      }
      Case position = RowChecker.firstCaseIn(batch, positions);
      if (position != null) {
        return List.of(position);
      }
    }
    return List.of();
  }

  /** Shrinks the simplest failures side by side, on executors, since the solver is there. */
  private List<Counterexample> shrink(Verification verification) {

    List<Counterexample> failures =
        verification.totals().counterexamples().stream()
            .sorted(Counterexample.SIMPLEST_FIRST)
            .limit(MOST_SHRUNK)
            .toList();
    if (failures.isEmpty()) {
      return failures;
    }
    Bounds seen = verification.totals().bounds();
    Bounds bounds =
        new Bounds(
            Objects.requireNonNullElse(minSize, seen.minSize()),
            seen.maxSize(),
            Objects.requireNonNullElse(minPiles, seen.minPiles()),
            program.protocol().capacity().listsSet() || seen.anySet(),
            problem.variants(),
            problem.constraints().params(),
            seen.boards());
    JobRun run = verification.pass().jobRun();
    Broadcast<Rulebook> rulebook = verification.plan().rulebook();
    Wording wording = verification.plan().wording();
    try (Progress unused = new Progress(run, "shrinking")) {
      return run
          .spark()
          .parallelize(failures, failures.size())
          .map(
              failure -> {
                try (SolverRunner runner = runner(rulebook.value(), wording)) {
                  return new Shrinker(runner, failure).shrink(rulebook.value(), bounds);
                }
              })
          .collect()
          .stream()
          .sorted(Counterexample.SIMPLEST_FIRST)
          .toList();
    }
  }

  private SolverRunner runner(Rulebook rulebook, Wording wording) throws IOException {
    return new SolverRunner(
        program, directory(), new Grader(rulebook, program.words(), wording), wording);
  }

  /**
   * On a cluster, shipped files are in the executor's working folder. A local Spark keeps them in a
   * folder of their own, where the solver then runs unless its command names a file of the user's.
   */
  private File directory() {
    File here = new File("").getAbsoluteFile();
    File shipped = new File(SparkFiles.getRootDirectory());
    String[] files = shipped.list((folder, name) -> !name.endsWith(".jar") || isNamed(name));
    boolean namesLocalFile =
        Arrays.stream(program.command().split("[\\s'\";|&<>]+", -1))
            .anyMatch(word -> new File(here, word).isFile() && !new File(shipped, word).isFile());
    return files == null || files.length == 0 || namesLocalFile ? here : shipped;
  }

  private boolean isNamed(String file) {
    return program.command().contains(file);
  }
}
