package dev.nimsum.game.file;

import dev.nimsum.error.Rejection;
import dev.nimsum.error.UsageException;
import dev.nimsum.game.Dice;
import dev.nimsum.game.Explanations;
import dev.nimsum.game.Game;
import dev.nimsum.game.Move;
import dev.nimsum.game.MoveList;
import dev.nimsum.game.PositionForm;
import dev.nimsum.game.PositionOptions;
import dev.nimsum.game.Runaway;
import dev.nimsum.game.Sampler;
import dev.nimsum.game.Scrutiny;
import dev.nimsum.game.SumKind;
import dev.nimsum.game.search.Search;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.IntToLongFunction;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The game of a rule file whose parts have several numbers, or whose whole position is one part.
 */
final class RuleGame extends Game implements Sampler {
  private static final int MOST_REDRAWN = 512;

  private final RuleCalls calls;
  private final int width;
  private final @Nullable FormulaCheck check;

  RuleGame(RuleCalls calls) {
    super(
        calls.variant(),
        calls.params(),
        calls.width() == Search.WHOLE && calls.hasFormula() ? SumKind.ALONE : SumKind.XOR,
        PositionForm.TUPLE);
    this.calls = calls;
    width = calls.width();
    check = calls.hasFormula() ? new FormulaCheck(calls, false) : null;
  }

  @Override
  protected int places(long[] piles) {
    return parts(piles.length);
  }

  private int parts(int numbers) {
    return width == Search.WHOLE ? 1 : numbers / width;
  }

  private long[] part(long[] piles, int from, int to, int index) {
    return width == Search.WHOLE
        ? Arrays.copyOfRange(piles, from, to)
        : Arrays.copyOfRange(piles, from + index * width, from + (index + 1) * width);
  }

  /**
   * The piles, with the first {@code count} of some numbers in the place of {@code length} of them.
   */
  static long[] replaced(
      long[] piles, int from, int to, int at, int length, long[] numbers, int count) {
    long[] after = Arrays.copyOfRange(piles, from, to - length + count);
    System.arraycopy(numbers, 0, after, at - from, count);
    System.arraycopy(piles, at + length, after, at - from + count, to - at - length);
    return after;
  }

  /** Dropping either of two equal neighbours gives one position, which is one move as written. */
  static boolean repeatsEarlierMove(long[] piles, int from, int at, int width, int count) {
    return count == 0 && at > from && Arrays.equals(piles, at - width, at, piles, at, at + width);
  }

  private long[] after(long[] piles, int from, int to, int index, long[] option, int count) {
    return width == Search.WHOLE
        ? Arrays.copyOf(option, count)
        : replaced(piles, from, to, from + index * width, width, option, count);
  }

  @Override
  protected void listOptions(long[] piles, int index, PositionOptions out) {
    calls.listWithinLimit(
        part(piles, 0, piles.length, index),
        (option, count) -> {
          if (!repeatsEarlierMove(piles, 0, index * width, width, count)) {
            out.add(Move.to(after(piles, 0, piles.length, index, option, count)));
          }
        });
  }

  /** Sorts the parts, of which nearly all are in order already. */
  @Override
  protected int normalize(long[] piles, int count) {
    for (int next = width; width != Search.WHOLE && next < count; next += width) {
      for (int at = next;
          at > 0 && Arrays.compare(piles, at - width, at, piles, at, at + width) > 0;
          at -= width) {
        for (int i = at; i < at + width; i++) {
          long number = piles[i];
          piles[i] = piles[i - width];
          piles[i - width] = number;
        }
      }
    }
    return count;
  }

  @Override
  public long evaluate(long[] piles, int from, int to) {
    calls.checkPosition(piles, from, to);
    return valueOfParts(piles, from, to);
  }

  private long valueOfParts(long[] piles, int from, int to) {
    long total = 0;
    for (int index = 0; index < parts(to - from); index++) {
      total ^= value(part(piles, from, to, index));
    }
    return total;
  }

  private long value(long[] part) {
    if (calls.hasFormula()) {
      return calls.formula(part);
    }
    return Search.ofThisThread(
            this,
            Search.Question.GRUNDY,
            question ->
                new Search.Task(
                    toString(), calls::list, width, question, false, calls.maxPositions()))
        .value(part, 0, part.length);
  }

  @Override
  protected void addWinningMoves(long[] piles, int from, int to, long value, MoveList out) {
    boolean isFound = false;
    for (int i = 0; i < parts(to - from) && !out.truncated(); i++) {
      int index = i;
      long[] part = part(piles, from, to, index);
      long target = value(part) ^ value;
      Set<Move> winning = new TreeSet<>();
      calls.listWithinLimit(
          part,
          (option, count) -> {
            if (valueOfParts(option, 0, count) == target
                && !repeatsEarlierMove(piles, from, from + index * width, width, count)) {
              winning.add(Move.to(after(piles, from, to, index, option, count)));
            }
          });
      winning.forEach(move -> out.add(move, -1));
      isFound |= !winning.isEmpty();
    }
    if (!isFound && usesFormula()) {
      throw calls.noWinningMove(piles, from, to);
    }
  }

  /** What the rules lead to need not be valid as a row. */
  @Override
  protected boolean wins(long[] piles, Move move) {
    long[] after = play(piles, move);
    return valueOfParts(after, 0, after.length) == 0;
  }

  /** Its moves are all written as positions. */
  @Override
  protected boolean isLegal(long[] piles, Move move) {
    return false;
  }

  @Override
  protected boolean writesPositions() {
    return true;
  }

  @Override
  protected long countMoves(long[] piles, int from, int to, int maxPositions) {
    return countDistinctMoves(piles, from, to, maxPositions);
  }

  @Override
  public boolean takesAnyList() {
    return !calls.hasLegalize();
  }

  @Override
  public int pileStep() {
    return Math.max(1, width);
  }

  @Override
  public long[] legalize(long[] piles) {
    return calls.legalize(piles);
  }

  @Override
  protected void checkPosition(long[] piles) {
    calls.checkPosition(piles, 0, piles.length);
  }

  @Override
  public boolean checkFormula(long[] piles, int from, int to, Scrutiny scrutiny) {
    return check != null && check.checkRow(piles, from, to, scrutiny);
  }

  @Override
  public boolean usesFormula() {
    return calls.hasFormula();
  }

  @Override
  public List<String> explain(long[] piles) {
    long value = evaluate(piles);
    if (width == Search.WHOLE) {
      return List.of(
          usesFormula()
              ? "The formula of the rule file names the winner."
              : "A search gives each position the least value that none of its moves leads to; this one has "
                  + value
                  + ".",
          Explanations.verdict(value));
    }
    long[] values =
        IntStream.range(0, places(piles))
            .mapToLong(i -> value(part(piles, 0, piles.length, i)))
            .toArray();
    return List.of(
        usesFormula()
            ? "The value g of a part comes from the formula of its rule file."
            : "The value g of a part is the least that none of its moves leads to.",
        "Values: "
            + Explanations.list(
                values.length,
                ", ",
                i -> "g" + Rejection.show(part(piles, 0, piles.length, i)) + " = " + values[i]),
        "XOR: " + Explanations.xor(values),
        Explanations.verdictOfXor(value));
  }

  @Override
  public long usualLargestPile() {
    return usesFormula() ? Sampler.super.usualLargestPile() : LARGEST_SEARCHED;
  }

  @Override
  public int usualMostPiles() {
    return width == Search.WHOLE ? MOST_SEARCHED : 3 * width;
  }

  @Override
  public void steer(long[] piles, int count, boolean losing, Dice dice) {
    if (losing && width != Search.WHOLE && count >= width) {
      balance(piles, count, width, this::tryValue, dice);
    }
  }

  /** A part that has not been through {@code legalize} may be one that the rules fail on. */
  private long tryValue(long[] part) {
    try {
      return value(part);
    } catch (Runaway runaway) {
      throw runaway;
    } catch (UsageException failure) {
      return 0;
    }
  }

  /**
   * Changes one number after another, and keeps each change that brings the XOR no further from 0.
   * A new number suits a game with few values, and a flipped bit one whose values follow the bits.
   */
  static void balance(long[] piles, int count, int width, ToLongFunction<long[]> value, Dice dice) {
    IntToLongFunction valueAt =
        at ->
            value.applyAsLong(Arrays.copyOfRange(piles, at - at % width, at - at % width + width));
    long total =
        IntStream.range(0, count / width)
            .mapToLong(part -> valueAt.applyAsLong(part * width))
            .reduce(0, (a, b) -> a ^ b);
    for (int tries = 0; total != 0 && tries < MOST_REDRAWN; tries++) {
      int at = dice.index(count / width * width);
      long old = piles[at];
      long drawn =
          tries % 2 == 0 ? dice.pile() : old ^ (Long.highestOneBit(total) >> dice.index(2));
      if (dice.allows(drawn)) {
        long rest = total ^ valueAt.applyAsLong(at);
        piles[at] = drawn;
        long changed = rest ^ valueAt.applyAsLong(at);
        piles[at] = Long.highestOneBit(changed) <= Long.highestOneBit(total) ? drawn : old;
        total = piles[at] == drawn ? changed : total;
      }
    }
  }
}
