package dev.nimsum.notation;

import dev.nimsum.error.Message;
import dev.nimsum.error.Reason;
import dev.nimsum.error.Rejection;
import java.math.BigDecimal;

/** Which numbers are piles, and what to say about those that are not. */
public final class Piles {
  /** The most piles in one row. */
  public static final int MAX_COUNT = 1_000_000;

  public static final int DOUBLE_BITS = 53;
  public static final int FLOAT_BITS = 24;
  private static final int FLOAT16_BITS = 11;

  private static final BigDecimal LARGEST = BigDecimal.valueOf(Long.MAX_VALUE);

  private Piles() {}

  public static long ofLong(long number) {
    if (number < 0) {
      throw negative(Long.toString(number));
    }
    return number;
  }

  public static long ofDouble(double number) {
    return isExact(number, DOUBLE_BITS)
        ? (long) number
        : refuse(number, DOUBLE_BITS, Double.toString(number));
  }

  public static long ofFloat(float number) {
    return isExact(number, FLOAT_BITS)
        ? (long) number
        : refuse(number, FLOAT_BITS, Float.toString(number));
  }

  public static long ofFloat16(float number) {
    return isExact(number, FLOAT16_BITS)
        ? (long) number
        : refuse(number, FLOAT16_BITS, Float.toString(number));
  }

  public static long ofDecimal(BigDecimal number) {
    return whole(number, number.toString());
  }

  public static void checkCount(int count) {
    if (count > MAX_COUNT) {
      throw new Rejection(
          Reason.TOO_MANY_PILES, "the row has more than 1,000,000 piles, which is the limit");
    }
  }

  public static Rejection missingPosition() {
    return new Rejection(
        Reason.MISSING_POSITION, "the row has no piles; write [] for the empty position");
  }

  /** For a hole in a list, or between columns of piles. Piles are numbered from 1. */
  public static Rejection missingPile(int number) {
    return new Rejection(
        Reason.BAD_PILE, "pile " + number + " is missing; write 0 for an empty pile");
  }

  static long whole(BigDecimal number, String text) {
    if (number.signum() < 0) {
      throw negative(text);
    }
    if (number.compareTo(LARGEST) > 0) {
      throw tooLarge(text);
    }
    if (number.scale() > 0 && number.stripTrailingZeros().scale() > 0) {
      throw notWhole(text);
    }
    return number.longValue();
  }

  static Rejection notWhole(String text) {
    return new Rejection(
        Reason.BAD_PILE, "pile " + Rejection.quote(text) + " is not a whole number");
  }

  static Rejection negative(String text) {
    return new Rejection(
        Reason.NEGATIVE_PILE,
        "pile " + Rejection.quote(text) + " is negative; a pile has 0 or more stones");
  }

  static Rejection tooLarge(String text) {
    return new Rejection(
        Reason.PILE_TOO_LARGE,
        "pile " + Rejection.quote(text) + " is larger than the limit, " + Long.MAX_VALUE);
  }

  static Rejection maybeRounded(String text, int bits) {
    return ambiguous(
        text,
        Message.of(
            "is a float of 2^%s or more, so it may have been rounded; store it as an integer",
            bits));
  }

  static Rejection ambiguous(String text, Message why) {
    return new Rejection(Reason.AMBIGUOUS_NUMBER, Message.of("%s %s", Rejection.quote(text), why));
  }

  private static boolean isExact(double number, int bits) {
    return number >= 0 && number < (double) (1L << bits) && number == Math.rint(number);
  }

  private static long refuse(double number, int bits, String text) {
    if (number < 0) {
      throw negative(text);
    }
    throw Double.isFinite(number) && number == Math.rint(number)
        ? maybeRounded(text, bits)
        : notWhole(text);
  }
}
