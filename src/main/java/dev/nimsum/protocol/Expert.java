package dev.nimsum.protocol;

import dev.nimsum.error.Wording;
import dev.nimsum.play.Label;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Knows the games, for a protocol that {@link Protocol#serve}s. It may throw a {@link Rejection}.
 */
public interface Expert {
  /** The label of the case that the reader holds, which is good until the next call. */
  Label solve(CaseReader cases);

  /** The label columns that the user wants of the case last solved. */
  Map<String, @Nullable Object> columns(WinnerWords words);

  /** How good a move is, in a word. */
  String grade(Label label, String move);

  /** For an error that is given as an answer. */
  Wording wording();
}
