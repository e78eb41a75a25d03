package dev.nimsum.sample;

import dev.nimsum.error.Rejection;
import dev.nimsum.error.UsageException;
import java.io.Serializable;

/** The numbers from {@code min} to {@code max}, both included. */
public record Range(long min, long max) implements Serializable {

  /** Reads {@code MIN..MAX}, or one number, as the value of an option. */
  public static Range parse(String option, String text, long limit) {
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
    throw new UsageException(
        "%s is %s; expected MIN..MAX, such as 1..10, with 0 <= MIN <= MAX <= %s"
            .formatted(option, Rejection.quote(text), limit));
  }

  public boolean contains(long number) {
    return number >= min && number <= max;
  }

  @Override
  public String toString() {
    return min + ".." + max;
  }
}
