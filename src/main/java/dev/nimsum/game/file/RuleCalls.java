package dev.nimsum.game.file;

import dev.nimsum.error.Message;
import dev.nimsum.error.Reason;
import dev.nimsum.error.Refusal;
import dev.nimsum.error.Rejection;
import dev.nimsum.error.Setting;
import dev.nimsum.error.UsageException;
import dev.nimsum.game.file.Argument.OfNumbers;
import dev.nimsum.game.file.RuleRunner.Instance;
import dev.nimsum.game.file.RuleRunner.Section;
import dev.nimsum.rules.OptionSink;
import dev.nimsum.rules.Parts;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What a game asks of a rule file with one list of params. Thread-safe. */
final class RuleCalls implements Serializable {

  private final RuleFile file;
  private final String variant;
  private final long[] numbers;
  private final @Nullable String params;
  private final int maxPositions;
  private final RuleRunner runner;

  RuleCalls(RuleFile file, String variant, long[] numbers, int maxPositions) {
    this.file = file;
    this.variant = variant;
    this.numbers = numbers;
    this.maxPositions = maxPositions;
    params =
        numbers.length == 0
            ? null
            : Arrays.stream(numbers).mapToObj(Long::toString).collect(Collectors.joining(","));
    runner = new RuleRunner(file, variant, toString(), numbers, maxPositions);
  }

  RuleRunner runner() {
    return runner;
  }

  @Nullable String params() {
    return params;
  }

  long[] numbers() {
    return numbers.clone();
  }

  List<Long> literals() {
    return file.literals();
  }

  String source() {
    return file.source();
  }

  Parts parts() {
    return file.parts();
  }

  boolean hasFormula() {
    return file.hasFormula();
  }

  boolean hasLegalize() {
    return file.hasLegalize();
  }

  /** Gives the options of a part, or of a whole position. */
  void list(long[] position, OptionSink out) {
    var unused = runner.call(Section.RULES, new OfNumbers(position, out));
  }

  /** The same for positions that a formula has answered, which may have any number of moves. */
  void listWithinLimit(long[] position, OptionSink out) {
    long[] room = {maxPositions};
    list(
        position,
        !hasFormula()
            ? out
            : (option, count) -> {
              room[0] -= 1 + count / 8;
              if (room[0] < 0) {
                throw new Rejection(
                    Reason.SEARCH_LIMIT,
                    Message.of(
                        "%s has more moves than %s, too many to look through; ask for the winner alone",
                        Rejection.show(position), Setting.MAX_POSITIONS));
              }
              out.accept(option, count);
            });
  }

  /** The Grundy value of a part by the formula, or 1 for a whole position that is won. */
  long formula(long[] position) {
    long value = asValue(runner.call(Section.FORMULA, new OfNumbers(position)));
    if (value < 0) {
      throw runner.failure(
          Section.FORMULA, new OfNumbers(position), new ArithmeticException("it gives " + value));
    }
    return value;
  }

  /** The same by an instance that the caller keeps. It may be negative. */
  long formula(Instance instance, long[] position) {
    return asValue(runner.invoke(instance, Section.FORMULA, new OfNumbers(position)));
  }

  private static long asValue(@Nullable Object result) {
    return result instanceof Long grundy ? grundy : Boolean.TRUE.equals(result) ? 1 : 0;
  }

  /** A value of the formula as the user knows it. */
  String spell(long value) {
    return !parts().isWhole() ? Long.toString(value) : value == 0 ? "second" : "first";
  }

  /** The fault of a formula, for which {@code how} says where and why. */
  UsageException wrongFormula(Object how) {
    return Refusal.BAD_RULES.because(
        "%s: the formula of %s %s", source(), Rejection.quote(toString()), how);
  }

  /** For a position that a formula calls won, and all of whose moves have been looked through. */
  UsageException noWinningMove(long[] piles, int from, int to) {
    return wrongFormula(
        "is wrong at or next to %s: it calls that won, but calls no position after a move lost"
            .formatted(Rejection.show(Arrays.copyOfRange(piles, from, to))));
  }

  /** Also completes the last part. */
  long[] legalize(long[] piles) {
    int missing = Math.floorMod(-piles.length, parts().step());
    long[] whole =
        missing == 0
            ? piles
            : IntStream.range(0, piles.length + missing)
                .mapToLong(i -> piles[Math.min(i, piles.length - 1)])
                .toArray();
    if (!hasLegalize()) {
      return whole;
    }
    if (runner.call(Section.LEGALIZE, new OfNumbers(whole)) instanceof long[] legal
        && Arrays.stream(legal).allMatch(number -> number >= 0)
        && legal.length % parts().step() == 0) {
      return legal.clone();
    }
    throw runner.failure(
        Section.LEGALIZE,
        new OfNumbers(whole),
        new IllegalArgumentException("it gives null, a negative number or half a part"));
  }

  /** As {@link dev.nimsum.rules.Ruleset#answer}. */
  @Nullable String answer(long[] piles, ToLongFunction<long[]> values) {
    if (!file.hasAnswer()) {
      return null;
    }
    Argument asked = new Argument.ToAnswer(piles, parts().step(), values);
    if (runner.call(Section.ANSWER, asked) instanceof String text) {
      return text;
    }
    throw runner.failure(
        Section.ANSWER,
        asked,
        new IllegalArgumentException("it gives null; return \"\" if nothing is to be printed"));
  }

  void checkPosition(long[] piles, int from, int to) {
    if (parts().step() > 1 && (to - from) % parts().step() != 0) {
      throw new Rejection(
          Reason.WRONG_PILE_COUNT,
          "%s takes parts of %s numbers each, but got %s numbers"
              .formatted(variant, parts().step(), to - from));
    }
    if (hasLegalize()) {
      long[] given = Arrays.copyOfRange(piles, from, to);
      long[] legal = legalize(given);
      if (!Arrays.equals(given, legal)) {
        throw new Rejection(
            Reason.BAD_POSITION,
            "%s is no position of %s; its legalize makes %s of it"
                .formatted(Rejection.show(given), variant, Rejection.show(legal)));
      }
    }
  }

  @Override
  public String toString() {
    return params == null ? variant : variant + ":" + params;
  }
}
