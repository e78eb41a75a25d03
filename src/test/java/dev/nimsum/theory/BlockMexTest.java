package dev.nimsum.theory;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nimsum.game.catalog.Rulebook;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class BlockMexTest {
  /** Moves are drawn up to a bound that varies, so that some sets have many within one block. */
  @Test
  void agreesWithAMexOfEveryPile() {
    Random random = new Random(1);
    for (int round = 0; round < 400; round++) {
      int bound = 2 << random.nextInt(12);
      int[] moves =
          random.ints(1 + random.nextInt(100), 1, bound + 1).distinct().sorted().toArray();
      int[] expected = mex(moves, random.nextInt(2000));
      int largest = expected.length - 1;
      long[] piles = random.longs(40, 0, largest + 1).toArray();
      piles[1] = largest;
      int total = 0;
      boolean fits = true;
      for (int to = 2; to <= piles.length; to++) {
        total ^= expected[(int) piles[to - 1]];
        fits &= expected[(int) piles[to - 1]] < 64;
        if (to % 10 == 2) {
          assertThat(BlockMex.evaluate(MoveSet.of(moves), largest, piles, 1, to))
              .as("moves %s, piles %s", Arrays.toString(moves), Arrays.toString(piles))
              .isEqualTo(fits ? total : -1);
        }
      }
    }
  }

  /** One pile at a time, so that two mistakes cannot cancel, and later rounds end anywhere. */
  @Test
  void agreesOnEachPileOfSetsWithUpToAHundredLongMoves() {
    Random random = new Random(2);
    for (int count = 1; count <= 100; count++) {
      int[] moves = random.ints(count, 1, 10_001).distinct().sorted().toArray();
      int[] expected = mex(moves, 10_000);
      for (int pile : random.ints(50, 0, expected.length).toArray()) {
        assertThat(BlockMex.evaluate(MoveSet.of(moves), pile, new long[] {pile}, 0, 1))
            .as("moves %s, pile %d", Arrays.toString(moves), pile)
            .isEqualTo(expected[pile]);
      }
    }
  }

  @Test
  void reachesItsLimits() {
    int[] moves = IntStream.concat(IntStream.rangeClosed(1, 30), IntStream.of(32_704)).toArray();
    int[] expected = mex(moves, 32_767);
    assertThat(BlockMex.suits(MoveSet.of(moves), 32_767)).isTrue();
    assertThat(BlockMex.suits(MoveSet.of(moves), 32_768)).isFalse();
    MoveSet many = MoveSet.of(IntStream.rangeClosed(1, 1000).toArray());
    assertThat(BlockMex.suits(many, 160)).isTrue();
    assertThat(BlockMex.suits(many, 161)).isFalse();
    assertThat(BlockMex.suits(InfiniteSet.SQUARES, 10)).isFalse();
    for (int pile : new int[] {0, 30, 32_703, 32_704, 32_767}) {
      assertThat(BlockMex.evaluate(MoveSet.of(moves), pile, new long[] {pile}, 0, 1))
          .isEqualTo(expected[pile]);
    }
  }

  @Test
  void aGameFallsBackOnItsTableWhereAValueIsTooLarge() {
    int[] moves = IntStream.concat(IntStream.rangeClosed(1, 70), IntStream.of(900)).toArray();
    int[] expected = mex(moves, 1000);
    for (int pile : new int[] {63, 64, 70, 1000}) {
      assertThat(new Rulebook().find("subtraction", "1..70,900").evaluate(new long[] {pile}))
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
