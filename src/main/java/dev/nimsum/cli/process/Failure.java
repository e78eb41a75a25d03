package dev.nimsum.cli.process;

import dev.nimsum.error.Refusal;
import dev.nimsum.error.UsageException;
import dev.nimsum.error.UserError;
import dev.nimsum.job.run.ExitCode;
import java.io.IOException;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * What to tell the user about an exception, however deeply Spark has wrapped it. Only what the user
 * can mend has a code.
 */
public record Failure(ExitCode exit, String message, @Nullable String code) {
  private static final int DEEPEST = 32;
  static final Failure OUT_OF_MEMORY =
      new Failure(
          ExitCode.FAILED,
          "out of memory. Give Spark more, as in: nimsum --driver-memory 4g --executor-memory 4g"
              + " -- COMMAND");

  private Failure(ExitCode exit, String message) {
    this(exit, message, null);
  }

  public static Failure of(Throwable problem) {
    return of(problem, root -> false);
  }

  /** The test says whether a root cause comes from memory that ran out elsewhere. */
  public static Failure of(Throwable problem, Predicate<Throwable> followsOutOfMemory) {
    Throwable root = problem;
    for (int depth = 0; depth < DEEPEST; depth++) {
      if (root instanceof UserError error) {
        boolean isBusy =
            error instanceof UsageException refused && refused.refusal() == Refusal.OUTPUT_BUSY;
        return new Failure(
            isBusy ? ExitCode.BUSY : ExitCode.REFUSED,
            error.message().in(OptionNames.INSTANCE),
            error.code());
      }

      if (root instanceof OutOfMemoryError) {
        return OUT_OF_MEMORY;
      }
      if (root.getCause() == null) {
        break;
      }
      root = root.getCause();
    }
    if (followsOutOfMemory.test(root)) {
      return OUT_OF_MEMORY;
    }
    if (root instanceof IllegalAccessError && root.toString().contains("sun.nio.ch")) {
      return new Failure(
          ExitCode.FAILED,
          "the driver was started without the --add-opens options that Spark needs on Java 17."
              + " Set spark.driver.extraJavaOptions as conf/cluster.properties does");
    }
    String detail = root instanceof IOException ? root.getMessage() : null;
    String firstLine =
        Objects.requireNonNullElse(detail, root.toString())
            .replaceFirst(": \\R", ": ")
            .lines()
            .findFirst()
            .orElse("");
    return new Failure(ExitCode.FAILED, "failed: " + firstLine + " (--verbose tells more)");
  }
}
