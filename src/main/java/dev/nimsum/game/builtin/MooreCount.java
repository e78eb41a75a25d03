package dev.nimsum.game.builtin;

import dev.nimsum.error.Reason;
import dev.nimsum.error.Rejection;
import dev.nimsum.rules.Counts;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Counts the winning moves of {@link Moore} from the highest bit down. All that matters of the
 * higher bits is which piles they have made smaller, since those may have any lower bits.
 */
final class MooreCount {
  private static final int MOST_STEPS = 1 << 20;

  private record State(int bit, BitSet freed) {}

  private final long[] piles;
  private final long most;
  private final Map<State, Long> known = new HashMap<>();
  private long steps;

  MooreCount(long[] piles, long most) {
    this.piles = piles;
    this.most = most;
  }

  /** The ways to make this bit and the lower ones those of a lost position. */
  long from(int bit, BitSet freed) {
    steps += 1 + piles.length / Long.SIZE;
    if (steps > MOST_STEPS) {
      throw new Rejection(
          Reason.SEARCH_LIMIT,
          "the winning moves of so many piles cannot be counted; leave winning_count out");
    }
    Long count = bit < 0 ? Long.valueOf(1) : known.get(new State(bit, freed));
    if (count == null) {
      count = count(bit, freed);
      known.put(new State(bit, freed), count);
    }
    return count;
  }

  private long count(int bit, BitSet freed) {
    int[] held =
        IntStream.range(0, piles.length)
            .filter(i -> !freed.get(i) && (piles[i] >>> bit & 1) == 1)
            .toArray();
    int free = freed.cardinality();
    long[] total = {0};
    for (int cleared = 0; cleared <= Math.min(held.length, most - free); cleared++) {
      long over = Bash.residue(held.length - cleared, most);
      if (over == 0 || most - over < free) {
        long settings = choices(free, over == 0 ? 0 : (int) (most - over + 1));
        int[] chosen = new int[cleared];
        MooreSolver.forEachChoice(
            chosen,
            held.length,
            () -> {
              BitSet more = (BitSet) freed.clone();
              Arrays.stream(chosen).forEach(rank -> more.set(held[rank]));
              total[0] = Counts.add(total[0], Counts.multiply(settings, from(bit - 1, more)));
              return true;
            });
      }
    }
    return total[0];
  }

  private static long choices(int all, int taken) {
    BigInteger ways = BigInteger.ONE;
    for (int i = 0; i < Math.min(taken, all - taken) && ways.bitLength() < Long.SIZE; i++) {
      ways = ways.multiply(BigInteger.valueOf(all - i)).divide(BigInteger.valueOf(i + 1));
    }
    return Counts.add(ways.bitLength() < Long.SIZE ? ways.longValue() : -1, 0);
  }
}
