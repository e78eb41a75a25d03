package dev.nimsum.judge.process;

import dev.nimsum.protocol.AnswerFormat;
import dev.nimsum.protocol.InputLayout;
import dev.nimsum.protocol.WinnerWords;
import dev.nimsum.storage.StoredCommand;
import java.io.Serializable;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/**
 * A solver, and the terms on which it runs.
 *
 * @param command a shell command, or the name of a {@link dev.nimsum.spi.Solver} if {@code isClass}
 * @param memoryMebibytes the limit on resident memory, or 0 for none
 */
public record Program(
    String command,
    boolean isClass,
    InputLayout layout,
    AnswerFormat answers,
    Duration timeLimit,
    long memoryMebibytes)
    implements Serializable {

  public static final int DEFAULT_SECONDS = 10;

  public WinnerWords words() {
    return answers.words();
  }

  /** The options of {@code verify} that describe it. */
  public List<String> options() {
    List<String> options = new ArrayList<>();
    options.addAll(
        isClass
            ? List.of("--solver-class", command)
            : List.of("--solver", command, layout.option(), layout.toString()));
    options.addAll(answers.options());
    if (words().option() != null) {
      options.add("--words=" + words().option());
    }
    if (!timeLimit.equals(Duration.ofSeconds(DEFAULT_SECONDS))) {
      options.addAll(List.of("--time-limit", Double.toString(timeLimit.toMillis() / 1000.0)));
    }
    if (memoryMebibytes > 0) {
      options.addAll(List.of("--memory-limit", Long.toString(memoryMebibytes)));
    }
    return options;
  }

  /** What files keep of it. This looks for files, so ask it where the user typed the command. */
  public StoredCommand stored() {
    return isClass ? new StoredCommand(command, true, List.of()) : StoredCommand.of(command);
  }

  /** The line that a shell runs on this machine. */
  String shellCommand() {
    return isClass ? ClassHost.command(command, memoryMebibytes) : command;
  }

  /** Quotes text so that a POSIX shell reads it as one word. */
  public static String quote(String text) {
    return text.matches("[\\w./:=,+@-]+") ? text : "'" + text.replace("'", "'\\''") + "'";
  }
}
