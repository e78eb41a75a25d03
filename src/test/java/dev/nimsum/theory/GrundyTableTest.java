package dev.nimsum.theory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class GrundyTableTest {
  private static int[] digits(String code) {
    return code.replace(".", "").chars().map(digit -> digit - '0').toArray();
  }

  private static GrundyTable octal(String code, int limit) {
    return new GrundyTable(TakeAndBreak.octal(digits(code)), limit);
  }

  private static int[] first(int size, GrundyTable table) {
    return IntStream.range(0, size).map(table.reaching(size - 1)::get).toArray();
  }

  private static int[] plainMex(int[] digits, boolean unequalParts, int size) {
    return plainMex(digits, unequalParts, new int[size], 1);
  }

  private static int[] plainMex(int[] digits, boolean unequalParts, int[] values, int from) {
    int[] reachedFrom = new int[1 << 14];
    for (int pile = from; pile < values.length; pile++) {
      for (int take = 0; take < digits.length && take <= pile; take++) {
        int rest = pile - take;
        if ((digits[take] & (rest == 0 ? 1 : 2)) != 0) {
          reachedFrom[values[rest]] = pile;
        }
        int last = (digits[take] & 4) == 0 ? 0 : (unequalParts ? rest - 1 : rest) / 2;
        for (int part = 1; part <= last; part++) {
          reachedFrom[values[part] ^ values[rest - part]] = pile;
        }
      }
      while (reachedFrom[values[pile]] == pile) {
        values[pile]++;
      }
    }
    return values;
  }

  private static int[] plainSubtraction(int[] set, boolean misere, int size) {
    int[] values = new int[size];
    BitSet reached = new BitSet();
    for (int pile = 0; pile < size; pile++) {
      reached.clear();
      for (int i = 0; i < set.length && set[i] <= pile; i++) {
        reached.set(values[pile - set[i]]);
      }
      values[pile] =
          misere ? (reached.isEmpty() || reached.get(0) ? 1 : 0) : reached.nextClearBit(0);
    }
    return values;
  }

  @ParameterizedTest
  @ValueSource(strings = {"0.6", "0.007", "0.127", "0.106", "0.7770077"})
  void sparseSpaceEqualsAPlainMex(String code) {
    int size = code.length() > 5 ? 5_000 : 25_001;
    assertArrayEquals(plainMex(digits(code), false, size), first(size, octal(code, size)));
  }

  /** After this made-up start rare values seem to have stopped, yet the very next pile has one. */
  @Test
  void aStageIsComputedAgainIfARareValueComesLate() {
    int from = 20_000;
    int[] values = new int[from + 3000];
    Arrays.fill(values, 1, from, 1);
    values[1] = 2;
    int[] expected = plainMex(digits("0.6"), false, values.clone(), from);
    TakeAndBreak.octal(0, 6).extend(values, from);
    assertEquals(2, expected[from]);
    assertArrayEquals(expected, values);
  }

  @Test
  void grundysGameEqualsAPlainMex() {
    assertArrayEquals(
        plainMex(new int[] {4}, true, 25_001),
        first(25_001, new GrundyTable(TakeAndBreak.grundysGame(), 25_001)));
  }

  @Test
  void everyThreeDigitCodeEqualsAPlainMex() {
    IntStream.range(0, 1024)
        .parallel()
        .mapToObj(number -> "%d.%03o".formatted(number / 512 * 4, number % 512))
        .forEach(
            code ->
                assertArrayEquals(
                    plainMex(digits(code), false, 2001), first(2001, octal(code, 2000)), code));
  }

  /** From the tables of Tomek Czajka's octal-games (github.com/tczajka/octal-games). */
  @ParameterizedTest
  @CsvSource({
    "0.77, 71, 12",
    "0.137, 52, 34",
    "0.07, 53, 34",
    "0.4, 54, 34",
    "4.0, 1, 2",
    "0.45, 498, 20",
    "0.156, 3479, 349",
    "0.127, 46578, 4",
    "0.16, 105351, 149459",
    "0.56, 326640, 144"
  })
  void provesPublishedPeriods(String code, long preperiod, long length) {
    Values values = octal(code, GrundyTable.DEFAULT_LIMIT).reaching(Long.MAX_VALUE);
    assertThat(values.period()).isEqualTo(new Period(preperiod, length));
  }

  @Test
  void aPeriodIsProvedWithExactlyTheValuesThatTheTheoremAsksFor() {
    // Kayles needs 2 * (71 + 12) + 2 values, so piles 0 to 167.
    assertThat(octal("0.77", 166).reaching(Long.MAX_VALUE).period()).isNull();
    assertThat(octal("0.77", 167).reaching(Long.MAX_VALUE).period()).isEqualTo(new Period(71, 12));
  }

  @Test
  void subtractionTablesAndTheirPeriodsEqualAPlainMex() {
    Random random = new Random(4);
    int proved = 0;
    for (int round = 0; round < 400; round++) {
      int largest = List.of(6, 30, 70, 200, 1500).get(round % 5);
      int count = 1 + random.nextInt(round % 3 == 0 ? 100 : 5);
      int[] set = random.ints(count, 1, largest + 1).distinct().sorted().toArray();
      boolean misere = round % 4 == 0;
      int[] expected = plainSubtraction(set, misere, 12_000);
      GrundyTable table = new GrundyTable(new SubtractionSieve(MoveSet.of(set), misere), 6000);
      table.reaching(random.nextInt(3000));
      Period period = table.reaching(Long.MAX_VALUE).period();
      int size = period == null ? 6001 : expected.length;
      assertArrayEquals(Arrays.copyOf(expected, size), first(size, table), Arrays.toString(set));
      if (period != null) {
        assertEquals(leastPeriod(expected), period, Arrays.toString(set));
        long huge = Long.MAX_VALUE - random.nextInt(1000);
        int same = (int) (period.preperiod() + (huge - period.preperiod()) % period.length());
        assertEquals(expected[same], table.current().get(huge));
        proved++;
      }
    }
    assertThat(proved).isBetween(200, 399);
  }

  /** The least period of the second half, and how far back it goes. */
  private static Period leastPeriod(int[] values) {
    for (int length = 1; ; length++) {
      int start = values.length - length;
      while (start > 0 && values[start - 1] == values[start - 1 + length]) {
        start--;
      }
      if (start + length <= values.length / 2) {
        return new Period(start, length);
      }
    }
  }

  @Test
  void infiniteSetsEqualAPlainMex() {
    int[] squares = IntStream.rangeClosed(1, 100).map(n -> n * n).toArray();
    int[] primes =
        IntStream.range(0, 10_000).filter(n -> BigInteger.valueOf(n).isProbablePrime(30)).toArray();
    int[] fibonacci = {
      1, 2, 3, 5, 8, 13, 21, 34, 55, 89, 144, 233, 377, 610, 987, 1597, 2584, 4181, 6765
    };
    Map<InfiniteSet, int[]> sets =
        Map.of(
            InfiniteSet.SQUARES,
            squares,
            InfiniteSet.PRIMES,
            primes,
            InfiniteSet.FIBONACCI,
            fibonacci);
    for (InfiniteSet set : InfiniteSet.values()) {
      GrundyTable table = new GrundyTable(new SubtractionSieve(set, false), 10_000);
      assertArrayEquals(plainSubtraction(sets.get(set), false, 10_000), first(10_000, table));
    }
  }

  @Test
  void theCapOnStepsStopsAtTheSamePileWhateverWasAskedBefore() {
    TakeAndBreak rules = TakeAndBreak.octal(0, 6);
    GrundyTable atOnce = new GrundyTable(rules, 100_000, 2_000_000);
    GrundyTable inSteps = new GrundyTable(rules, 100_000, 2_000_000);
    for (int pile = 1; pile < 100_000; pile += 137) {
      inSteps.reaching(pile);
    }
    assertThat(atOnce.reaching(99_999).size())
        .isEqualTo(inSteps.current().size())
        .isBetween(1000, 20_000);
    assertThat(atOnce.describeEnd(atOnce.current(), 99_999)).contains("cap on steps");
    atOnce.forget();
    assertThat(atOnce.reaching(99_999).size()).isEqualTo(inSteps.current().size());
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4, 5, 8, 9, 16, 17, 31})
  void largeTablesArePackedAndReadBackTheSame(int bits) {
    int[] plain = new Random(bits).ints(100_003).map(value -> value >>> -bits).toArray();
    Values values = Values.of(plain.clone(), null, 0);
    assertArrayEquals(plain, IntStream.range(0, plain.length).map(values::get).toArray());
    assertArrayEquals(Arrays.copyOf(plain, 200_000), values.unpack(200_000));
    assertThat(8 * values.bytes() / plain.length).isBetween((long) bits, 2L * bits - 1);

    Values periodic = Values.of(plain, new Period(7, 50_000), 0);
    assertEquals(plain[12_345], periodic.get(1_000_000_000_012_345L));
  }

  @Test
  void advisesNoLimitPastTheLargest() {
    int largest = GrundyTable.LARGEST_LIMIT;
    GrundyTable grundy = new GrundyTable(TakeAndBreak.grundysGame(), 1000);
    assertThat(grundy.advise(largest).toString()).startsWith("raise max-table");
    assertThat(grundy.advise(largest + 1).toString())
        .startsWith("no table")
        .doesNotContain("period");
    assertThat(octal("0.6", 1000).advise(largest + 1).toString())
        .startsWith("no table")
        .contains("period");
    assertThat(octal("0.6", largest).advise(largest).toString())
        .startsWith("no table goes further");
  }

  @Test
  void growsOnlyAsFarAsNeeded() {
    assertThat(octal("0.6", GrundyTable.DEFAULT_LIMIT).reaching(5000).size()).isBetween(5001, 6250);
    GrundyTable grundy = new GrundyTable(TakeAndBreak.grundysGame(), GrundyTable.DEFAULT_LIMIT);
    assertThat(grundy.reaching(GrundyTable.DEFAULT_LIMIT + 1).size()).isZero();
  }

  @Test
  void onlyLongWorkIsCostly() {
    assertThat(octal("0.77", GrundyTable.DEFAULT_LIMIT).isCostlyToReach(Long.MAX_VALUE)).isFalse();
    assertThat(octal("0.6", GrundyTable.DEFAULT_LIMIT).isCostlyToReach(1000)).isFalse();
    assertThat(octal("0.6", GrundyTable.DEFAULT_LIMIT).isCostlyToReach(1_000_000)).isTrue();
  }
}
