package dev.nimsum.protocol;

import dev.nimsum.label.LabelColumn;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a solver has printed for one case. */
public sealed interface Reply {
  /** All of it, as it stands in the output. */
  String text();

  /** A winner, and perhaps a Grundy value and a move, each as it was spelled. */
  record Parts(String text, String winner, @Nullable String grundy, @Nullable String move)
      implements Reply {}

  /**
   * One that has the user's {@link AnswerFormat}.
   *
   * @param firstWins null if the format does not name the winner
   */
  record Formatted(String text, @Nullable Boolean firstWins, Map<LabelColumn, String> fields)
      implements Reply {}

  /** The solver says why it has no answer. */
  record Failed(String text, String why) implements Reply {}

  record Illegible(String text, String expected) implements Reply {}
}
