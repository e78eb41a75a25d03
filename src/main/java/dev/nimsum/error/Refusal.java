package dev.nimsum.error;

import com.google.errorprone.annotations.FormatMethod;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The kinds of request that nimsum refuses. {@link Reason} has the same for single rows. */
public enum Refusal {
  /** A setting has no valid value, is missing, or does not go with another. */
  BAD_SETTING,
  /** A file or table cannot be found or read, or lacks what is needed. */
  BAD_INPUT,
  /** The result cannot be written in that place or form. */
  BAD_OUTPUT,
  /** Writing would lose or double what a result already holds. */
  RESULT_CONFLICT,
  /** Another run holds the output, so the same request may succeed later. */
  OUTPUT_BUSY,
  /** A rule file, a graph or a game class is faulty. */
  BAD_RULES,
  /** The solver under test cannot be run. */
  BAD_SOLVER,
  /** More is asked for than a limit allows, or than exists. */
  PAST_LIMIT;

  /** The arguments are those of {@link Message#of}. */
  @FormatMethod
  public UsageException because(String format, @Nullable Object... arguments) {
    return because(Message.of(format, arguments));
  }

  public UsageException because(Message message) {
    return new UsageException(this, message);
  }

  /** Such as {@code bad_rules}. */
  public String code() {
    return name().toLowerCase(Locale.ROOT);
  }
}
