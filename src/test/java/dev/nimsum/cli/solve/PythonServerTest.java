package dev.nimsum.cli.solve;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.StringWriter;
import java.util.Base64;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The form of the lines. src/test/python/test_solve.py checks the answers against a search. */
class PythonServerTest {
  private static final String WINNERS = "'moves':'none','add':[],'no_grundy':true,";
  private static final String BUILT_IN = "'slot':0,'game':[],'graph':[],";

  private static List<String> answers(String... requests) throws IOException {
    StringWriter out = new StringWriter();
    String input = "{" + WINNERS + String.join("}{" + WINNERS, requests) + "}";
    new PythonServer(out)
        .answerAll(new ByteArrayInputStream(input.replace('\'', '"').getBytes(UTF_8)));
    List<String> lines = out.toString().replace('"', '\'').lines().toList();
    assertThat(lines).hasSize(requests.length + 1).startsWith("ready");
    return lines.subList(1, lines.size());
  }

  private static String rules(int slot, String code) {
    return "'slot':%s,'graph':[],'game':[{'name':'g','path':'g.rules','base64':'%s'}],"
        .formatted(slot, Base64.getEncoder().encodeToString(code.getBytes(UTF_8)));
  }

  @Test
  void anErrorFollowsTheRowsBeforeIt() throws IOException {
    assertThat(
            answers(
                BUILT_IN + "'variant':'nim','position':[[1],[{'bad':'is odd'}],[2]]",
                "'slot':0,'variant':'nim','position':[[1,1],[2],[2]],'move':[null,[1],'pass']"))
        .containsExactly(
            "{'names': ['winner'], 'cells': ['first'], 'error': 'pile is odd'}",
            "{'names': ['winner', 'grade'], 'cells': "
                + "['second', 'lost','first', 'blunder','first', 'malformed_output']}");
  }

  @Test
  void badOptionsHaveNoRowsAndAreSpelledAsKeywords() throws IOException {
    assertThat(answers(BUILT_IN + "'max_table':0,'variant':'nim','position':[[1]]").get(0))
        .startsWith("{'error': 'max_table is 0;");
  }

  @Test
  void eachSlotKeepsItsRules() throws IOException {
    String question = "'variant':'g','position':[[2]]";
    assertThat(
            answers(
                rules(0, "void part(long n) { if (n > 0) move(n - 1); }") + question,
                rules(1, "void part(long n) { if (n > 0) move(0); }") + question,
                "'slot':0," + question))
        .map(line -> line.contains("first"))
        .containsExactly(false, true, false);
  }
}
