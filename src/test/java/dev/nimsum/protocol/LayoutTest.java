package dev.nimsum.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nimsum.error.Rejection;
import dev.nimsum.error.Setting;
import dev.nimsum.error.UsageException;
import dev.nimsum.game.Labels;
import dev.nimsum.judge.Solvers;
import dev.nimsum.judge.grade.Grader;
import dev.nimsum.judge.grade.Judgement;
import dev.nimsum.judge.grade.Verdict;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LayoutTest {
  private static Case nim(long[] piles, Map<String, long[]> columns) {
    return Case.of(Labels.of(Solvers.RULES.find("nim", null), piles, 0), null, columns);
  }

  private static List<Case> read(Protocol layout, String text) throws IOException {
    CaseReader reader =
        layout.read(InputText.ofFile("a.in", new ByteArrayInputStream(text.getBytes(UTF_8))));
    List<Case> cases = new ArrayList<>();
    while (reader.next()) {
      cases.add(
          nim(
              reader.piles().toArray(),
              layout.capacity().columns().stream()
                  .collect(
                      Collectors.toMap(name -> name.toLowerCase(Locale.ROOT), reader::column))));
    }
    return cases;
  }

  private static String show(Case row) {
    return new TreeMap<>(row.columns())
            .values().stream().map(Arrays::toString).collect(Collectors.joining())
        + Rejection.show(row.piles());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "t / {n / pile*n}*t | 2/2/3 4/0// | [3 4];[]",
        "{pile pile}... | 1 2/3 4/ | [1 2];[3 4]",
        "{pile pile}... 0 0 | 0 2/3 0/0 0/ | [0 2];[3 0]",
        "{pile}... / -1 | 0/5/-1/ | [0];[5]",
        "{n L R / pile*n} | 2 1 9/7 8/ | [1][9][7 8]",
        "(k S*k / m / {n pile*n}*m)... 0 | 2 5 2/2/1 7/2 8 9/1 3/1/1 4/0/ | [5, 2][7];[5, 2][8 9];[3][4]",
        "{n / (pile pile /)*n-1} | 3/1 2/2 3/ | [1 2 2 3]",
        "n k / {pile*n}*k | 2 3/1 2/3 4/5 6/ | [1 2];[3 4];[5 6]",
        "7 / {N / (pile K)*N}*2 | 7/2/1 2 3 4/1/5 6/ | [2, 4][2][1 3];[6][1][5]",
        "{pile... 0}... | 1 2 0/0/ | [1 2];[]"
      })
  void readsWhatItWrites(String text, String input, String rows) throws IOException {
    Protocol layout = Solvers.layout(text);
    List<Case> cases = read(layout, "\uFEFF" + input.replace("/", " \r\n"));
    assertThat(cases).map(LayoutTest::show).containsExactly(rows.split(";", -1));
    assertThat(layout.write(cases).text()).isEqualTo(input.replace('/', '\n'));
  }

  @Test
  void randomRowsComeBackFromRandomLayouts() throws IOException {
    Random random = new Random(15);
    List<String> piles =
        List.of(
            "pile",
            "pile pile",
            "n / pile*n",
            "n pile*n-1",
            "n (pile pile /)*n+1",
            "pile*3",
            "pile... -1",
            "n pile / pile*n 9");
    List<String> headers = List.of("", "L", "k S*k /", "L R", "4 L*2");
    List<String> repeats = List.of("%s", "t / %s*t", "%s... -7", "t %s*t-1", "%s...");
    for (int round = 0; round < 2000; round++) {
      String header = headers.get(random.nextInt(headers.size()));
      String one = piles.get(random.nextInt(piles.size()));
      String unit =
          random.nextBoolean()
              ? "{%s %s}".formatted(header, one)
              : "(%s m / {%s}*m)".formatted(header, one);
      Protocol layout = Solvers.layout(repeats.get(random.nextInt(repeats.size())).formatted(unit));
      List<Case> cases = new ArrayList<>();
      for (int row = 0; row < Math.min(layout.capacity().mostCases(), 1 + round % 7); row++) {
        Map<String, long[]> columns = new HashMap<>();
        layout
            .capacity()
            .columns()
            .forEach(
                name ->
                    columns.put(
                        name.toLowerCase(Locale.ROOT),
                        random
                            .longs(
                                name.equals("S")
                                    ? random.nextInt(3)
                                    : layout.capacity().isList(name) ? 2 : 1,
                                0,
                                2)
                            .toArray()));
        Case next =
            nim(
                random
                    .longs(
                        layout.capacity().fixedPiles()
                            + layout.capacity().pileStep() * (1L + random.nextInt(4)),
                        0,
                        Long.MAX_VALUE)
                    .toArray(),
                columns);
        if (cases.isEmpty() || layout.capacity().mayShareInput(cases.get(0), next)) {
          cases.add(next);
        }
      }
      assertThat(read(layout, layout.write(cases).text()))
          .as("%s", layout.name())
          .map(LayoutTest::show)
          .isEqualTo(cases.stream().map(LayoutTest::show).toList());
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "t / {n / pile*m}*t | character 15: expected a count that comes earlier",
        "{n pile*n | character 10: expected }",
        "{n piles*n} | write pile for each",
        "t {n pile*n} | character 1: the count t repeats nothing",
        "pile {pile} | inside the case",
        "{pile} {pile} | one case",
        "{pile}*3 K | must come before",
        "{m (n pile*n)*m} | give it a capital",
        "{pile... pile} | nothing can follow",
        "{pile...}... | takes all the rest of the input",
        "t / {pile...}*t | takes all the rest of the input",
        "{pile, pile} | character 6"
      })
  void aMistakeIsShownAtItsPlace(String text, String message) {
    assertThatThrownBy(() -> Solvers.layout(text))
        .isInstanceOf(UsageException.class)
        .hasMessageContainingAll(message, text, "^");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "{n L / pile*n} | 2 3/4 x | a.in, line 2, case 1: layout '{n L / pile*n}' expects a pile from 0 to 2^63-1, but found 'x'",
        "{pile}... 0 | 3/4/ | or 0 for the end, but found the end of the input",
        "{1 pile} | 2 5 | expects the number 1, but found 2",
        "{pile} | 1/2 | line 2, case 1: layout '{pile}' expects the end of the input",
        "n {pile*n}... | 0 5 | would never end"
      })
  void inputThatDoesNotFitIsNamed(String text, String input, String message) {
    assertThatThrownBy(() -> read(Solvers.layout(text), input.replace('/', '\n')))
        .isInstanceOf(UsageException.class)
        .hasMessageContaining(message);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "{pile pile pile} | carries 3 piles",
        "{pile pile}... 0 | taken for the end",
        "{n (pile pile pile)*n} | no room",
        "{n m pile*n pile*m} | read but not written"
      })
  void aRowThatDoesNotFitIsNeverWritten(String text, String message) {
    assertThatThrownBy(() -> Solvers.layout(text).write(List.of(nim(new long[] {0, 1}, Map.of()))))
        .hasMessageContaining(message);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "Case #{case}: {winner} | Case  #1:\tfirst | ",
        "Case #{case}: {winner} | Case #1: second | WRONG_ANSWER",
        "Case #{case}: {winner} | case #1: first | MALFORMED_OUTPUT",
        "Case #{case}: {winner} | Case #2: first | MALFORMED_OUTPUT",
        "{winner} | firstly | MALFORMED_OUTPUT",
        "{grundy} {winning_count} {least_take} | 4 3 4 | ",
        "{least_take} | 5 | WRONG_ANSWER",
        "{winner} / {move_pile} {move_take} | first 3 4 | ",
        "{move_pile} {move_take} | 3 1 | BLUNDER",
        "{move_pile} {move_take} | 3 8 | ILLEGAL",
        "{move_pile} {move_take} | 0 0 | ILLEGAL",
        "{move_take} | 4 | ",
        "{move_pile} | 2 | ",
        "{after} | 5 2 7 | ",
        "{after} | 5 6 7 | ILLEGAL",
        "{move_pile} {move_take} {after} | 2 4 5 2 7 | ",
        "{move_pile} {move_take} {after} | 9 9 5 2 7 | ILLEGAL",
        "{move_pile} {move_take} {after} | 0 0 5 2 7 | ILLEGAL",
        "{move_take} {after} | 3 5 2 7 | ILLEGAL",
        "{move_pile} {after} | 3 5 2 7 | ILLEGAL",
        "{move_pile} {move_take} {after} | 1 4 5 2 7 | ILLEGAL",
        "{after} | 5 6 -1 | ILLEGAL"
      })
  void anAnswerIsJudgedWordByWord(String text, String output, Verdict verdict) {
    AnswerFormat format = new AnswerFormat(WinnerWords.of(null), text, null, null, null);
    Grader grader = new Grader(Solvers.RULES, format.words(), Setting::key);
    Case position = nim(new long[] {5, 6, 7}, Map.of());
    Reply said = new AnswerScanner(format, output, false).next(true, 1);
    assertThat(said == null ? Verdict.MALFORMED_OUTPUT : grader.grade(position, said).verdict())
        .isEqualTo(verdict);
    assertThat(
            grader
                .grade(
                    position,
                    new AnswerScanner(format, format.write(position.label(Solvers.RULES), 1), false)
                        .next(true, 1))
                .verdict())
        .isNull();
  }

  @Test
  void aMoveThatIsNoneIsReportedInTheSolversWords() {
    AnswerFormat format =
        new AnswerFormat(WinnerWords.of(null), "{move_pile} {move_take}", null, null, null);
    Judgement judgement =
        new Grader(Solvers.RULES, format.words(), Setting::key)
            .grade(
                nim(new long[] {5}, Map.of()),
                new AnswerScanner(format, "1 9", false).next(true, 1));
    assertThat(List.of(judgement.expected(), judgement.actual(), judgement.detail()))
        .containsExactly("1:0", "1 9", "no such move");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "nim | 3 3 | {move_take} | -1 | -1 | ",
        "nim | 3 3 | {move_pile} {move_take} | 0 0 | 0 0 | ",
        "nim | 3 3 | {least_take} | 0 | 0 | ",
        "nim | 3 4 | {least_take} | 0 | 0 | WRONG_ANSWER",
        "subtraction:2,3 | 5 | {move_pile} | {move_pile} | 1 | ",
        "subtraction:1000000000..2000000000 | 5000000000 3000000000 | {move_take} | 0 | 1500000001 | ",
        "subtraction:1000000000..2000000000 | 3000000000 2500000000 | {move_take} | 0 | 1500000001 | ",
        "subtraction:1000000000..2000000000 | 2500000000 3000000000 | {move_pile} | 0 | 2 | ",
        "staircase | 2 1 3 | {move_pile} {move_take} | No | 3 1 | ",
        "kayles | 4 0 | {after} | No | 1 1 0 | ",
        "moore:2 | 5 | {least_take} | 0 | 5 | "
      })
  void eitherTextMayHaveFields(
      String variant, String piles, String won, String lost, String output, Verdict verdict) {
    AnswerFormat format = new AnswerFormat(WinnerWords.of(null), null, won, lost, null);
    Grader grader = new Grader(Solvers.RULES, format.words(), Setting::key);
    long[] numbers = Stream.of(piles.split(" ", -1)).mapToLong(Long::parseLong).toArray();
    Case position =
        Case.of(Labels.of(Solvers.RULES.find(variant, null), numbers, 0), null, Map.of());
    Function<String, Verdict> verdictOn =
        text ->
            grader.grade(position, new AnswerScanner(format, text, false).next(true, 1)).verdict();
    assertThat(verdictOn.apply(output)).isEqualTo(verdict);
    assertThat(verdictOn.apply(format.write(position.label(Solvers.RULES), 1))).isNull();
  }
}
