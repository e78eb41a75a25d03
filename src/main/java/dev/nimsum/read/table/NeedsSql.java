package dev.nimsum.read.table;

import com.google.errorprone.annotations.FormatMethod;

/** Says, before any row is read or written, that only Spark SQL can do that exactly for a table. */
public final class NeedsSql extends RuntimeException {
  /** The reason is a clause for the summary. */
  @FormatMethod
  public NeedsSql(String reason, Object... arguments) {
    super(reason.formatted(arguments), null, false, false);
  }

  @FormatMethod
  static void unless(boolean condition, String reason, Object... arguments) {
    when(!condition, reason, arguments);
  }

  @FormatMethod
  public static void when(boolean condition, String reason, Object... arguments) {
    if (condition) {
      throw new NeedsSql(reason, arguments);
    }
  }
}
