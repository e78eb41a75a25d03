package dev.nimsum.judge.process;

import dev.nimsum.error.Refusal;
import dev.nimsum.error.Setting;
import dev.nimsum.notation.BoardText;
import dev.nimsum.protocol.Case;
import dev.nimsum.protocol.CaseReader;
import dev.nimsum.protocol.InputText;
import dev.nimsum.protocol.json.JsonLines;
import dev.nimsum.protocol.json.JsonPrinter;
import dev.nimsum.rules.Boards;
import dev.nimsum.spi.BoardSolver;
import dev.nimsum.spi.Solver;
import java.io.BufferedOutputStream;
import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.security.CodeSource;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/**
 * Turns a {@link Solver} or a {@link BoardSolver} into a {@code jsonl} program. In a JVM of its own
 * it can be stopped and limited like any other, and its static fields or {@code System.exit} cannot
 * reach the job.
 */
public final class ClassHost {
  private static final int CANNOT_START = 126;

  private ClassHost() {}

  public static void main(String[] arguments) throws IOException {
    PrintStream answers =
        new PrintStream(
            new BufferedOutputStream(new FileOutputStream("/dev/fd/3"), 1 << 16),
            false,
            StandardCharsets.UTF_8);
    CaseReader cases = JsonLines.USUAL.read(new InputText("standard input", System.in, answers));
    System.setIn(InputStream.nullInputStream());
    System.setOut(System.err);
    Object solver;
    try {
      solver = Class.forName(arguments[0]).getConstructor().newInstance();
    } catch (ReflectiveOperationException | LinkageError failure) {
      System.err.println(Objects.requireNonNullElse(failure.getCause(), failure));
      System.exit(CANNOT_START);
      return;
    }
    long lastFlush = System.nanoTime();
    while (cases.next()) {
      answers.append(answer(solver, cases)).append('\n');
      // The time limit is on each answer, so slow ones must not wait in the buffer.
      if (System.nanoTime() - lastFlush > 10_000_000) {
        answers.flush();
        lastFlush = System.nanoTime();
      }
    }
    answers.flush();
    System.exit(0);
  }

  private static String answer(Object solver, CaseReader cases) {
    String variant = Objects.requireNonNull(cases.variant());
    String board = cases.board();
    try {
      boolean firstWins =
          board == null
              ? ((Solver) solver).firstWins(variant, cases.params(), cases.piles().toArray())
              : ((BoardSolver) solver)
                  .firstWins(variant, cases.params(), Boards.in(BoardText.parse(board)));
      return firstWins ? "{\"winner\":\"first\"}" : "{\"winner\":\"second\"}";
    } catch (RuntimeException | StackOverflowError | AssertionError failure) {
      StackTraceElement[] trace = failure.getStackTrace();
      String place = trace.length == 0 ? "" : " at " + trace[0];
      return "{\"error\":" + JsonPrinter.quote(failure + place) + "}";
    }
  }

  /** Refuses a class that has no method for one of these cases. */
  static void checkTakes(String className, List<Case> cases) {
    Class<?> solver = load(className);
    for (Case position : cases) {
      Class<?> needed = position.isBoards() ? BoardSolver.class : Solver.class;
      if (!needed.isAssignableFrom(solver)) {
        throw Refusal.BAD_SOLVER.because(
            "%s %s does not implement %s, which %s needs",
            Setting.SOLVER_CLASS, className, needed.getName(), position.variant());
      }
    }
  }

  private static Class<?> load(String className) {
    try {
      return Class.forName(className, false, Thread.currentThread().getContextClassLoader());
    } catch (ClassNotFoundException | LinkageError failure) {
      throw Refusal.BAD_SOLVER.because(
          "%s %s cannot be loaded (%s); give its jar to Spark, as in `nimsum %s solver.jar -- verify ...`",
          Setting.SOLVER_CLASS, className, failure, Setting.JARS);
    }
  }

  /** The shell command that hosts a class which this thread can load. */
  static String command(String className, long heapMebibytes) {
    ClassLoader loader = Thread.currentThread().getContextClassLoader();
    List<String> classPath = new ArrayList<>();

    // These two come first, so that Spark's hundreds of jars are opened only if needed.
    classPath.add(file(ClassHost.class.getProtectionDomain().getCodeSource().getLocation()));
    CodeSource source = load(className).getProtectionDomain().getCodeSource();
    // A class of the JDK has none.
    if (source != null) {
      classPath.add(file(source.getLocation()));
    }
    for (; loader != null; loader = loader.getParent()) {
      if (loader instanceof URLClassLoader jars) {
        Arrays.stream(jars.getURLs())
            .filter(url -> url.getProtocol().equals("file"))
            .forEach(url -> classPath.add(file(url)));
      }
    }
    classPath.add(System.getProperty("java.class.path"));
    return String.join(
        " ",
        "exec",
        Program.quote(Path.of(System.getProperty("java.home"), "bin", "java").toString()),
        "-XX:+UseSerialGC -XX:-UsePerfData",
        heapMebibytes > 0 ? "-Xmx" + heapMebibytes + "m" : "",
        "-cp",
        Program.quote(String.join(File.pathSeparator, classPath)),
        ClassHost.class.getName(),
        Program.quote(className),
        // The JVM and native code write to stdout too, so the answers get a descriptor of their
        // own.
        "3>&1 1>&2");
  }

  private static String file(URL url) {
    try {
      return new File(url.toURI().getSchemeSpecificPart()).getAbsolutePath();
    } catch (URISyntaxException notEscaped) {
      return url.getPath();
    }
  }
}
