package dev.nimsum.game.file;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.nimsum.error.Reason;
import dev.nimsum.error.Rejection;
import dev.nimsum.error.UsageException;
import dev.nimsum.game.Gallery;
import dev.nimsum.game.Labels;
import dev.nimsum.game.UserRules;
import dev.nimsum.game.catalog.Rulebook;
import dev.nimsum.label.BatchOfOne;
import dev.nimsum.notation.MoveText;
import dev.nimsum.play.Game;
import dev.nimsum.play.Grade;
import dev.nimsum.play.Label;
import dev.nimsum.solve.Limits;
import dev.nimsum.solve.Scrutiny;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.SerializationUtils;
import org.assertj.core.api.Assertions;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class RuleFileTest {
  private static final String NIM = "void part(long n) { for (long k = 0; k < n; k++) move(k); }";
  private static final String EACH_PILE =
      "void position(long[] p) { for (int i = 0; i < p.length; i++) for (long k = 0; k < p[i]; k++) { long[] q = p.clone(); q[i] = k; %s } }";

  private static Game game(String variant, String rules, int maxPositions) {
    return new Rulebook(
            UserRules.NONE
                .with(new Limits(1 << 12, maxPositions))
                .withGame("mine", RuleFile.compile("my.rules", rules)))
        .find(variant, null);
  }

  private static Game game(String rules) {
    return game("mine", rules, 1 << 20);
  }

  static Stream<Arguments> builtIn() {
    String takes = "void part(long n) { for (long t = 1; t <= n; t++) if (%s) move(n - t); }";
    String splits =
        "void part(long n) { for (long a = 0; a < n; a++) for (long b = a; b < n; b++) if (%s) move(a, b); }";
    return Stream.of(
        Arguments.of("nim", "mine", NIM),
        Arguments.of("misere-nim", "misere-mine", NIM),
        Arguments.of("misere-nim", "misere-mine", EACH_PILE.formatted("move(q);")),
        Arguments.of(
            "subtraction:2,5", "mine:5,2", takes.formatted("t == params[0] || t == params[1]")),
        Arguments.of("misere-subtraction:2,5", "misere-mine", takes.formatted("t == 2 || t == 5")),
        Arguments.of("bash:3", "mine", takes.formatted("t <= 3")),
        Arguments.of("subtraction:squares", "mine", takes.formatted("Math.sqrt(t) % 1 == 0")),
        Arguments.of("split", "mine", splits.formatted("true")),
        Arguments.of("lasker", "mine", splits.formatted("a == 0 || a + b == n")),
        Arguments.of("grundy", "mine", splits.formatted("a < b && a + b == n")),
        Arguments.of("kayles", "mine", splits.formatted("n - a - b == 1 || n - a - b == 2")),
        Arguments.of("dawson-kayles", "mine", splits.formatted("n - a - b == 2")),
        Arguments.of(
            "dawson-chess",
            "mine",
            splits.formatted("n - a - b == 3 || (n - b == 2 && a == 0) || n == 1")),
        Arguments.of("officers", "mine", splits.formatted("n - a - b == 1 && b > 0")),
        Arguments.of("octal:4.0", "mine", splits.formatted("a + b == n")),
        Arguments.of(
            "staircase", "mine", EACH_PILE.formatted("if (i > 0) q[i - 1] += p[i] - k; move(q);")),
        Arguments.of(
            "greedy",
            "mine",
            EACH_PILE.formatted("if (p[i] == Arrays.stream(p).max().getAsLong()) move(q);")),
        Arguments.of(
            "moore:2",
            "mine",
            EACH_PILE.formatted(
                "move(q); for (int j = 0; j < i; q[j] = p[j++]) while (q[j]-- > 0) move(q);")),
        Arguments.of(
            "wythoff",
            "mine",
            EACH_PILE.formatted("move(q); q[1 - i] -= p[i] - k; if (q[1 - i] >= 0) move(q);")),
        Arguments.of(
            "fibonacci",
            "mine",
            "void position(long[] p) { for (long t = 1; t <= p[0] && t <= (p.length > 1 ? p[1] : p[0] - 1); t++) move(p[0] - t, 2 * t); }"));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("builtIn")
  void aBuiltInGameStatedAsRulesAgreesWithIt(String name, String variant, String rules) {
    Game builtIn = new Rulebook().find(name, null);
    Game stated = game(variant, rules, 1 << 20);
    for (int count = builtIn.form().fewestPiles();
        count <= Math.min(3, builtIn.form().mostPiles());
        count++) {
      int sizes = new int[] {1, 40, 14, 7}[count];
      for (int code = 0; code < Math.pow(sizes, count); code++) {
        long[] piles =
            Arrays.copyOf(
                new long[] {code % sizes, code / sizes % sizes, code / sizes / sizes}, count);
        long value = stated.evaluate(piles);
        assertEquals(
            builtIn.evaluate(piles),
            builtIn.hasGrundy() ? value : Math.min(1, value),
            () -> Arrays.toString(piles));
      }
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "// one~void part(long n) {~  move(m);~} | my.rules, line 3: cannot find symbol; symbol:   variable m",
        "void part(long n) {~  move(n) | my.rules, line 2",
        "class Mine { void part(long n) {} } | needs no class around it",
        "void part(int n) {} | declare it as void part(long)",
        "void part(long n) {} void position(long[] p) {} | must define one method",
        "void part(long n) {} int grundy(long n) { return 0; } | declare it as long grundy(long)",
        "void part(long n) {} boolean firstWins(long[] p) { return true; } | firstWins does not go with part",
        "void part(long n) {~if (n > 0) move(n - 1 + 0 / (n - 4)); } | line 2: the rules of 'mine' failed on the position [4]: java.lang.ArithmeticException",
        "void part(long n) { if (n > 0) move(n - 2); } | the move [-1] has a negative number",
        "void part(long a, long b) { if (a > 0) move(a - 1); } | no whole number of parts of 2",
        "void part(long n) { part(n); } | StackOverflowError",
        "void part(long n) { if (n > 0) move(n % 2 == 0 ? n / 2 : 3 * n + 1); } | the cycle [4] -> [2] -> [1] -> [4]",
        "void position(long[] p) { try { move(p[1], p[0]); } catch (Exception e) {} } | the cycle [5 9] -> [9 5] -> [5 9]",
        "void part(long n) { if (n > 0) { move(n - 1); move(n - 2); } } long grundy(long n) { return n % 2; } | cannot be compared with the rules: my.rules, line 1: the rules of 'mine' failed on the position [1]",
        "void position(long[] p) { if (p[0] > 0) move(p[p.length]); } boolean firstWins(long[] p) { return false; } | cannot be compared",
        "NIM long grundy(long n) { return n < 1000 ? n : n + 1; } | wrong at [1000]: it gives 1001, but the rules give 1000",
        "EACH boolean firstWins(long[] p) { return Arrays.stream(p).sum() % 2 == 1; } | wrong at [2]: it gives second, but the rules give first",
        "EACH boolean firstWins(long[] p) { return p[0] != p[1]; } | wrong at [0 0 1]"
      })
  void aMistakeIsShownAtItsPlace(String text, String message) {
    String rules =
        text.replace('~', '\n')
            .replace("NIM", NIM)
            .replace("EACH", EACH_PILE.formatted("move(q);"));
    assertThatThrownBy(() -> game(rules).evaluate(new long[] {5, 9}))
        .isInstanceOf(UsageException.class)
        .hasMessageContaining(message);
  }

  private static Reason reason(ThrowingCallable call) {
    return Assertions.catchThrowableOfType(Rejection.class, call).reason();
  }

  @Test
  void aRowThatFitsTheLimitIsAnsweredWhateverCameBefore() {
    Game game = game("mine", EACH_PILE.formatted("move(q);"), 100);
    for (long[] piles : new long[][] {{9, 9}, {99}, {4, 3, 4}, {9, 9}}) {
      assertThat(game.evaluate(piles)).isEqualTo(LongStream.of(piles).reduce(0, (a, b) -> a ^ b));
      assertThat(reason(() -> game.evaluate(new long[] {10, 9}))).isEqualTo(Reason.SEARCH_LIMIT);
      assertThat(game.evaluate(new long[] {1, 1, 1, 3})).isEqualTo(2);
    }
    assertThat(reason(() -> game.evaluate(new long[] {Long.MAX_VALUE})))
        .isEqualTo(Reason.SEARCH_LIMIT);
  }

  @Test
  void numbersMayGrowBeHugeOrBeManyAndPlayMayBeLong() {
    Game race =
        game("void part(long n) { for (long k = 1; k <= 3 && n + k <= 21; k++) move(n + k); }");
    assertThat(Labels.of(race, new long[] {0}, 9).moves().toList()).containsExactly("1:1");
    assertThat(
            game("void part(long n) { if (n > 0) move(n / 2); }")
                .evaluate(new long[] {Long.MAX_VALUE}))
        .isOne();
    assertThat(game("void part(long n) { if (n > 0) move(n - 1); }").evaluate(new long[] {900_001}))
        .isOne();
    Game shorten =
        game(
            "void position(long[] p) { for (int n = 0; n < p.length; n++) move(Arrays.copyOf(p, n)); }");
    assertThat(shorten.evaluate(new Random(1).longs(200, 0, Long.MAX_VALUE).toArray()))
        .isEqualTo(200);
  }

  @Test
  void aZeroThatHasMovesIsNotLostFromAMove() {
    Game game = game("void part(long n) { move(); if (n > 0) { move(0); move(0, 0); } }");
    Label label =
        new BatchOfOne(List.of(), Scrutiny.EVERY_ROW, 9)
            .label(game, new long[] {1}, 0, 1)
            .findMoves(9);
    assertThat(label.legalMoves().moves())
        .map(move -> MoveText.of(move.move()) + " " + move.wins())
        .containsExactly("1:0 false", "[] true", "[0 0] true");
    assertThat(game.grade(new long[] {1}, MoveText.parse("[0, 0]"))).isEqualTo(Grade.OPTIMAL);
  }

  @Test
  void aFormulaMayGoWithRulesThatFailOnZeroOrOnOtherLengths() {
    String imports = "import java.math.BigInteger; import java.util.stream.*;";
    Game part =
        game(
            imports
                + "void part(long n) { move(n - 1); if (n > 1) move(n - 2); } long grundy(long n) { return n % 3; }");
    assertThat(part.evaluate(new long[] {0, 3_000_000_000_002L})).isEqualTo(2);
    Game pair =
        game(
            EACH_PILE.formatted("if (p.length != 2) throw new IllegalStateException(); move(q);")
                + "boolean firstWins(long[] p) { return p.length == 2 && p[0] != p[1]; }");
    assertThat(pair.evaluate(new long[] {1L << 60, 1L << 60})).isZero();
  }

  @Test
  void droppingEitherOfTwoEqualPartsIsOneMove() {
    Game game = game("void part(long a, long b) { move(); }");
    Label label =
        new BatchOfOne(List.of(), Scrutiny.EVERY_ROW, 9)
            .label(game, new long[] {1, 1, 1, 1, 2, 2}, 0, 6)
            .findMoves(9);
    assertThat(label.moves().toList()).containsExactly("[1 1 2 2]", "[1 1 1 1]");
    assertThat(label.legalMoves().moves()).hasSize(2);
    assertThat(label.legalCount()).isEqualTo(2);
  }

  @Test
  void badRowsAreRejectedWithTheirReasons() {
    assertThat(reason(() -> Gallery.game("chomp").evaluate(new long[] {1, 2})))
        .isEqualTo(Reason.BAD_POSITION);
    assertThat(reason(() -> Gallery.game("euclid").evaluate(new long[] {1, 2, 3})))
        .isEqualTo(Reason.WRONG_PILE_COUNT);
    assertThat(reason(() -> Gallery.game("t-wythoff"))).isEqualTo(Reason.BAD_PARAMS);
    assertThat(reason(() -> game("mine:1.5", NIM, 9))).isEqualTo(Reason.BAD_PARAMS);
    Game formula = game("mine", NIM + "long grundy(long n) { return n; }", 5000);
    assertThat(reason(() -> Labels.of(formula, new long[] {1L << 60}, 1)))
        .isEqualTo(Reason.SEARCH_LIMIT);
  }

  @Test
  void aGameTravelsWithItsTableAndNeedsNoCompilerThere() {
    Rulebook rules =
        new Rulebook(UserRules.NONE.withGame("mine", RuleFile.compile("my.rules", NIM)));
    Game game = rules.find("mine:7", null);
    game.table().reaching(500);
    rules.keep(game);
    Game arrived = SerializationUtils.roundtrip(rules).find("Mine", "7");
    assertThat(arrived.table().current().size()).isGreaterThan(500);
    assertThat(arrived.evaluate(new long[] {500, 900})).isEqualTo(500 ^ 900);
  }
}
