package dev.nimsum.job.verify.solver;

import dev.nimsum.error.Wording;
import dev.nimsum.game.catalog.Rulebook;
import dev.nimsum.judge.grade.Grader;
import dev.nimsum.judge.process.Program;
import dev.nimsum.judge.process.SolverRunner;
import dev.nimsum.protocol.WinnerWords;
import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import org.apache.spark.SparkFiles;

/** Starts solvers where their files are. Closing it closes them all. */
final class Runners implements Closeable {
  private final Rulebook rulebook;
  private final Wording wording;
  private final Deque<SolverRunner> open = new ArrayDeque<>();

  Runners(Rulebook rulebook, Wording wording) {
    this.rulebook = rulebook;
    this.wording = wording;
  }

  SolverRunner of(Program program) throws IOException {
    open.push(
        new SolverRunner(program, directory(program.command()), grader(program.words()), wording));
    return open.getFirst();
  }

  Grader grader(WinnerWords words) {
    return new Grader(rulebook, words, wording);
  }

  /**
   * On a cluster, shipped files are in the executor's working folder. A local Spark keeps them in a
   * folder of their own, where the solver then runs unless its command names a file of the user's.
   */
  private static File directory(String command) {
    File here = new File("").getAbsoluteFile();
    File shipped = new File(SparkFiles.getRootDirectory());
    String[] files =
        shipped.list((folder, name) -> !name.endsWith(".jar") || command.contains(name));
    boolean namesLocalFile =
        Arrays.stream(command.split("[\\s'\";|&<>]+", -1))
            .anyMatch(word -> new File(here, word).isFile() && !new File(shipped, word).isFile());
    return files == null || files.length == 0 || namesLocalFile ? here : shipped;
  }

  @Override
  public void close() throws IOException {
    try (SolverRunner last = open.poll()) {
      if (last != null) {
        close();
      }
    }
  }
}
