package dev.nimsum.judge.process;

import dev.nimsum.error.Message;
import dev.nimsum.error.Refusal;
import dev.nimsum.error.Setting;
import dev.nimsum.error.Wording;
import dev.nimsum.game.catalog.Rulebook;
import dev.nimsum.judge.grade.Grader;
import dev.nimsum.judge.grade.Judgement;
import dev.nimsum.judge.grade.Verdict;
import dev.nimsum.protocol.Case;
import dev.nimsum.protocol.MoveFormat;
import dev.nimsum.protocol.Protocol;
import dev.nimsum.protocol.SolverInput;
import dev.nimsum.protocol.SuppliedTest;
import dev.nimsum.storage.Credentials;
import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Runs one program again and again, for one thread. Closing it leaves no process behind. */
public final class SolverRunner implements Closeable {
  private static final Duration LEAST_SEARCH_LIMIT = Duration.ofMillis(500);
  private static final int SHOWN_ERROR_CHARACTERS = 600;

  /** What interpreters say when the program that they were given is not there. */
  private static final Pattern NO_PROGRAM =
      Pattern.compile(
          "can't open file|Can't open perl script|sh: \\d+: (cannot|Can't) open|Cannot find module"
              + "|Could not find or load main class|Unable to access jarfile"
              + "|No module named|sh: .*[Ss]yntax error|awk: .*(cannot|can't) open");

  private static final Pattern OUT_OF_MEMORY =
      Pattern.compile("MemoryError|std::bad_alloc|out of memory|memory allocation of .* failed");

  private static final Map<Integer, String> SIGNALS =
      Map.of(
          132,
          "illegal instruction",
          134,
          "aborted",
          135,
          "bus error",
          136,
          "arithmetic fault",
          137,
          "killed",
          139,
          "segmentation fault");

  private final Program program;
  private final String command;
  private final File directory;
  private final @Nullable ScratchFolder scratch;
  private final AnswerReader answers;
  private final ProcessTracker tracker;
  private final ExecutorService threads = Executors.newCachedThreadPool(SolverRunner::daemon);
  private @Nullable SolverProcess process;
  private CpuClock clock = () -> 0;
  private boolean hasStarted;
  private boolean holdsAnswersBack;
  private long slowestCaseNanos;

  public SolverRunner(Program program, File directory, Grader grader, Wording wording)
      throws IOException {
    if (program.memoryMebibytes() > 0 && !program.isClass() && !ProcessTracker.canMeasureMemory()) {
      throw Refusal.BAD_SETTING.because(
          "%s needs Linux's /proc; leave the option out here", Setting.MEMORY_LIMIT);
    }
    this.program = program;
    this.command = program.shellCommand();
    Build build = program.build();
    scratch = build == null ? null : ScratchFolder.create();
    this.directory = scratch == null ? directory : scratch.path().toFile();
    if (build != null) {
      build.unpackInto(this.directory);
    }
    // It has been built, so any failure is its own.
    hasStarted = program.isSubmission();
    this.answers = new AnswerReader(program.protocol(), grader, wording);
    this.tracker = new ProcessTracker();
  }

  public Program program() {
    return program;
  }

  /** The clock of the latest run, which is the same for all runs of a solver that stays up. */
  public CpuClock clock() {
    return clock;
  }

  /**
   * A limit for runs that only look for where a failure lies, so that a solver which hangs does not
   * cost its whole time limit at every step. No verdict rests on it.
   */
  public Duration searchLimit() {
    long limit = program.timeLimit().toNanos();
    long enough =
        Math.max(Math.max(limit / 20, LEAST_SEARCH_LIMIT.toNanos()), 4 * slowestCaseNanos);
    return Duration.ofNanos(Math.min(limit, enough));
  }

  /** The cases, each as {@link dev.nimsum.protocol.AnswerFormat#prepared} gives it. */
  public List<Case> prepared(List<Case> cases) {
    Rulebook rulebook = answers.grader().rulebook();
    return cases.stream()
        .map(
            position ->
                program.protocol().format().prepared(position, () -> position.game(rulebook)))
        .toList();
  }

  /** Runs the cases in a new process, whose input ends after them. */
  public SolverRun runAfresh(List<Case> cases, Duration limit) throws IOException {
    stop();
    return run(program.protocol().write(cases), cases.size(), limit, false);
  }

  /** Runs a test as it stands, and judges the {@code graded} cases. */
  public SolverRun runWhole(SuppliedTest test, List<Case> graded) throws IOException {
    if (program.protocol().isInteractive() && graded.size() < test.cases()) {
      // A case that has no answer cannot be played.
      return runAfresh(graded, program.timeLimit());
    }
    stop();
    return run(test.asInput(graded), test.cases(), program.timeLimit(), false).only(test.graded());
  }

  /** Runs the next cases; a process that can stays up if there are {@code more} to come. */
  public SolverRun runNext(List<Case> cases, boolean more) throws IOException {
    boolean stayUp =
        more && program.protocol().pace() != Protocol.Pace.AT_EXIT && !holdsAnswersBack;
    return run(program.protocol().write(cases), cases.size(), program.timeLimit(), stayUp);
  }

  /** The input has so many cases that were {@code asked} for, and any that fill the layout up. */
  private SolverRun run(SolverInput written, int asked, Duration limit, boolean stayUp)
      throws IOException {
    MoveFormat moves = program.protocol().moves();
    SolverRun run =
        moves == null ? ask(written, asked, limit, stayUp) : play(written, asked, limit, moves);
    if (run.fault() == null && asked == 1) {
      slowestCaseNanos = Math.max(slowestCaseNanos, run.nanos());
    }
    return run.first(asked);
  }

  private SolverRun play(SolverInput written, int asked, Duration limit, MoveFormat moves)
      throws IOException {
    List<String> pieces = written.pieces(program.protocol());
    SolverProcess solver = liveProcess();
    Dialogue dialogue = new Dialogue(solver, limit, outputLimit(1, written.text().length()));
    SolverRun run = dialogue.play(written.cases(), pieces, asked, moves, answers.grader());
    stop();
    hasStarted |= dialogue.hasPrinted();
    Verdict fault = dialogue.processFault();
    return fault == null
        ? run
        : failed(solver, fault, run.output(), run.detail() + "; ", limit, run.nanos());
  }

  /** Room for an answer a pile, so that such a slip is named for what it is. */
  private static long outputLimit(int cases, int inputBytes) {
    return (4 << 20) + 1024L * cases + 8L * inputBytes;
  }

  private SolverRun ask(SolverInput written, int asked, Duration limit, boolean stayUp)
      throws IOException {
    if (program.isClass()) {
      ClassHost.checkTakes(program.command(), written.cases());
    }
    byte[] input = written.text().getBytes(StandardCharsets.UTF_8);
    long start = System.nanoTime();
    SolverProcess solver = liveProcess();
    solver.send(input, outputLimit(asked, input.length) + 4 * written.answerLength());
    if (!stayUp) {
      solver.endInput();
    }
    Verdict fault =
        switch (program.protocol().pace()) {
          case AT_EXIT -> solver.awaitExit(limit);
          case LINE_BY_LINE -> solver.awaitLines(asked, limit);
        };
    long nanos = System.nanoTime() - start;
    holdsAnswersBack |= solver.answeredOnlyAtEnd();
    if (fault != null || !solver.takesMoreInput()) {
      stop();
    }
    String output = new String(solver.takeOutput(), StandardCharsets.UTF_8);
    hasStarted |= !output.isEmpty();
    // What an early surplus of lines means is for the reader to say.
    return fault == null || fault == Verdict.TOO_MANY_ANSWERS
        ? answers.read(written, output, nanos)
        : failed(solver, fault, Judgement.shortened(output), "", limit, nanos);
  }

  /** The {@code moment} at which it failed, if that is known, starts the detail. */
  private SolverRun failed(
      SolverProcess solver,
      Verdict fault,
      String output,
      String moment,
      Duration limit,
      long nanos) {
    String errors = new String(solver.takeErrors(), StandardCharsets.UTF_8).strip();
    String detail =
        switch (fault) {
          case TIME_LIMIT -> "not done after " + limit.toMillis() / 1000.0 + " s";
          case MEMORY_LIMIT -> "used more than " + program.memoryMebibytes() + " MiB";
          case OUTPUT_LIMIT -> "printed megabytes more than its answers need";
          default -> exit(solver.exitCode());
        };
    if (fault == Verdict.CRASH && !hasStarted) {
      requireStarted(solver.exitCode(), errors);
    }
    if (errors.length() > SHOWN_ERROR_CHARACTERS) {
      int half = SHOWN_ERROR_CHARACTERS / 2;
      errors = errors.substring(0, half) + " ... " + errors.substring(errors.length() - half);
    }
    boolean outOfMemory = fault == Verdict.CRASH && OUT_OF_MEMORY.matcher(errors).find();
    return new SolverRun(
        outOfMemory ? Verdict.MEMORY_LIMIT : fault,
        List.of(),
        output,
        moment + detail + (errors.isEmpty() ? "" : "; " + Judgement.STDERR + errors),
        nanos);
  }

  private void requireStarted(int exitCode, String errors) {
    boolean shellGaveUp = (exitCode == 126 || exitCode == 127) && !errors.isEmpty();
    if (shellGaveUp || NO_PROGRAM.matcher(errors).find()) {
      String said = Judgement.shortened(errors).replaceAll("\\p{Cc}+", " ");
      Message fix =
          program.isClass()
              ? Message.of("the class must be public, with a public constructor without arguments")
              : Message.of(
                  "check the command; on a cluster, ship the program with spark-submit's %s",
                  Setting.FILES);
      throw Refusal.BAD_SOLVER.because(
          "the solver cannot start in %s; %s%s",
          directory.getAbsolutePath(), fix, Credentials.onlyShown(program.command(), said));
    }
  }

  private static String exit(int code) {
    return "exit code " + code + (SIGNALS.containsKey(code) ? " (" + SIGNALS.get(code) + ")" : "");
  }

  private SolverProcess liveProcess() throws IOException {
    if (process == null || !process.takesMoreInput()) {
      stop();
      long memoryBytes = program.isClass() ? 0 : program.memoryMebibytes() << 20;
      process = new SolverProcess(tracker.start(command, directory), tracker, threads, memoryBytes);
      clock = process;
    }
    return process;
  }

  /** A thread that is stuck on a pipe must not keep the JVM alive. */
  private static Thread daemon(Runnable work) {
    Thread thread = new Thread(work, "nimsum-solver-pipe");
    thread.setDaemon(true);
    return thread;
  }

  private void stop() throws IOException {
    SolverProcess ending = process;
    process = null;
    if (ending != null) {
      ending.close();
    }
  }

  @Override
  public void close() throws IOException {
    try (scratch;
        tracker) {
      stop();
    } finally {
      threads.shutdown();
    }
  }
}
