package dev.nimsum.judge.process;

import dev.nimsum.protocol.Protocol;
import dev.nimsum.protocol.WinnerWords;
import dev.nimsum.storage.StoredCommand;
import java.io.Serializable;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A solver, and the terms on which it runs.
 *
 * @param command a shell command, or the name of a class if {@code isClass}
 * @param memoryMebibytes the limit on resident memory, or 0 for none
 * @param build what is run in place of the command, which then tells a person how to build and run
 *     it; or null
 */
public record Program(
    String command,
    boolean isClass,
    Protocol protocol,
    Duration timeLimit,
    long memoryMebibytes,
    @Nullable Build build)
    implements Serializable {

  public static final int DEFAULT_SECONDS = 10;

  public Program(
      String command,
      boolean isClass,
      Protocol protocol,
      Duration timeLimit,
      long memoryMebibytes) {
    this(command, isClass, protocol, timeLimit, memoryMebibytes, null);
  }

  /** A run that breaks this limit will break the real one on a quieter machine too. */
  public Duration limitWithMargin() {
    return timeLimit.plus(timeLimit.dividedBy(2));
  }

  public Program within(Duration otherLimit) {
    return new Program(command, isClass, protocol, otherLimit, memoryMebibytes, build);
  }

  /** A submission that runs on the same terms. */
  public Program built(String recipe, Build built) {
    return new Program(recipe, false, protocol, timeLimit, memoryMebibytes, built);
  }

  public boolean isSubmission() {
    return build != null;
  }

  public WinnerWords words() {
    return protocol.format().words();
  }

  /** What files keep of it. This looks for files, so ask it where the user typed the command. */
  public StoredCommand stored() {
    return isClass || isSubmission()
        ? new StoredCommand(command, true, List.of())
        : StoredCommand.of(command);
  }

  /** The line that a shell runs on this machine. */
  String shellCommand() {
    return isClass
        ? ClassHost.command(command, memoryMebibytes)
        : build == null ? command : Build.withJava(build.command());
  }

  /** Quotes text so that a POSIX shell reads it as one word. */
  public static String quote(String text) {
    return text.matches("[\\w./:=,+@-]+") ? text : "'" + text.replace("'", "'\\''") + "'";
  }
}
