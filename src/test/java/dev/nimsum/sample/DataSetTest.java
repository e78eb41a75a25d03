package dev.nimsum.sample;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nimsum.error.Setting;
import dev.nimsum.error.UsageException;
import dev.nimsum.game.catalog.Rulebook;
import dev.nimsum.play.Game;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DataSetTest {
  private static final String HUGE = "1..1000000000000000000";

  private record Made(List<Long> piles, boolean losing) {
    List<Long> sortedNonEmpty() {
      return piles.stream().filter(pile -> pile > 0).sorted().toList();
    }
  }

  /** The flags are any of the words exhaustive, half, edge, thorough, near and distinct. */
  static DataSet plan(
      Rulebook rulebook, String variant, int rows, SampleRequest.Shape shape, String flags) {
    SampleRequest request =
        new SampleRequest(
            List.of(variant),
            rows,
            7,
            shape,
            flags.contains("exhaustive"),
            flags.contains("half") ? 0.5 : null,
            new SampleRequest.Style(
                flags.contains("edge"), flags.contains("thorough"), flags.contains("near")),
            flags.contains("distinct"),
            null);
    return DataSet.plan(request, rulebook, DataSetTest::findRepeats);
  }

  private static List<Made> make(
      String variant, int rows, String piles, String size, String flags) {
    var shape =
        new SampleRequest.Shape(
            Range.parse(Setting.PILES, piles, 1000),
            Range.parse(Setting.SIZE, size, Long.MAX_VALUE));
    DataSet dataSet = plan(new Rulebook(), variant, rows, shape, flags);
    DataSet.Row row = dataSet.new Row();
    List<Made> made = new ArrayList<>();
    for (long id = 0; id < dataSet.rows(); id++) {
      row.moveTo(id);
      long[] position = Arrays.copyOf(row.piles(), row.count());
      made.add(
          new Made(Arrays.stream(position).boxed().toList(), row.game().evaluate(position) == 0));
    }
    return made;
  }

  static List<long[]> findRepeats(Repeats round) {
    List<List<long[]>> slices = IntStream.range(0, round.parts()).mapToObj(round::slice).toList();
    return IntStream.range(0, round.parts())
        .mapToObj(
            bucket -> Repeats.inBucket(slices.stream().map(slice -> slice.get(bucket)).toList()))
        .toList();
  }

  private static long count(List<Made> rows, Predicate<Made> test) {
    return rows.stream().filter(test).count();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "nim",
        "staircase",
        "staircase:ground",
        "subtraction:2,5",
        "bash:999999999999",
        "split",
        "pointing",
        "pointing:pointer",
        "misere-nim",
        "misere-subtraction:1..999999999999",
        "misere-subtraction:3,7",
        "kayles",
        "lasker",
        "moore:2",
        "moore:5",
        "greedy",
        "wythoff",
        "fibonacci",
        "grundy",
        "subtraction:squares",
        "thirds"
      })
  void constructsAnExactShareOfDistinctLosingPositions(String variant) {
    String size = variant.matches("grundy|.*squares|thirds") ? "1..5000" : HUGE;
    Range range = Range.parse(Setting.SIZE, size, Long.MAX_VALUE);
    for (String flags : List.of("half distinct", "half edge")) {
      List<Made> rows = make(variant, 1000, "1..9", size, flags);
      assertThat(rows).hasSize(1000);
      assertThat(count(rows, Made::losing)).isEqualTo(500);
      assertThat(count(rows.subList(0, 200), Made::losing)).isBetween(70L, 130L);
      assertThat(rows.stream().flatMap(row -> row.piles.stream()))
          .allMatch(pile -> pile >= 1 && pile <= range.max());
      if (flags.contains("distinct")) {
        assertThat(rows).doesNotHaveDuplicates();
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"nim", "staircase", "split", "lasker", "misere-nim", "moore:2", "kayles"})
  void noPlaceGivesALosingPositionAway(String variant) {
    List<Made> losing =
        make(variant, 8000, "6", HUGE, "half").stream().filter(Made::losing).toList();
    for (int place = 0; place < 6; place++) {
      int at = place;
      assertThat(
              losing.stream()
                  .mapToDouble(row -> (double) row.piles.get(at))
                  .average()
                  .orElseThrow())
          .isBetween(0.42e18, 0.53e18);
    }
    assertThat(count(losing, row -> row.piles.stream().distinct().count() < 6)).isZero();
  }

  @Test
  void theMarksOfALosingPositionAppearInWinningOnesToo() {
    assertThat(
            count(
                make("pointing", 1000, "6", HUGE, "half"),
                row -> !row.losing && row.piles.contains(1L)))
        .isGreaterThan(400);
    assertThat(
            count(
                make("greedy", 1000, "6", HUGE, "half"),
                row -> !row.losing && row.piles.stream().distinct().count() < 6))
        .isGreaterThan(250);
  }

  @ParameterizedTest
  @CsvSource({
    "nim, 0..3, 0..4, exhaustive, 156",
    "nim, 2..3, 5..6, exhaustive, 12",
    "nim, 1..3, 0..4, exhaustive distinct, 35",
    "nim, 1..3, 1..4, exhaustive distinct, 34",
    "nim, 10, 0..5, exhaustive distinct, 3003",
    "wythoff, 1..9, 0..4, exhaustive distinct, 15",
    "staircase, 1..3, 0..4, exhaustive distinct, 125",
    "fibonacci, 1..9, 0..4, exhaustive distinct, 30"
  })
  void listsEveryPositionOnce(
      String variant, String piles, String size, String flags, int expected) {
    List<Made> rows = make(variant, 1, piles, size, flags);
    assertThat(rows).hasSize(expected).doesNotHaveDuplicates();
    Range counts = Range.parse(Setting.PILES, piles, 1000);
    assertThat(rows)
        .allMatch(row -> row.piles.size() >= counts.min() && row.piles.size() <= counts.max());
    if (variant.equals("nim") && flags.contains("distinct")) {
      assertThat(rows.stream().map(Made::sortedNonEmpty)).doesNotHaveDuplicates();
    }
  }

  @Test
  void findsTheVeryLastDistinctPosition() {
    assertThat(make("nim", 3003, "1..10", "0..5", "distinct").stream().map(Made::sortedNonEmpty))
        .hasSize(3003)
        .doesNotHaveDuplicates();
    assertThat(make("nim", 200, "2", "1..100", "half distinct"))
        .hasSize(200)
        .doesNotHaveDuplicates();
  }

  @Test
  void edgeCasesHoldWhatBreaksSolvers() {
    List<Made> rows = make("kayles", 20_000, "1..6", "0..9223372036854775807", "edge");
    assertThat(rows.stream().flatMap(row -> row.piles.stream()).distinct())
        .contains(0L, 1L, 70L, 71L, 83L, (1L << 31) - 1, 1L << 32, Long.MAX_VALUE);
    assertThat(rows).anyMatch(row -> row.piles.equals(List.of(1L, 1L, 1L, 1L, 1L, 1L)));
    assertThat(count(rows, row -> row.piles.stream().distinct().count() < row.piles.size()))
        .isGreaterThan(1000);
  }

  @ParameterizedTest
  @CsvSource({
    "nim, 10, 1, 1..9, half, no losing position",
    "nim, 10, 3, 0, half, no winning position",
    "nim, 202, 2, 1..100, half distinct, 'needs 101 distinct losing positions, but there are only 100'",
    "nim, 36, 1..3, 0..4, distinct, only 35",
    "nim, 1, 1..10, 0..9, exhaustive, '11,111,111,110 positions'",
    "nim, 1, 1..999, 0..9223372036854775807, exhaustive distinct, at least",
    "wythoff, 10, 3..5, 1..9, '', piles is 3..5",
    "split, 10, 2, 0..9223372036854775807, '', too large for split",
    "grundy, 10, 2, 0..1000000000, '', max-table",
    "nmi, 10, 2, 1..9, '', nearest is 'nim'",
    "nim, 10, 2, 9..1, '', MIN..MAX"
  })
  void refusesWithTheReason(
      String variant, int rows, String piles, String size, String flags, String reason) {
    assertThatThrownBy(() -> make(variant, rows, piles, size, flags))
        .isInstanceOf(UsageException.class)
        .hasMessageContaining(reason);
  }

  @ParameterizedTest
  @ValueSource(strings = {"nim", "misere-nim", "kayles", "staircase", "bash:3", "moore:2"})
  void aNearMissHasTheTotalOfALostPositionNextToIt(String variant) {
    Game game = new Rulebook().find(variant, null);
    List<Made> made = make(variant, 400, "4", "1..63", "half near distinct");
    assertThat(made).filteredOn(Made::losing).hasSize(200);
    assertThat(made)
        .filteredOn(row -> !row.losing())
        .filteredOn(
            row ->
                IntStream.range(0, 48)
                    .anyMatch(
                        change -> {
                          long[] piles = row.piles().stream().mapToLong(Long::longValue).toArray();
                          piles[change % 4] += 1 + change / 16;
                          piles[change / 4 % 4] -= 1 + change / 16;
                          return piles[change / 4 % 4] >= 0 && game.evaluate(piles) == 0;
                        }))
        .hasSizeGreaterThan(190);
  }

  @Test
  void thoroughRowsHaveTheSmallestTheLargestAndBothOutcomesAtEveryMagnitude() {
    List<Made> made = make("nim", 4000, "1..300", "1..1000000000000", "thorough");
    List<List<Long>> sorted =
        made.stream().map(row -> row.piles().stream().sorted().toList()).toList();
    assertThat(sorted)
        .contains(
            List.of(1L),
            List.of(200L),
            List.of(19L, 19L),
            List.of(1L, 8L, 9L),
            List.of(1L, 1L, 1L, 1L, 1L));
    assertThat(sorted)
        .anyMatch(piles -> piles.size() == 300)
        .anyMatch(piles -> piles.contains(1_000_000_000_000L));
    assertThat(sorted)
        .allMatch(piles -> piles.get(0) >= 1 && piles.get(piles.size() - 1) <= 1_000_000_000_000L);
    assertThat(
            made.stream()
                .map(row -> row.losing() + " " + Long.highestOneBit(Collections.max(row.piles())))
                .distinct())
        .hasSize(2 * 40);
  }

  @Test
  void aRangeWithNoLostPositionSaysWhy() {
    assertThatThrownBy(() -> make("nim", 10, "1", "1..9", "half"))
        .hasMessageContainingAll("The XOR is not 0", "piles 1..2 and size 1..9 has [");
  }
}
