package dev.nimsum.protocol;

import static dev.nimsum.judge.Solvers.position;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.nimsum.error.Setting;
import dev.nimsum.error.UsageException;
import dev.nimsum.judge.CaseQueue;
import dev.nimsum.judge.Constraints;
import dev.nimsum.judge.Problem;
import dev.nimsum.judge.Solvers;
import dev.nimsum.judge.grade.Grader;
import dev.nimsum.judge.grade.Verdict;
import dev.nimsum.protocol.catalog.Protocols;
import dev.nimsum.protocol.json.JsonLines;
import dev.nimsum.protocol.json.JsonPrinter;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class ProtocolTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          single     | 1/9/                                                     | null
          single-set | 4/1 2 3 7/1/9/                                           | 1,2,3,7
          cases      | 1/1/9/                                                   | null
          cases-set  | 1/4/1 2 3 7/1/9/                                         | 1,2,3,7
          values     | 1/9/                                                     | null
          lines      | 1 9/                                                     | null
          jsonl      | {"variant":"subtraction","params":"1..3,7","piles":[9]}/ | 1..3,7
          """)
  void writesAndReadsEachLayout(String name, String layout, String params) throws IOException {
    String text = layout.replace('/', '\n');
    List<Case> cases = List.of(position("subtraction:7,1,2,3", 9));
    assertThat(Solvers.protocol(name).write(cases).text()).isEqualTo(text);
    assertThat(read(name, text)).containsExactly(params + " [9]");
  }

  @Test
  void readsInputAsPeopleSaveIt() throws IOException {
    assertThat(read("cases", "\uFEFF3\r\n2\r\n1 9223372036854775807\r\n0\r\n\r\n1 4"))
        .containsExactly("null [1, 9223372036854775807]", "null []", "null [4]");
    assertThat(
            read(
                "jsonl",
                "\n{ \"n\": {\"a\": \"\\u00e9\\\"\"}, \"params\": [2, 5], \"piles\": [] }"))
        .containsExactly("2,5 []");
  }

  @Test
  void takesJsonAsSolversPrintItByHand() {
    String line = "{\"winner\":\f\"2 x\", \"grundy\": 007, \"move\": 2:8}\r";
    assertThat(JsonLines.USUAL.replies(line).next(true, 1))
        .isEqualTo(new Reply.Parts(line, "2 x", "007", "2:8"));
    assertThat(List.of("{\"winner\": first}", "{\"winner\": 1} {}", "{1 : 2}", "[1]"))
        .allMatch(text -> JsonLines.USUAL.replies(text).next(true, 1) instanceof Reply.Illegible);
  }

  static List<String> names() {
    return Protocols.NAMES;
  }

  /** Taking 2 or 3 stones, piles of 0 and 1 modulo 5 are lost. */
  @ParameterizedTest
  @MethodSource("names")
  void eachProtocolReadsItsOwnCasesAndAnswers(String name) throws IOException {
    Protocol protocol = Solvers.protocol(name);
    Grader grader = new Grader(Solvers.RULES, protocol.format().words(), Setting::key);
    Case lost = position("subtraction:2,3", 6);
    SolverInput input = protocol.write(List.of(lost));
    assertThat(read(name, input.text())).singleElement().asString().endsWith("[6]");
    Replies replies =
        protocol.replies(input.answers(protocol, protocol.format().words(), Solvers.RULES));
    Reply reply = Objects.requireNonNull(replies.next(true, 1));
    assertThat(replies.isAtEnd()).isTrue();
    assertThat(grader.grade(lost, reply).verdict()).isNull();
    assertThat(grader.grade(position("subtraction:2,3", 7), reply).verdict())
        .isEqualTo(Verdict.WRONG_ANSWER);
  }

  @Test
  void printsJsonThatAnotherParserReads() throws IOException {
    Map<String, Object> fields = Map.of("a\"", List.of("é\n\\", true, 7));
    String json = JsonPrinter.write(fields);
    assertThat(json).matches("[ -~]*");
    assertThat(new ObjectMapper().readValue(json, Object.class)).isEqualTo(fields);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          cases  | 2/1/5/                 | the number of piles, but found the end of the input
          cases  | 1/2/5 -1/              | line 3, case 1
          single | 1/9223372036854775808/ | 9223372036854775808
          single | 1/5 6/                 | expects the end of the input
          lines  | 2000000 1/             | 0 to 1000000 repeats
          jsonl  | {"piles":[1.5]}/       | 1.5
          jsonl  | {"piles":[1,]}/        | a JSON object
          """)
  void namesWhatBreaksTheProtocol(String name, String layout, String message) {
    assertThatThrownBy(() -> read(name, layout.replace('/', '\n')))
        .isInstanceOf(UsageException.class)
        .hasMessageContaining(message);
  }

  @ParameterizedTest
  @CsvSource({
    "cases, nim, misere-nim, does not tell the solver the rules",
    "lines, subtraction:2, subtraction:3, cases-set",
    "cases-set, subtraction:2, misere-subtraction:1..2, does not tell",
    "single-set, nim, nim, has none",
    "cases-set, bash:1000000000000, bash:1000000000000, up to 1000000 moves",
    "values, nim, nim, one pile a case"
  })
  void refusesRulesThatItCannotCarry(String name, String one, String other, String message) {
    assertThatThrownBy(
            () -> {
              new CaseQueue(
                      new Problem(Solvers.protocol(name), List.of(), Constraints.NONE),
                      position(other, 3))
                  .add(position(one, 1, 2));
              Solvers.protocol(name).write(List.of(position(one, 1, 2)));
            })
        .hasMessageContaining(message);
  }

  @Test
  void readsWinnersInTheUsualSpellingsOrTheGivenPair() {
    WinnerWords usual = WinnerWords.of(null);
    assertThat(List.of("FIRST", "Yes", "a", "Win", "W", "true", " Alice ", "1"))
        .allMatch(usual::firstWins);
    assertThat(List.of("second", "NO", "B", "lose", "l", "False", "Bob", "0"))
        .noneMatch(usual::firstWins);
    assertThat(usual.firstWins("maybe")).isNull();
    assertThat(WinnerWords.of("0,1").firstWins("0")).isTrue();
    assertThat(usual.asIn("No\nYes\n").word(true)).isEqualTo("Yes");
    assertThatThrownBy(() -> WinnerWords.of("Yes,YES")).hasMessageContaining("two different words");
  }

  private static List<String> read(String protocol, String text) throws IOException {
    CaseReader reader =
        Solvers.protocol(protocol)
            .read(InputText.ofFile("input", new ByteArrayInputStream(text.getBytes(UTF_8))));
    List<String> cases = new ArrayList<>();
    while (reader.next()) {
      cases.add(reader.params() + " " + Arrays.toString(reader.piles().toArray()));
    }
    return cases;
  }
}
