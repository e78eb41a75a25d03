package dev.nimsum.solve;

import static java.util.stream.Collectors.joining;

import java.util.Arrays;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** The phrases that explanations share. They stay short for a position of any length. */
public final class Explanations {
  private static final int LONGEST_LIST = 32;

  private Explanations() {}

  public static String list(int count, String separator, IntFunction<String> item) {
    String shown =
        IntStream.range(0, Math.min(count, LONGEST_LIST))
            .mapToObj(item)
            .collect(joining(separator));
    return count <= LONGEST_LIST
        ? shown
        : shown + separator + "... (" + (count - LONGEST_LIST) + " more)";
  }

  /** Such as "3 xor 5 = 6". */
  public static String xor(long[] values) {
    long total = Arrays.stream(values).reduce(0, (a, b) -> a ^ b);
    return values.length < 2
        ? Long.toString(total)
        : list(values.length, " xor ", i -> Long.toString(values[i])) + " = " + total;
  }

  public static String verdictOfXor(long value) {
    return value == 0
        ? "The XOR is 0 and every move changes it, so the player to move loses."
        : "The XOR is not 0, so the player to move wins by making it 0.";
  }

  public static String verdict(long value) {
    return "So the player to move " + (value == 0 ? "loses." : "wins.");
  }

  public static String count(long count, String noun) {
    return count + " " + noun + (count == 1 ? "" : "s");
  }
}
