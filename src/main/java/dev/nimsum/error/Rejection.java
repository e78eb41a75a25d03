package dev.nimsum.error;

import java.util.Arrays;
import java.util.stream.Collectors;

/** Why one row has no answer. Millions may be thrown in a run, so it carries no stack trace. */
public class Rejection extends UserError {
  private static final int LONGEST_QUOTE = 60;
  private static final int MOST_SHOWN = 30;

  private final Reason reason;

  /** The message gives the value, and what was expected instead. */
  public Rejection(Reason reason, String message) {
    this(reason, Message.of("%s", message));
  }

  public Rejection(Reason reason, Message message) {
    super(message, null, false);
    this.reason = reason;
  }

  public Reason reason() {
    return reason;
  }

  @Override
  public String code() {
    return reason.code();
  }

  /** Quotes users' text for a message: shortened, and with nothing that a terminal would obey. */
  public static String quote(String text) {
    StringBuilder quoted = new StringBuilder("'");
    text.codePoints()
        .limit(LONGEST_QUOTE)
        .forEach(
            point -> {
              if (Character.isISOControl(point)) {
                quoted.append(String.format("\\x%02x", point));
              } else {
                quoted.appendCodePoint(point);
              }
            });
    boolean shortened = text.codePointCount(0, text.length()) > LONGEST_QUOTE;
    return quoted.append(shortened ? "...'" : "'").toString();
  }

  /** Numbers for a message, such as {@code [3 1 0]}, cut short if they are many. */
  public static String show(long[] numbers) {
    return Arrays.stream(numbers)
        .limit(MOST_SHOWN)
        .mapToObj(Long::toString)
        .collect(Collectors.joining(" ", "[", numbers.length > MOST_SHOWN ? " ...]" : "]"));
  }

  /** For params that do make a game, but one that is too large to be solved. */
  public static final class ParamsPastLimit extends Rejection {
    public ParamsPastLimit(Rejection limit) {
      super(limit.reason, limit.message());
    }
  }
}
