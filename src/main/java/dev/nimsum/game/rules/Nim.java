package dev.nimsum.game.rules;

import dev.nimsum.game.AdditiveGame;
import dev.nimsum.game.Counts;
import dev.nimsum.game.Dice;
import dev.nimsum.game.Explanations;
import dev.nimsum.game.MoveList;
import dev.nimsum.game.PileOptions;
import java.util.Arrays;
import java.util.List;

/** Take any number from one pile. */
public final class Nim extends AdditiveGame {
  public Nim() {
    super("nim", null);
  }

  @Override
  protected void listOptions(long pile, PileOptions out) {
    out.leaveAny(0, pile - 1);
  }

  @Override
  public long value(long pile) {
    return pile;
  }

  // This and the next method repeat their parents' so that the hottest loops make no virtual call.
  @Override
  public long evaluate(long[] piles, int from, int to) {
    long total = 0;
    for (int i = from; i < to; i++) {
      total ^= piles[i];
    }
    return total;
  }

  @Override
  protected void addWinningMoves(long[] piles, int from, int to, long value, MoveList out) {
    for (int i = from; i < to && !out.truncated(); i++) {
      if ((piles[i] ^ value) < piles[i]) {
        out.addTake(i - from, piles[i], piles[i] ^ value);
      }
    }
  }

  /** One for each pile that has the top bit of the XOR, with no branch to mispredict. */
  @Override
  protected long countWinningMoves(long[] piles, int from, int to, long value, MoveList counter) {
    int topBit = 63 - Long.numberOfLeadingZeros(value);
    long count = 0;
    for (int i = from; i < to; i++) {
      count += piles[i] >>> topBit & 1;
    }
    return count;
  }

  @Override
  protected long countMoves(long[] piles, int from, int to, int maxPositions) {
    return stones(piles, from, to);
  }

  static long stones(long[] piles, int from, int to) {
    long total = 0;
    for (int i = from; i < to; i++) {
      total = Counts.add(total, piles[i]);
    }
    return total;
  }

  @Override
  protected long plies(long[] piles, int maxPositions) {
    return plies(piles);
  }

  /**
   * The loser can take one stone so that the winner must take just one too. So a lost position
   * lasts as many moves as it has stones, and the winner starts by taking the most that wins.
   */
  static long plies(long[] piles) {
    long value = Arrays.stream(piles).reduce(0, (a, b) -> a ^ b);
    long[] after = piles.clone();
    int best = 0;
    for (int i = 0; i < piles.length; i++) {
      best = piles[i] - (piles[i] ^ value) > piles[best] - (piles[best] ^ value) ? i : best;
    }
    if (value != 0) {
      after[best] ^= value;
    }
    return Counts.add(stones(after, 0, after.length), value == 0 ? 0 : 1);
  }

  @Override
  protected String explainValues() {
    return "The value of a pile is its size.";
  }

  @Override
  public List<String> explain(long[] piles) {
    return List.of(
        explainValues(),
        "XOR: " + Explanations.xor(piles),
        Explanations.verdictOfXor(evaluate(piles)));
  }

  @Override
  protected void balance(long[] piles, int count, long total, Dice dice) {
    piles[dice.index(count)] ^= total;
  }
}
