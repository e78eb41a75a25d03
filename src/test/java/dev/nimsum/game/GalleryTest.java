package dev.nimsum.game;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nimsum.game.catalog.Rulebook;
import dev.nimsum.play.Game;
import java.math.BigInteger;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Loading a game compares its formula with its rules. These tests tie both to what is known. */
class GalleryTest {
  private static long[] numbers(String text) {
    return Stream.of(text.split(" ", -1)).mapToLong(Long::parseLong).toArray();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        // The number of prime factors, OEIS A001222.
        "divisors | 0 1 1 2 1 2 1 3 2 2 1 3 1 2 2 4",
        // The odious numbers, OEIS A000069.
        "mock-turtles | 1 2 4 7 8 11 13 14 16 19 21 22",
        // Kayles, OEIS A002186.
        "hexadecimal:7,7 | 1 2 3 1 4 3 2 1 4 2 6 4"
      })
  void singlePilesHaveThePublishedValues(String variant, String values) {
    Game game = Gallery.game(variant);
    assertThat(
            LongStream.rangeClosed(1, numbers(values).length)
                .map(pile -> game.evaluate(new long[] {pile}))
                .toArray())
        .isEqualTo(numbers(values));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {"take-range:3,7 | 3..7", "one-two-k:9 | 1,2,9", "one-two-k:10 | 1,2,10"})
  void formulasWithParamsAgreeWithTheBuiltInGame(String variant, String set) {
    Game stated = Gallery.game(variant);
    Game builtIn = new Rulebook().find("subtraction", set);
    for (long pile = 1; pile < Long.MAX_VALUE / 2; pile += 1 + pile / 20) {
      assertThat(Labels.of(stated, new long[] {pile}, 0).value())
          .isEqualTo(builtIn.evaluate(new long[] {pile}));
    }
  }

  @Test
  void aHexadecimalCodeMayLeaveThreePiles() {
    GameTree tree =
        GameTree.replacing(
            n ->
                GameTree.boundedBy(List.of(n, n, n)).stream()
                    .filter(parts -> n > 0 && parts.get(0) + parts.get(1) + parts.get(2) == n - 1)
                    .toList());
    Game game = Gallery.game("hexadecimal:15");
    for (int pile = 0; pile < 15; pile++) {
      assertThat(game.evaluate(new long[] {pile})).isEqualTo(tree.value(List.of(pile)));
    }
  }

  @Test
  void wythoffHasItsPublishedValuesAndPairs() {
    Game plain = Gallery.game("t-wythoff:1");
    // Row 3 of OEIS A004481.
    assertThat(LongStream.range(0, 9).map(b -> plain.evaluate(new long[] {3, b})).toArray())
        .isEqualTo(numbers("3 4 5 6 2 0 1 9 10"));
    // For t = 2 the pairs are floor(n sqrt 2) and 2n more (Fraenkel, 1982).
    Game wider = Gallery.game("t-wythoff:2");
    for (long n = 0; n < 30; n++) {
      long smaller = BigInteger.valueOf(2 * n * n).sqrt().longValue();
      assertThat(wider.evaluate(new long[] {smaller, smaller + 2 * n})).isZero();
    }
  }

  @Test
  void chompIsWonOnRectanglesAndLostOnTwoRowsThatDifferByOne() {
    Game chomp = Gallery.game("chomp");
    for (long n = 2; n < 12; n++) {
      assertThat(chomp.evaluate(new long[] {n, n, n, n})).isPositive();
      assertThat(chomp.evaluate(new long[] {n, n - 1})).isZero();
    }
    assertThat(Labels.of(chomp, new long[] {4, 4, 4, 4}, 9).moves().toList())
        .containsExactly("[4 1 1 1]");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "divisors | 999999999989 999999999961 | 0",
        "mock-turtles | 1000000000000000000 1000000000000000000 3 | 4",
        "euclid | 1 1000000000000000000 | 999999999999999999",
        // Neighbours in Fibonacci's sequence lie on either side of the golden ratio in turn.
        "euclid | 420196140727489673 679891637638612258 | 1",
        "euclid | 679891637638612258 1100087778366101931 | 0",
        "silver-dollar | 5 1000000005 2000000000 3000000000 | 0",
        "silver-dollar | 1 5 6 7 9 12 14 17 | 1",
        "tree | 0 1 0 3 | 0",
        "tree | 0 1 1 0 | 0",
        "tree | 0 1 0 | 1"
      })
  void formulasAnswerAtContestSizes(String variant, String piles, long value) {
    assertThat(Gallery.game(variant).evaluate(numbers(piles))).isEqualTo(value);
  }

  @Test
  void aPathOfAHundredThousandEdgesIsATree() {
    assertThat(Gallery.game("tree").evaluate(LongStream.range(0, 100_000).toArray())).isOne();
  }
}
