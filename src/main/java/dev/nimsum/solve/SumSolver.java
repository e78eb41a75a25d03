package dev.nimsum.solve;

import dev.nimsum.error.Rejection;
import dev.nimsum.error.UsageException;
import dev.nimsum.rules.Move;
import dev.nimsum.rules.PartRules;
import dev.nimsum.rules.Parts;
import dev.nimsum.rules.Runaway;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Solves {@link PartRules} in normal play: a position's value is the XOR of its parts' values. */
public abstract class SumSolver extends GameSolver {
  private static final int MOST_CHANGES = 512;

  private final Parts parts;

  protected SumSolver(GameSpec spec) {
    this(spec, SumKind.XOR);
  }

  protected SumSolver(GameSpec spec, SumKind sumKind) {
    super(spec, sumKind);
    parts = spec.rules().form().parts();
  }

  /**
   * The value of one part.
   *
   * @throws dev.nimsum.error.Rejection if it is past a limit
   */
  protected abstract long partValue(long[] numbers, int from, int to);

  /** One sentence on where the values of parts come from. */
  protected String explainValues() {
    return "The value g of a %s is the least that none of its moves leads to.".formatted(noun());
  }

  protected final PartRules rules() {
    return (PartRules) spec().rules();
  }

  protected final Parts parts() {
    return parts;
  }

  protected final String noun() {
    return parts.areNumbers() ? "pile" : "part";
  }

  @Override
  public long value(long[] piles, int from, int to) {
    int length = parts.lengthIn(to - from);
    long total = 0;
    for (int left = parts.countIn(to - from), at = from; left > 0; left--, at += length) {
      total ^= partValue(piles, at, at + length);
    }
    return total;
  }

  /** Tries every option of a part, and values only what it leaves of that part. */
  @Override
  public void addWinningMoves(long[] piles, int from, int to, long value, MoveList out) {
    long[] position = Arrays.copyOfRange(piles, from, to);
    for (int index = 0; index < parts.countIn(position.length) && !out.truncated(); index++) {
      long target = value(parts.get(position, index)) ^ value;
      Set<Move> winning = new TreeSet<>();
      rules()
          .listMoves(
              position,
              index,
              (option, count) -> value(option, 0, count) == target,
              (move, option) -> winning.add(move));
      winning.forEach(move -> out.add(move, rules().style().takeOf(position, move)));
    }
  }

  @Override
  public List<String> explain(long[] piles) {
    long[] values =
        IntStream.range(0, parts.countIn(piles.length))
            .mapToLong(index -> value(parts.get(piles, index)))
            .toArray();
    if (values.length == 0) {
      return List.of("There is no " + noun() + " and so no move: the player to move loses.");
    }
    IntFunction<String> part =
        i -> parts.areNumbers() ? "(" + piles[i] + ")" : Rejection.show(parts.get(piles, i));
    return List.of(
        explainValues(),
        "Values: "
            + Explanations.list(values.length, ", ", i -> "g" + part.apply(i) + " = " + values[i]),
        "XOR: " + Explanations.xor(values),
        Explanations.verdictOfXor(value(piles)));
  }

  @Override
  public int usualMostPiles() {
    if (parts.isWhole()) {
      return MOST_SEARCHED;
    }
    return parts.areNumbers() ? super.usualMostPiles() : 3 * parts.step();
  }

  /**
   * Changes one number after another, and keeps each change that brings the XOR no further from 0.
   * A new number suits a game with few values, and a flipped bit one whose values follow the bits.
   */
  @Override
  public void steer(long[] piles, int count, boolean losing, Dice dice) {
    int width = parts.step();
    long total = 0;
    for (int at = 0; losing && !parts.isWhole() && at + width <= count; at += width) {
      total ^= tryValue(piles, at);
    }
    for (int tries = 0; total != 0 && tries < MOST_CHANGES; tries++) {
      int at = dice.index(count / width * width);
      long old = piles[at];
      long drawn =
          tries % 2 == 0 ? dice.pile() : old ^ (Long.highestOneBit(total) >> dice.index(2));
      if (dice.allows(drawn)) {
        long rest = total ^ tryValue(piles, at - at % width);
        piles[at] = drawn;
        long changed = rest ^ tryValue(piles, at - at % width);
        piles[at] = Long.highestOneBit(changed) <= Long.highestOneBit(total) ? drawn : old;
        total = piles[at] == drawn ? changed : total;
      }
    }
  }

  /** A part that has not been through {@code legalize} may be one that the rules fail on. */
  private long tryValue(long[] piles, int at) {
    try {
      return partValue(piles, at, at + parts.step());
    } catch (Runaway runaway) {
      throw runaway;
    } catch (UsageException failure) {
      return 0;
    }
  }
}
