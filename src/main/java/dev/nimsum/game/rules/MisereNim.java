package dev.nimsum.game.rules;

import dev.nimsum.game.Dice;
import dev.nimsum.game.Explanations;
import dev.nimsum.game.MoveList;
import dev.nimsum.game.PooledGame;
import dev.nimsum.game.PositionOptions;
import dev.nimsum.game.TakeSet;
import java.util.Arrays;
import java.util.List;

/**
 * Nim in which who cannot move wins. With a bound k on the take it is the misère subtraction game
 * of 1..k, where a pile plays as a Nim pile of its size modulo k + 1.
 */
public final class MisereNim extends PooledGame {
  private static final int XOR = 0;
  private static final int LARGE = 1;

  private final long most;

  public MisereNim() {
    super("misere-nim", null);
    most = Long.MAX_VALUE;
  }

  public MisereNim(String oneToK, long most) {
    super("misere-subtraction", oneToK);
    this.most = most;
  }

  @Override
  protected void listOptions(long[] piles, int index, PositionOptions out) {
    out.leaveAny(piles[index] - most, piles[index] - 1);
  }

  @Override
  public TakeSet takeSet() {
    return params() == null ? TakeSet.NONE : TakeSet.FINITE;
  }

  @Override
  public long[] summarize(long[] piles, int from, int to) {
    long xor = 0;
    long large = 0;
    for (int i = from; i < to; i++) {
      long size = Bash.residue(piles[i], most);
      xor ^= size;
      large += size > 1 ? 1 : 0;
    }
    return new long[] {xor, large};
  }

  @Override
  public long[] merge(long[] left, long[] right) {
    return new long[] {left[XOR] ^ right[XOR], left[LARGE] + right[LARGE]};
  }

  @Override
  public long outcome(long[] summary) {
    return summary[XOR] == (summary[LARGE] > 0 ? 0 : 1) ? 0 : 1;
  }

  @Override
  protected void addWinningMoves(long[] piles, int from, int to, long value, MoveList out) {
    long[] summary = summarize(piles, from, to);
    for (int i = from; i < to && !out.truncated(); i++) {
      Bash.addTakeTo(balancing(summary, piles[i]), most, i - from, piles[i], out);
    }
  }

  @Override
  public boolean isMisere() {
    return true;
  }

  /** As in Nim, except that the last large pile goes in one move, which saves one. */
  @Override
  protected long plies(long[] piles, int maxPositions) {
    if (Arrays.stream(piles).anyMatch(pile -> pile > most)) {
      return super.plies(piles, maxPositions);
    }
    long[] summary = summarize(piles, 0, piles.length);
    if (summary[LARGE] == 0) {
      return Nim.stones(piles, 0, piles.length);
    }
    if (summary[LARGE] > 1) {
      return Nim.plies(piles) - 1;
    }
    long ones = Arrays.stream(piles).filter(pile -> pile == 1).count();
    return 1 + (ones | 1);
  }

  /** The size that one of the piles would need for the position to be lost. */
  private long balancing(long[] summary, long pile) {
    long size = Bash.residue(pile, most);
    boolean anotherIsLarge = summary[LARGE] > (size > 1 ? 1 : 0);
    return summary[XOR] ^ size ^ (anotherIsLarge ? 0 : 1);
  }

  @Override
  public List<String> explain(long[] piles) {
    long[] summary = summarize(piles, 0, piles.length);
    long[] sizes = Arrays.stream(piles).map(pile -> Bash.residue(pile, most)).toArray();
    String sizeIs = most == Long.MAX_VALUE ? "" : "Count each pile modulo " + (most + 1) + ". ";
    return List.of(
        sizeIs
            + (summary[LARGE] > 0
                ? "Some pile is larger than 1: as in Nim, an XOR of 0 loses."
                : "No pile is larger than 1: an odd number of ones, an XOR of 1, loses."),
        "XOR: " + Explanations.xor(sizes),
        Explanations.verdict(outcome(summary)));
  }

  @Override
  public void steer(long[] piles, int count, boolean losing, Dice dice) {
    if (losing) {
      int index = dice.index(count);
      long target = balancing(summarize(piles, 0, count), piles[index]);
      piles[index] = Bash.withResidue(target, piles[index], most);
    }
  }
}
