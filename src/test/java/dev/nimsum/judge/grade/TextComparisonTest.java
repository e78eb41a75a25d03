package dev.nimsum.judge.grade;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nimsum.error.Setting;
import dev.nimsum.game.Labels;
import dev.nimsum.game.UserRules;
import dev.nimsum.game.catalog.Rulebook;
import dev.nimsum.game.file.RuleFile;
import dev.nimsum.judge.Solvers;
import dev.nimsum.protocol.AnswerFormat;
import dev.nimsum.protocol.Case;
import dev.nimsum.protocol.SolverInput;
import dev.nimsum.protocol.SuppliedTest;
import dev.nimsum.protocol.WinnerWords;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * In the tables, a / is a line end, and a case is right (+), wrong (-), a blunder (!) or open (?).
 */
class TextComparisonTest {
  private static final Rulebook RULES =
      new Rulebook(
          UserRules.NONE.withGame(
              "g",
              RuleFile.compile(
                  "g.rules",
                  """
                  void part(long n) { for (long left = 0; left < n; left++) move(left); }
                  String[] texts = {null, "a", "b c", "d\\ne\\n", "", "{case}/é", "x".repeat(1000000)};
                  String answer(long[] piles) { return texts[(int) piles[0]]; }
                  """)));

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "{answer} | 1 2 3 | a/b c/d/e/ | +++",
        "{answer} | 1 2 3 | '\uFEFF a b\t c\r//d e' | +++",
        "{answer} | 4 1 4 4 2 4 | a b c | ++++++",
        "{answer} | 4 4 | '' | ++",
        "{answer} | 4 | a | -",
        "{answer} | 1 | '' | -",
        "{answer} | 1 | A | -",
        "{answer} | 1 | aa | -",
        "{answer} | 2 | bc | -",
        "{answer} | 2 | b c c | -",
        "{answer} | 2 1 2 | b c a/a/b | -+-",
        "{answer} | 3 3 | d/d/d/e | -+",
        "{answer} | 1 1 | aa | - lost",
        "{answer} | 1 1 | a/a/a | +- lost",
        // As many lines as are due, but cut by them the right answer in the middle would fail.
        "{answer} | 3 2 1 | a/b c/d/e | - lost",
        "Case {case}: {answer} | 4 2 4 | Case 1:/Case 2: b c/Case 3: | +++",
        "Case {case}: {answer} | 1 1 | Case 1: a/Case 1: a | +-",
        "[{answer}] {winner} | 4 2 | [] first/[b c] first | ++",
        "[{answer}] {winner} | 4 2 | [] second/[b c] first | -+",
        "{answer} / {move_pile} {move_take} | 2 1 | b c/1 1/a/1 1 | !+"
      })
  void judgesWordByWord(String format, String piles, String output, String marks) {
    assertThat(marks(judge(format(format, null, null), input(piles), output))).isEqualTo(marks);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {"'' | aab c | ++++", "', ' | , a, a, b c | ++++", "', ' | a, a, b c | +- lost"})
  void aSeparatorStandsAlsoBesideAnEmptyAnswer(String separator, String output, String marks) {
    assertThat(marks(judge(format("{answer}", null, separator), input("4 1 1 2"), output)))
        .isEqualTo(marks);
  }

  @Test
  void theRuleFileIsAskedOnlyWhereItsTextIsPrinted() {
    AnswerFormat format = format("Yes / {answer}", "No", null);
    assertThat(marks(judge(format, input("0 1"), "No/Yes/a"))).isEqualTo("++");
    assertThat(marks(judge(format, input("0"), "Yes/a"))).isEqualTo("-");
  }

  @Test
  void nothingInItsTextIsReplaced() {
    AnswerFormat format = format("{answer}", null, null);
    assertThat(marks(comparison(format, input("5")).judge("{case}/é"))).isEqualTo("+");
  }

  @Test
  void showsWhereALongAnswerDiffers() {
    String output = "x".repeat(999_997) + "yxx";
    Judgement wrong = judge(format("{answer}", null, null), input("6"), output).judgements().get(0);
    assertThat(List.of(wrong.expected(), wrong.actual(), wrong.detail()))
        .containsExactly("...xxx", "...yxx", "the text differs at character 999,998 of word 1");
  }

  @Test
  void refusesAnInputWhoseAnswersWouldFillTheMemory() {
    Case position =
        format("{answer}", null, null)
            .prepared(input("6").cases().get(0), () -> RULES.find("g", null));
    assertThat(SolverInput.of("", Collections.nCopies(250, position)).answerLength())
        .isEqualTo(250_000_000);
    assertThatThrownBy(SolverInput.of("", Collections.nCopies(251, position))::answerLength)
        .hasMessageContaining("251 million characters");
  }

  @ParameterizedTest
  @CsvSource({"a/any/b c, +?+", "a/any/b, +?-", "a/any/more/b c, ???"})
  void aCaseThatIsLeftOutPutsNoBlameOnOthers(String output, String marks) throws IOException {
    SuppliedTest test =
        SuppliedTest.read(Solvers.layout("{pile}..."), "t.in", "1 3 2".getBytes(UTF_8));
    test.graded().set(0);
    test.graded().set(2);
    SolverInput input = test.asInput(input("1 2").cases());
    assertThat(marks(judge(format("{answer}", null, null), input, output))).isEqualTo(marks);
  }

  private static AnswerFormat format(String both, String ifSecond, String separator) {
    return new AnswerFormat(WinnerWords.of(null), both, null, ifSecond, separator);
  }

  private static SolverInput input(String piles) {
    return SolverInput.of(
        "",
        Stream.of(piles.split(" "))
            .map(pile -> Labels.of(RULES.find("g", null), new long[] {Long.parseLong(pile)}, 0))
            .map(label -> Case.of(label, null, Map.of()))
            .toList());
  }

  private static TextComparison comparison(AnswerFormat format, SolverInput input) {
    return new TextComparison(new Grader(RULES, format.words(), Setting::key), format, input);
  }

  private static TextComparison.Result judge(AnswerFormat format, SolverInput input, String text) {
    return comparison(format, input).judge(text.replace('/', '\n'));
  }

  private static String marks(TextComparison.Result result) {
    return result.judgements().stream().map(TextComparisonTest::mark).collect(Collectors.joining())
        + (result.isLost() ? " lost" : "");
  }

  private static String mark(Judgement judgement) {
    if (judgement.verdict() == null) {
      return judgement.isOpen() ? "?" : "+";
    }
    return judgement.verdict() == Verdict.WRONG_ANSWER ? "-" : "!";
  }
}
