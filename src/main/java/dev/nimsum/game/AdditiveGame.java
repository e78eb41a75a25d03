package dev.nimsum.game;

import dev.nimsum.error.Reason;
import dev.nimsum.error.Rejection;
import dev.nimsum.game.search.Rules;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** A game in which a move changes one pile, so that a position's value is the XOR of its piles'. */
public abstract class AdditiveGame extends Game implements Sampler {
  private static final int MOST_REDRAWN = 2048;

  protected AdditiveGame(String variant, @Nullable String params) {
    this(variant, params, PositionForm.PILES);
  }

  protected AdditiveGame(String variant, @Nullable String params, PositionForm form) {
    super(variant, params, SumKind.XOR, form);
  }

  /** The rules: gives all that one move can make of a pile. An empty pile is not asked about. */
  protected abstract void listOptions(long pile, PileOptions out);

  @Override
  protected void listOptions(long[] piles, int index, PositionOptions out) {
    if (!isEmpty(piles[index])) {
      listOptions(piles[index], out);
    }
  }

  @Override
  protected final void listPositions(long[] piles, Rules.Sink out) {
    for (int i = 0; i < piles.length; i++) {
      int index = i;
      if (!isEmpty(piles[i]) && (i == 0 || piles[i] != piles[i - 1])) {
        listOptions(
            piles[i],
            parts -> {
              long[] after = Arrays.copyOf(piles, piles.length + parts.length);
              after[index] = piles[piles.length - 1];
              System.arraycopy(parts, 0, after, piles.length - 1, parts.length);
              out.accept(after, after.length - 1);
            });
      }
    }
  }

  /** A token on node 0 is not an empty pile. */
  private boolean isEmpty(long pile) {
    return pile == 0 && form().ignoresPadding();
  }

  /**
   * The Grundy value of one pile.
   *
   * @throws Rejection if the pile is past a limit
   */
  public abstract long value(long pile);

  /** One sentence on where the values of piles come from. */
  protected abstract String explainValues();

  @Override
  public long evaluate(long[] piles, int from, int to) {
    long total = 0;
    for (int i = from; i < to; i++) {
      total ^= value(piles[i]);
    }
    return total;
  }

  @Override
  protected void addWinningMoves(long[] piles, int from, int to, long value, MoveList out) {
    for (int i = from; i < to && !out.truncated(); i++) {
      addMovesTo(value(piles[i]) ^ value, i - from, piles[i], out);
    }
  }

  protected final long valueOfParts(long[] parts, int count) {
    long total = 0;
    for (int i = 0; i < count; i++) {
      total ^= value(parts[i]);
    }
    return total;
  }

  /** Adds, in order, the moves that give a pile the target value. This tries every option. */
  protected void addMovesTo(long target, int index, long pile, MoveList out) {
    if (isEmpty(pile)) {
      return;
    }
    Set<Move> winning = new TreeSet<>();
    listOptions(
        pile,
        parts -> {
          if (valueOfParts(parts, parts.length) == target) {
            winning.add(Move.replacing(index, parts));
          }
        });
    winning.forEach(move -> out.add(move, takesStones() ? move.takeFrom(pile) : -1));
  }

  @Override
  public List<String> explain(long[] piles) {
    long[] values = Arrays.stream(piles).map(this::value).toArray();
    if (piles.length == 0) {
      return List.of("There is no pile and so no move: the player to move loses.");
    }
    return List.of(
        explainValues(),
        "Values: "
            + Explanations.list(piles.length, ", ", i -> "g(" + piles[i] + ") = " + values[i]),
        "XOR: " + Explanations.xor(values),
        Explanations.verdictOfXor(evaluate(piles)));
  }

  @Override
  public final void steer(long[] piles, int count, boolean losing, Dice dice) {
    if (losing) {
      balance(piles, count, evaluate(piles, 0, count), dice);
    }
  }

  /**
   * Tries to turn an XOR of {@code total} into 0. Tables have few different values, so redrawing
   * one pile after another soon does. A game with a formula inverts that instead.
   */
  protected void balance(long[] piles, int count, long total, Dice dice) {
    long rest = total;
    for (int redrawn = 0; rest != 0 && redrawn < MOST_REDRAWN; redrawn++) {
      int index = dice.index(count);
      rest ^= value(piles[index]);
      piles[index] = dice.pile();
      rest ^= value(piles[index]);
    }
  }

  protected final void checkSize(long pile, long largest) {
    if (pile > largest) {
      throw new Rejection(
          Reason.PILE_TOO_LARGE,
          "pile %s is too large for %s; the largest is %s".formatted(pile, variant(), largest));
    }
  }
}
