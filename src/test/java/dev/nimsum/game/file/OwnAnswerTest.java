package dev.nimsum.game.file;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nimsum.error.Rejection;
import dev.nimsum.error.UsageException;
import dev.nimsum.play.Game;
import dev.nimsum.solve.Limits;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A rule file's {@code answer}, and the {@code valueOf} that it calls. */
class OwnAnswerTest {
  private static final String TAKE =
      "void part(long n) { for (long k = 1; k <= params[0] && k <= n; k++) move(n - k); }\n";

  /** The first pile chooses what it does. */
  private static final RuleFile MANY =
      RuleFile.compile(
          "many.rules",
          TAKE
              + """
              String answer(long[] piles) {
                if (piles[0] == 1) return null;
                if (piles[0] == 2) return "" + piles[9];
                if (piles[0] == 3) return "" + valueOf(4, -1);
                while (piles[0] == 4) valueOf(new long[1 << 12]);
                if (piles[0] == 5) try { valueOf(1L << 40); } catch (Exception e) { return "caught"; }
                String values = "";
                for (; piles[0] >= 0; piles[0]--) values = valueOf(piles) + values;
                return values;
              }
              """);

  private static Game game(RuleFile file, long most) {
    return file.game("g", new long[] {most}, Limits.of(1000, 1000));
  }

  @Test
  void valueOfGivesTheValuesOfTheGameThatIsAsked() {
    long[] piles = {7};
    assertThat(game(MANY, 2).answer(piles)).isEqualTo("01201201");
    assertThat(game(MANY, 3).answer(piles)).isEqualTo("01230123");
    assertThat(game(MANY, 2).inMisere().answer(piles)).isEqualTo("10110110");
    assertThat(game(MANY, 3).answer(new long[] {6, 1})).isEqualTo("1032103");
    assertThat(piles).containsExactly(7);
  }

  @ParameterizedTest
  @CsvSource({
    "1, many.rules: answer of 'g:2' failed on the position [1], it gives null",
    "2, line 4: answer of, Index 9 out of bounds",
    "3, line 5: answer of, has a negative number"
  })
  void aFailureNamesItsPlace(long pile, String place, String why) {
    assertThatThrownBy(() -> game(MANY, 2).answer(new long[] {pile}))
        .isInstanceOf(UsageException.class)
        .hasMessageContainingAll(place, why);
  }

  @Test
  void itsCallsOfValueOfCountAsSteps() {
    Game game = game(MANY, 2);
    assertThat(Meter.ofThisThread().ration(1 << 16, () -> game.answer(new long[] {4})))
        .isNegative();
  }

  @Test
  void aValuePastALimitRejectsTheRowWhateverTheFileCatches() {
    assertThatThrownBy(() -> game(MANY, 2).answer(new long[] {5})).isInstanceOf(Rejection.class);
  }

  @Test
  void aFormulaIsCheckedWhereValueOfUsesIt() {
    RuleFile file =
        RuleFile.compile(
            "wrong.rules",
            TAKE
                + """
                long grundy(long n) { return n == 53 * 59 ? 0 : n % (params[0] + 1); }
                String answer(long[] piles) { return "" + valueOf(piles[0] * 59); }
                """);
    Game game = game(file, 2);
    assertThat(game.answer(new long[] {1})).isEqualTo("2");
    assertThatThrownBy(() -> game.answer(new long[] {53})).hasMessageContaining("formula");
  }

  @Test
  void aFileMayUseBothNamesForItself() {
    RuleFile file =
        RuleFile.compile(
            "own.rules",
            """
            static int valueOf(long... piles) { return 1; }
            int answer(long[] piles) { return valueOf(piles); }
            void part(long n) { if (n > 0) move(n - answer(params)); }
            """);
    assertThat(game(file, 0).evaluate(new long[] {7})).isOne();
    assertThatThrownBy(() -> game(file, 0).answer(new long[] {7}))
        .hasMessageContainingAll("String answer(long[] piles)", "'g' has no such method");
  }

  @Test
  void aFileMayImportAnotherValueOf() {
    RuleFile file =
        RuleFile.compile(
            "import.rules",
            """
            import static java.math.BigInteger.*;
            void part(long n) { if (n > 0) move(valueOf(n).subtract(ONE).longValue()); }
            """);
    assertThat(game(file, 0).evaluate(new long[] {7})).isOne();
  }

  @Test
  void theRulesCannotAskForValues() {
    RuleFile file = RuleFile.compile("loop.rules", "void part(long n) { move(valueOf(n - 1)); }");
    assertThatThrownBy(() -> game(file, 0).evaluate(new long[] {7}))
        .hasMessageContaining("valueOf is called outside answer");
  }
}
