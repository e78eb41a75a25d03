package dev.nimsum.protocol;

import static dev.nimsum.judge.Solvers.position;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.nimsum.error.UsageException;
import dev.nimsum.judge.CaseQueue;
import dev.nimsum.judge.Problem;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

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
    assertThat(CaseWriter.write(Protocols.named(name), cases).text()).isEqualTo(text);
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
    assertThat(JsonLine.parse("{\"winner\":\f\"2 x\", \"grundy\": 007, \"move\": 2:8}\r"))
        .isEqualTo(Map.of("winner", "2 x", "grundy", "007", "move", "2:8"));
    assertThat(List.of("{\"winner\": first}", "{\"a\": 1} {}", "{1 : 2}", "[1]", ""))
        .allMatch(line -> JsonLine.parse(line) == null);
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
                      new Problem(Protocols.named(name), List.of(), List.of(), Long.MAX_VALUE),
                      position(other, 3))
                  .add(position(one, 1, 2));
              CaseWriter.write(Protocols.named(name), List.of(position(one, 1, 2)));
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
        new CaseReader(
            Protocols.named(protocol),
            "input",
            new ByteArrayInputStream(text.getBytes(UTF_8)),
            () -> {});
    List<String> cases = new ArrayList<>();
    while (reader.next()) {
      cases.add(reader.params() + " " + Arrays.toString(reader.piles().toArray()));
    }
    return cases;
  }
}
