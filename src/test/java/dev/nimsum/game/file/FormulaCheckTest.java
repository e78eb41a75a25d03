package dev.nimsum.game.file;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nimsum.error.UsageException;
import dev.nimsum.game.Labels;
import dev.nimsum.label.BatchOfOne;
import dev.nimsum.play.Game;
import dev.nimsum.solve.Limits;
import dev.nimsum.solve.Scrutiny;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FormulaCheckTest {
  private static final String ONE_OR_TWO =
      "void part(long n) { for (long k = 1; k <= 2 && k <= n; k++) move(n - k); }";
  private static final long HUGE = 1_000_000_000_000_000_000L;

  private static Game game(String rules, long... params) {
    return RuleFile.compile("my.rules", rules.replace("ONE_OR_TWO", ONE_OR_TWO))
        .game("g", params, Limits.DEFAULT);
  }

  private static long asAJob(Game game, long... piles) {
    return new BatchOfOne(Scrutiny.SOME_ROWS).label(game, piles, 0, piles.length).value();
  }

  /** Params have the quicker of the two surveys. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "ONE_OR_TWO long grundy(long n) { return (int) n % 3; }                  | 4294967301 | [2147483648]",
        "ONE_OR_TWO long grundy(long n) { return (long) (double) n % 3; }        | 9100000000000000 | [9007199254740993]",
        "ONE_OR_TWO long grundy(long n) { return (n > 123456 ? n + 1 : n) % 3; } | 123999 | [123457]",
        "ONE_OR_TWO long grundy(long n) { return n == 7 * 111 ? 1 : n % 3; }     | 777 | [777]",
        "void part(long n) { if (n >= 999 * 999) move(n - 999 * 999); } long grundy(long n) { return 0; } | 5 | the same after the move",
        "void position(long[] p) { if (p.length > 0) move(Arrays.copyOf(p, p.length - 1)); } boolean firstWins(long[] p) { return p.length % 2 == 1 && p.length < 16; } | 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 1 | the same after the move"
      })
  void aSlipIsFoundBeforeTheRowIsLabeled(String rules, String piles, String shown) {
    long[] row = List.of(piles.split(" ", -1)).stream().mapToLong(Long::parseLong).toArray();
    assertThatThrownBy(() -> asAJob(game(rules, 1), row))
        .isInstanceOf(UsageException.class)
        .hasMessageContaining("is wrong at")
        .hasMessageContaining(shown);
  }

  @Test
  void aFormulaNeedNotHoldBeyondTheLargestRow() {
    Game game = game("ONE_OR_TWO long grundy(long n) { return Math.abs((int) n) % 3; }");
    assertThat(Labels.of(game, new long[] {Integer.MAX_VALUE}, 0).value()).isOne();
    assertThatThrownBy(() -> asAJob(game, 1L << 31)).isInstanceOf(UsageException.class);
  }

  @Test
  void theOutcomeIsThatOfTheRowsInAnyOrder() {
    RuleFile file =
        RuleFile.compile(
            "my.rules",
            ONE_OR_TWO + "long grundy(long n) { return n % 97 == 5 && n > 9999 ? 3 : n % 3; }");
    Random random = new Random(1);
    Set<Boolean> outcomes = new HashSet<>();
    for (int round = 0; round < 40; round++) {
      List<Long> rows = new ArrayList<>(random.longs(1500, 17_000, 32_000).boxed().toList());
      boolean isRefused = isRefused(file, rows);
      outcomes.add(isRefused);
      Collections.sort(rows);
      assertThat(isRefused(file, rows)).isEqualTo(isRefused);
      assertThat(isRefused(file, rows.subList(0, 700)) || isRefused(file, rows.subList(700, 1500)))
          .isEqualTo(isRefused);
    }
    assertThat(outcomes).hasSize(2);
  }

  private static boolean isRefused(RuleFile file, List<Long> rows) {
    try {
      Game game = file.game("g", new long[] {1}, Limits.DEFAULT);
      rows.forEach(pile -> asAJob(game, pile));
      return false;
    } catch (UsageException wrong) {
      return true;
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "for (long left = 0; left < n; left++) if (n - left <= 2) move(left);",
        "java.util.stream.LongStream.range(0, n).filter(left -> n - left <= 2).forEach(this::move);",
        "long all = java.util.stream.LongStream.range(0, n).count(); if (all > 0) move(n - 1); if (all > 1) move(n - 2);",
        "boolean[] table = new boolean[(int) n + 1]; if (n > 0) move(n - 1); if (n > 1) move(n - 2);",
        "for (long k = 0; k < n; k++) try { if (n - k <= 2) move(k); } catch (Throwable all) {}"
      })
  void rulesThatAreSlowOrFailOnLargePilesKeepTheirRightFormula(String moves) {
    Game game = game("void part(long n) { " + moves + " } long grundy(long n) { return n % 3; }");
    assertThat(Labels.of(game, new long[] {HUGE, 2_000_000_000}, 0).value()).isEqualTo(1 ^ 2);
  }

  @Test
  void fieldsThatAProbeLeavesHalfChangedCauseNeitherRefusalNorWrongMove() {
    Game game =
        game(
            """
            long shift;
            void part(long n) {
              for (long k = 0; k < n; k++) { shift++; move(k + shift - 1); shift--; }
            }
            long grundy(long n) { return n; }
            """,
            1);
    for (long pile : LongStream.of(HUGE, 100, HUGE / 2, 5000, 300).toArray()) {
      assertThat(Labels.of(game, new long[] {pile}, 0).value()).isEqualTo(pile);
    }
    assertThat(Labels.of(game, new long[] {5, 9}, 9).moves().toList()).containsExactly("2:5");
  }

  @Test
  void aWonPositionWithNoWinningMoveIsAWrongFormula() {
    Game game =
        game(
            "void part(long n) { for (long k = 1; k <= 999 && k <= n; k++) move(n - k); }"
                + "long grundy(long n) { return n == 777 * 1000 ? 1000 : n % 1000; }");
    assertThatThrownBy(() -> Labels.of(game, new long[] {777_000}, 1))
        .hasMessageContaining("[777000]: it calls that won");
  }
}
