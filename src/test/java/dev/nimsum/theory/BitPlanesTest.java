package dev.nimsum.theory;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class BitPlanesTest {
  /** Moves are drawn up to a bound that varies, so that some sets have many within one word. */
  @Test
  void agreesWithAMexOfEveryPile() {
    Random random = new Random(1);
    for (int round = 0; round < 400; round++) {
      int bound = 2 << random.nextInt(12);
      int[] moves =
          random.ints(1 + random.nextInt(255), 1, bound + 1).distinct().sorted().toArray();
      int[] expected = mex(moves, random.nextInt(2000));
      int largest = expected.length - 1;
      long[] piles = random.longs(40, 0, largest + 1).toArray();
      piles[1] = largest;
      int total = 0;
      for (int to = 2; to <= piles.length; to++) {
        total ^= expected[(int) piles[to - 1]];
        if (to % 10 == 2) {
          assertThat(BitPlanes.evaluate(MoveSet.of(moves), largest, piles, 1, to))
              .as("moves %s, piles %s", Arrays.toString(moves), Arrays.toString(piles))
              .isEqualTo(total);
        }
      }
    }
  }

  @Test
  void reachesItsLimits() {
    int[] moves = IntStream.concat(IntStream.rangeClosed(1, 254), IntStream.of(32_704)).toArray();
    int[] expected = mex(moves, 32_767);
    assertThat(BitPlanes.suits(MoveSet.of(moves), 32_767)).isTrue();
    assertThat(BitPlanes.suits(MoveSet.of(moves), 32_768)).isFalse();
    assertThat(BitPlanes.suits(InfiniteSet.SQUARES, 10)).isFalse();
    for (int pile : new int[] {0, 254, 32_703, 32_704, 32_767}) {
      assertThat(BitPlanes.evaluate(MoveSet.of(moves), pile, new long[] {pile}, 0, 1))
          .isEqualTo(expected[pile]);
    }
  }

  private static int[] mex(int[] moves, int largest) {
    int[] values = new int[largest + 1];
    for (int pile = 0; pile <= largest; pile++) {
      BitSet reached = new BitSet();
      for (int i = 0; i < moves.length && moves[i] <= pile; i++) {
        reached.set(values[pile - moves[i]]);
      }
      values[pile] = reached.nextClearBit(0);
    }
    return values;
  }
}
