package dev.nimsum.sample.require;

import dev.nimsum.error.Message;
import dev.nimsum.error.Rejection;
import dev.nimsum.error.Setting;
import dev.nimsum.sample.require.Term.Place;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One promise about each case.
 *
 * @param text as the user wrote it, which may be a chain of which this is one link
 * @param right the same as {@code left}, unless it compares
 */
public record Requirement(String text, Kind kind, Operand left, Operand right)
    implements Serializable {
  enum Kind {
    SORTED,
    DISTINCT,
    LESS,
    AT_MOST,
    UNEQUAL;

    boolean orders() {
      return this == LESS || this == AT_MOST;
    }

    boolean holds(long left, long right) {
      return switch (this) {
        case LESS -> left < right;
        case SORTED, AT_MOST -> left <= right;
        case DISTINCT, UNEQUAL -> left != right;
      };
    }
  }

  Stream<Operand> operands() {
    return Stream.of(left, right);
  }

  boolean concernsPiles() {
    return operands().anyMatch(operand -> Term.source(operand.term()) instanceof Place);
  }

  /** Two places are compared within each part; any other lists, each number with each. */
  boolean isWithinParts() {
    return left.term() instanceof Place one
        && right.term() instanceof Place other
        && !one.equals(other);
  }

  /** Which numbers of a case break it; null if none do. */
  public @Nullable Message breach(long[] piles, Map<String, long[]> columns) {
    long[] pair = offenders(piles, columns);
    if (pair == null) {
      return null;
    }
    String fact =
        switch (kind) {
          case SORTED -> left.name() + " has " + pair[0] + " before " + pair[1];
          case DISTINCT -> left.name() + " has " + pair[0] + " twice";
          default ->
              String.join(
                  " and ", Stream.concat(fact(left, pair[0]), fact(right, pair[1])).toList());
        };
    return Message.of("%s, which breaks %s %s", fact, Setting.REQUIRE, Rejection.quote(text));
  }

  private static Stream<String> fact(Operand operand, long number) {
    return operand.term() instanceof Term.Literal
        ? Stream.empty()
        : Stream.of(operand.name() + " is " + number);
  }

  boolean holds(long[] piles, Map<String, long[]> columns) {
    return offenders(piles, columns) == null;
  }

  private long @Nullable [] offenders(long[] piles, Map<String, long[]> columns) {
    long[] one = left.term().in(piles, columns);
    long[] other = right.term().in(piles, columns);
    if (isWithinParts()) {
      return sideBySide(one, other, 0);
    }
    if (one.length == 0 || other.length == 0) {
      return null;
    }
    return switch (kind) {
      case SORTED -> sideBySide(one, one, 1);
      case DISTINCT -> {
        long[] ascending = ascending(one);
        yield sideBySide(ascending, ascending, 1);
      }
      case UNEQUAL -> one.length < other.length ? shared(other, one) : shared(one, other);
      case LESS, AT_MOST -> {
        long largest = Arrays.stream(one).max().orElseThrow();
        long least = Arrays.stream(other).min().orElseThrow();
        yield kind.holds(largest, least) ? null : new long[] {largest, least};
      }
    };
  }

  private long @Nullable [] sideBySide(long[] one, long[] other, int shift) {
    for (int i = shift; i < other.length; i++) {
      if (!kind.holds(one[i - shift], other[i])) {
        return new long[] {one[i - shift], other[i]};
      }
    }
    return null;
  }

  private static long @Nullable [] shared(long[] many, long[] few) {
    long[] ascending = ascending(few);
    for (long number : many) {
      if (Arrays.binarySearch(ascending, number) >= 0) {
        return new long[] {number, number};
      }
    }
    return null;
  }

  static long[] ascending(long[] numbers) {
    long[] copy = numbers.clone();
    Arrays.sort(copy);
    return copy;
  }
}
