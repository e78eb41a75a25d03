package dev.nimsum.sample;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nimsum.error.UsageException;
import dev.nimsum.game.catalog.Rulebook;
import dev.nimsum.sample.stress.TestLimits;
import dev.nimsum.testing.Stated;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Generated rows keep to requirements, and still cover what those leave. */
class RequiredRowsTest {
  private static final String PAIRS = "{n / pile1*n / pile2*n}";

  private record Made(List<Long> piles, Map<String, long[]> columns) {
    long number(String column) {
      return columns.get(column)[0];
    }

    boolean losesNim() {
      return piles.stream().reduce(0L, (one, other) -> one ^ other) == 0;
    }

    List<Long> place(int index) {
      return IntStream.range(0, piles.size() / 2).mapToObj(i -> piles.get(2 * i + index)).toList();
    }
  }

  private static DataSet plan(String variant, String layout, String options) {
    return DataSet.plan(
        Stated.of(layout, options).request(variant), new Rulebook(), DataSetTest::findRepeats);
  }

  private static List<Made> make(String variant, String layout, String options) {
    return make(plan(variant, layout, options));
  }

  private static List<Made> make(DataSet rows) {
    DataSet.Row row = rows.new Row();
    List<Made> made = new ArrayList<>();
    for (long id = 0; id < rows.rows(); id++) {
      row.moveTo(id);
      made.add(
          new Made(Arrays.stream(row.piles(), 0, row.count()).boxed().toList(), row.columns()));
    }
    return made;
  }

  private static boolean rises(List<Long> numbers) {
    return IntStream.range(1, numbers.size()).allMatch(i -> numbers.get(i - 1) < numbers.get(i));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "--seed=1",
        "--thorough",
        "--edge-cases",
        "--near-miss",
        "--distinct",
        "--losing-share=1"
      })
  void everyWayToDrawKeepsToThem(String way) {
    List<Made> rows =
        make(
            "nim",
            "cases",
            "--rows=300 --piles=1..20 --size=1..40 --require=sorted(pile);distinct(pile) --require=pile != 7 "
                + way);
    assertThat(rows).hasSize(300).allMatch(row -> rises(row.piles));
    assertThat(rows.stream().flatMap(row -> row.piles.stream()).distinct())
        .containsExactlyInAnyOrderElementsOf(
            LongStream.rangeClosed(1, 40).filter(pile -> pile != 7).boxed().toList());
    long lost = rows.stream().filter(Made::losesNim).count();
    switch (way) {
      case "--near-miss" -> assertThat(lost).isEqualTo(150);
      case "--losing-share=1" -> assertThat(lost).isEqualTo(300);
      case "--thorough" -> assertThat(lost).isGreaterThan(30);
      default -> assertThat(lost).isLessThan(150);
    }
  }

  @Test
  void aLongListIsRepairedAndCanStillBeLost() {
    String required = "--rows=2 --piles=100000 --require=distinct(pile);sorted(pile) ";
    assertThat(make("nim", "cases", required + "--size=1..100000").get(1).piles)
        .isEqualTo(LongStream.rangeClosed(1, 100_000).boxed().toList());
    assertThat(make("nim", "cases", required + "--size=1..1000000 --losing-share=1"))
        .allMatch(row -> row.piles.size() == 100_000 && rises(row.piles) && row.losesNim());
  }

  @Test
  void testsThatFillTheLimitsKeepToThem() {
    String options =
        "--rows=10 --thorough --piles=1..300 --size=1..400 --param=K=1..9 --require=distinct(pile);sorted(pile);K < pile;n != 2";
    DataSet rows =
        plan("bash:{K}", "{n K / pile*n}...", options).filling(new TestLimits(300, 150, false));
    assertThat(rows.fullTests()).hasSizeGreaterThan(5);
    assertThat(make(rows))
        .allMatch(row -> rises(row.piles) && row.piles.get(0) > row.number("k"))
        .noneMatch(row -> row.piles.size() == 2)
        .filteredOn(row -> row.piles.size() == 300)
        .hasSizeGreaterThan(5);
  }

  @Test
  void paramsAndPilesFitEachOtherHoweverUnlikelyThatIs() {
    List<Made> rows =
        make(
            "subtraction:{L}..{R}",
            "{n L R / pile*n}",
            "--thorough --param=L=1..1000000000000;R=1..1000000000000 --piles=1..9 --size=1..1000"
                + " --require=L < R <= pile;n >= L");
    assertThat(rows)
        .allMatch(row -> row.number("l") < row.number("r") && row.number("l") <= row.piles.size())
        .allMatch(row -> row.piles.stream().allMatch(p -> p >= row.number("r") && p <= 1000))
        .anyMatch(row -> row.number("l") == 9)
        .anyMatch(row -> row.number("r") == 1000)
        .anyMatch(row -> row.number("r") == 2 && row.piles.equals(List.of(2L)));
  }

  @Test
  void aSetIsSortedAndKeepsItsLengths() {
    List<Made> rows =
        make(
            "subtraction:{S}",
            "cases-set",
            "--rows=300 --thorough --param=S=1..30 of 1..60 --size=1..70 --require=sorted(S);pile != S;k <= 25");
    assertThat(rows)
        .allMatch(row -> rises(Arrays.stream(row.columns.get("s")).boxed().toList()))
        .allMatch(row -> Arrays.stream(row.columns.get("s")).noneMatch(row.piles::contains));
    assertThat(rows.stream().mapToInt(row -> row.columns.get("s").length).max()).hasValue(25);
  }

  @Test
  void aCountIsTheLayoutsOwn() {
    assertThat(
            make(
                "nim",
                "{n / (pile pile /)*n-1}",
                "--thorough --piles=2..40 --size=1..1000 --require=pile <= n"))
        .allMatch(row -> row.piles.stream().allMatch(p -> p >= 1 && p <= row.piles.size() / 2 + 1))
        .anyMatch(row -> row.piles.contains(21L));
  }

  @ParameterizedTest
  @ValueSource(strings = {"pile1 > pile2", "pile1 != pile2"})
  void placesAreComparedWithinEachPart(String relation) {
    List<Made> rows =
        make(
            "nim",
            PAIRS,
            "--rows=300 --thorough --piles=2..400 --size=1..500 --require=sorted(pile2);distinct(pile2);"
                + relation);
    for (Made row : rows) {
      assertThat(rises(row.place(1))).isTrue();
      assertThat(row.piles).allMatch(pile -> pile >= 1 && pile <= 500);
      for (int i = 0; i < row.piles.size(); i += 2) {
        long lead = row.piles.get(i) - row.piles.get(i + 1);
        assertThat(relation.contains(">") ? lead : Math.abs(lead)).isPositive();
      }
    }
    assertThat(rows)
        .anyMatch(row -> row.piles.size() == 400 && row.piles.get(0) < row.piles.get(399));
  }

  @Test
  void listsExactlyTheRowsThatAreAllowed() {
    List<String> expected = new ArrayList<>();
    for (long k = 1; k <= 5; k++) {
      for (long one = 0; one <= 4; one++) {
        for (long other = 0; other < one; other++) {
          if (one <= k && k != 3) {
            expected.add(k + " " + List.of(one, other));
          }
        }
      }
    }
    assertThat(
            make(
                "bash:{K}",
                "{K pile1 pile2}",
                "--exhaustive --distinct --param=K=1..5 --size=0..4 --require=K ≥ pile1 > pile2;K != 3"))
        .map(row -> row.number("k") + " " + row.piles)
        .containsExactlyInAnyOrderElementsOf(expected);
    assertThat(make("nim", "cases", "--exhaustive --board=2,1 --require=sorted(pile);pile > 0"))
        .map(Made::piles)
        .containsExactly(List.of(1L, 1L));
  }

  @Test
  void aRowDependsOnlyOnItsId() {
    String options = "--rows=50 --thorough --param=K=1..50 --require=distinct(pile);pile < K";
    List<Made> rows = make("bash:{K}", "{n K / pile*n}", options);
    DataSet.Row row = plan("bash:{K}", "{n K / pile*n}", options).new Row();
    for (int id = 49; id >= 0; id--) {
      row.moveTo(id);
      assertThat(Arrays.stream(row.piles(), 0, row.count())).isEqualTo(rows.get(id).piles);
    }
  }

  @Test
  void theCopiesThatFillALayoutFitItsTotal() {
    assertThat(make("nim", "{n / pile*n}*3", "--piles=1..20 --total-piles=20"))
        .allMatch(row -> row.piles.size() <= 6)
        .anyMatch(row -> row.piles.size() == 6);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          nim | cases | --require=sorted(T) | a case has no T; the layout and param give it pile, n
          nim | cases | --require=t < 5 | a case has no t
          nim | cases | --require=pile1 < pile2 | a case has no pile1
          nim | values | --require=distinct(pile) | pile is one number in each case
          nim | cases | --require=pile < pile | compares pile with itself
          nim | cases | --require=n = 3 | expected sorted(X)
          nim | cases | --require=n <= 1e5 | expected sorted(X)
          nim | cases | --require=1 != n != 3 | a chain with != is ambiguous
          nim | {n K / pile*n} | --require=K < n | the column K, which no row would have
          nim | cases | --require=sorted(pile) --start=3 4 | which play from start decides
          nim | cases | --require=pile > 1000 | nim with piles 1..10 and size 0..1000
          nim | cases | --require=distinct(pile) --piles=100000 --size=1..99999 | cannot be met
          nim | cases | --require=distinct(pile) --board=1,1,1 | cannot be met
          nim | cases | --require=distinct(pile) --board=0,0,9 | cannot be met
          nim | cases | --require=A < B < A --param=A=0..1000000000000000000;B=0..1000000000000000000 | cannot be met
          nim | cases | --require=A <= B <= A;A != B --param=A=0..9;B=0..9 | cannot be met
          nim | cases | --require=distinct(pile) --piles=2 --losing-share=1 | under require 'distinct(pile)' has no losing
          subtraction:2,5 | cases-set | --require=S < 5 | cannot be met
          """)
  void refuses(String variant, String layout, String options, String reason) {
    assertThatThrownBy(() -> plan(variant, layout, options))
        .isInstanceOf(UsageException.class)
        .hasMessageContaining(reason);
  }
}
