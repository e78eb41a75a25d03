package dev.nimsum.commit.direct;

import com.google.errorprone.annotations.FormatMethod;

/** Says, before any row is written, that only Spark SQL can write this table exactly. */
public final class NeedsSql extends RuntimeException {
  /** The reason is a clause for the summary. */
  @FormatMethod
  public NeedsSql(String reason, Object... arguments) {
    super(reason.formatted(arguments), null, false, false);
  }

  @FormatMethod
  public static void when(boolean condition, String reason, Object... arguments) {
    if (condition) {
      throw new NeedsSql(reason, arguments);
    }
  }
}
