package dev.nimsum.sample;

import dev.nimsum.error.Message;
import dev.nimsum.error.Refusal;
import dev.nimsum.error.Rejection;
import dev.nimsum.error.Setting;
import dev.nimsum.sample.require.Leeway;
import java.io.Serializable;

/** The numbers from {@code min} to {@code max}, both included. */
public record Range(long min, long max) implements Serializable {

  /** Reads {@code MIN..MAX}, or one number, as the value of a setting. */
  public static Range parse(Setting setting, String text, long limit) {
    return parse(Message.of("%s", setting), text, limit);
  }

  static Range parse(Message subject, String text, long limit) {
    String[] ends = text.split("\\.\\.", -1);
    try {
      long min = Long.parseLong(ends[0].strip());
      long max = Long.parseLong(ends[ends.length - 1].strip());
      if (ends.length <= 2 && min >= 0 && min <= max && max <= limit) {
        return new Range(min, max);
      }
    } catch (NumberFormatException notANumber) {
      // It gets the same message as a number out of range.
    }
    throw Refusal.BAD_SETTING.because(
        "%s is %s; expected MIN..MAX, such as 1..10, with 0 <= MIN <= MAX <= %s",
        subject, Rejection.quote(text), limit);
  }

  public static Range of(Leeway.Span span) {
    return new Range(span.min(), span.max());
  }

  public boolean contains(long number) {
    return number >= min && number <= max;
  }

  @Override
  public String toString() {
    return min + ".." + max;
  }
}
