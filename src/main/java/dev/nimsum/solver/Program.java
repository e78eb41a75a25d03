package dev.nimsum.solver;

import java.io.Serializable;
import java.time.Duration;

/**
 * A solver, and the terms on which it runs.
 *
 * @param command a shell command, or the name of a {@link dev.nimsum.spi.Solver} if {@code isClass}
 * @param memoryMebibytes the limit on resident memory, or 0 for none
 */
public record Program(
    String command,
    boolean isClass,
    Protocol protocol,
    Words words,
    Duration timeLimit,
    long memoryMebibytes)
    implements Serializable {

  /** The line that a shell runs on this machine. */
  String shellCommand() {
    return isClass ? ClassHost.command(command, memoryMebibytes) : command;
  }

  /** Quotes text so that a POSIX shell reads it as one word. */
  public static String quote(String text) {
    return text.matches("[\\w./:=,+@-]+") ? text : "'" + text.replace("'", "'\\''") + "'";
  }
}
