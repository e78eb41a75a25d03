package dev.nimsum.game.rules;

import dev.nimsum.game.Dice;
import dev.nimsum.game.Explanations;
import dev.nimsum.game.Game;
import dev.nimsum.game.Move;
import dev.nimsum.game.MoveList;
import dev.nimsum.game.PositionForm;
import dev.nimsum.game.PositionOptions;
import dev.nimsum.game.Sampler;
import dev.nimsum.game.SumKind;
import java.util.List;
import java.util.stream.IntStream;

/** Move stones from a step to the one below. It is Nim on the steps at an odd height. */
public final class Staircase extends Game implements Sampler {
  /** The index of the lowest step: 1 if the ground is listed as a pile. */
  private final int lowest;

  public Staircase(boolean groundListed) {
    super("staircase", groundListed ? "ground" : null, SumKind.STAIRCASE, PositionForm.STEPS);
    lowest = groundListed ? 1 : 0;
  }

  @Override
  protected void listOptions(long[] piles, int index, PositionOptions out) {
    if (index >= lowest) {
      out.leaveAny(0, piles[index] - 1);
    }
  }

  @Override
  public long evaluate(long[] piles, int from, int to) {
    long total = 0;
    for (int i = from + lowest; i < to; i += 2) {
      total ^= piles[i];
    }
    return total;
  }

  @Override
  protected void addWinningMoves(long[] piles, int from, int to, long value, MoveList out) {
    for (int i = from + lowest; i < to && !out.truncated(); i += 2) {
      long gain = (piles[i] ^ value) - piles[i];
      if (gain < 0) {
        out.addShift(i - from, piles[i] + gain);
      } else if (i + 1 < to && gain <= piles[i + 1]) {
        out.addShift(i + 1 - from, piles[i + 1] - gain);
      }
    }
  }

  @Override
  protected long takeOf(long[] piles, Move move) {
    return -1;
  }

  /** A step may grow past 2^63-1. It is then right as an unsigned number, and so is the XOR. */
  @Override
  public long[] play(long[] piles, Move move) {
    long[] after = super.play(piles, move);
    if (move.index() > 0) {
      after[move.index() - 1] += move.takeFrom(piles[move.index()]);
    }
    return after;
  }

  @Override
  public String describe(long[] piles, Move move) {
    return "move %s from pile %s one step down"
        .formatted(move.takeFrom(piles[move.index()]), move.index() + 1);
  }

  @Override
  public List<String> explain(long[] piles) {
    long[] counted =
        IntStream.range(0, piles.length)
            .filter(i -> i % 2 == lowest)
            .mapToLong(i -> piles[i])
            .toArray();
    return List.of(
        "Only piles "
            + (lowest == 0 ? "1, 3, 5" : "2, 4, 6")
            + "... count: stones that are moved onto one of them can be moved on at once.",
        "XOR: " + Explanations.xor(counted),
        Explanations.verdictOfXor(evaluate(piles)));
  }

  @Override
  public void steer(long[] piles, int count, boolean losing, Dice dice) {
    if (losing && count > lowest) {
      piles[lowest + 2 * dice.index((count - lowest + 1) / 2)] ^= evaluate(piles, 0, count);
    }
  }
}
