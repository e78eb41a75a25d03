package dev.nimsum.game;

import java.util.List;

/** Take any number from one pile. */
final class Nim extends AdditiveGame {
  private static final long serialVersionUID = 1;

  Nim() {
    super("nim", null);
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
  void addWinningMoves(long[] piles, int from, int to, long value, MoveList out) {
    for (int i = from; i < to && !out.truncated(); i++) {
      addMovesTo(piles[i] ^ value, i - from, piles[i], out);
    }
  }

  @Override
  void addMovesTo(long target, int index, long pile, MoveList out) {
    if (target < pile) {
      out.addTake(index, pile, target);
    }
  }

  @Override
  boolean allows(long pile, long[] parts) {
    return taken(pile, parts) > 0;
  }

  @Override
  String explainValues() {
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
  void balance(long[] piles, int count, long total, Dice dice) {
    int index = dice.index(count);
    piles[index] ^= total;
  }
}
