package dev.nimsum.game.builtin;

import dev.nimsum.game.Variant;
import dev.nimsum.solve.Dice;
import dev.nimsum.solve.Explanations;
import dev.nimsum.solve.GameSpec;
import dev.nimsum.solve.MoveList;
import dev.nimsum.solve.PooledSolver;
import java.util.Arrays;
import java.util.List;

/**
 * Solves {@link Nim} in which who cannot move wins. With a bound k on the take it is the misère
 * subtraction game of 1..k, where a pile plays as a Nim pile of its size modulo k + 1.
 */
public final class MisereNim extends PooledSolver {
  public static final Variant VARIANT =
      Variant.plain(
          "misere-nim",
          "as nim, but who cannot move wins",
          Variant.ANY_PILE,
          new Nim(),
          spec -> new MisereNim(spec, Long.MAX_VALUE));

  private static final int XOR = 0;
  private static final int LARGE = 1;

  private final long most;

  MisereNim(GameSpec spec, long most) {
    super(spec);
    this.most = most;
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
  public void addWinningMoves(long[] piles, int from, int to, long value, MoveList out) {
    long[] summary = summarize(piles, from, to);
    for (int i = from; i < to && !out.truncated(); i++) {
      Bash.addTakeTo(balancing(summary, piles[i]), most, i - from, piles[i], out);
    }
  }

  /** As in Nim, except that the last large pile goes in one move, which saves one. */
  @Override
  public long plies(long[] piles) {
    if (Arrays.stream(piles).anyMatch(pile -> pile > most)) {
      return super.plies(piles);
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
