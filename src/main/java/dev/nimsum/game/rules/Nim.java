package dev.nimsum.game.rules;

import dev.nimsum.game.AdditiveGame;
import dev.nimsum.game.Dice;
import dev.nimsum.game.Explanations;
import dev.nimsum.game.MoveList;
import dev.nimsum.game.PileOptions;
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
