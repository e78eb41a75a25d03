package dev.nimsum.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.nimsum.cli.Main;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.Arrays;
import java.util.List;

/** Runs a command in the test's own JVM, on one local Spark that all tests share. */
public final class Cli {
  public record Result(int exit, String out, String err) {
    /** Asserts the exit code, and that no stack trace was shown. */
    public Result exits(int expected) {
      assertThat(exit).as("exit code; stderr was:%n%s", err).isEqualTo(expected);
      assertThat(err).doesNotContain("\tat ");
      return this;
    }

    public List<String> lines() {
      return out.lines().toList();
    }
  }

  private Cli() {}

  /** Arguments may be paths or numbers as well as strings. */
  public static synchronized Result run(Object... arguments) {
    SharedSpark.configure();
    PrintStream realOut = System.out;
    PrintStream realErr = System.err;
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    System.setOut(new PrintStream(out, true, UTF_8));
    System.setErr(new PrintStream(err, true, UTF_8));
    try {
      int exit = Main.run(Arrays.stream(arguments).map(String::valueOf).toArray(String[]::new));
      return new Result(exit, out.toString(UTF_8), err.toString(UTF_8));
    } finally {
      System.setOut(realOut);
      System.setErr(realErr);
    }
  }
}
