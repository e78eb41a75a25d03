package dev.nimsum.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.nimsum.testing.Cli;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.w3c.dom.Document;

/** The commands that start no Spark. */
class PlainCommandsTest {
  @TempDir Path folder;

  private static Cli.Result run(String words, String input) {
    InputStream real = System.in;
    System.setIn(new ByteArrayInputStream(input.replace('/', '\n').getBytes(UTF_8)));
    try {
      return Cli.run((Object[]) words.split(" ", -1));
    } finally {
      System.setIn(real);
    }
  }

  @Test
  void solveExplainsItself() {
    assertThat(run("solve subtraction:2,5 2 4 705", "").exits(0).out())
        .contains("winner: first", "grundy: 3", "3:703 (take 2 from pile 3)", "period 7")
        .contains("g(2) = 1, g(4) = 0, g(705) = 2", "1 xor 0 xor 2 = 3");
  }

  @Test
  void solvePrintsJson() throws IOException {
    JsonNode json = new ObjectMapper().readTree(run("solve wythoff 4 6 --json", "").exits(0).out());
    assertThat(json.get("winner").asText()).isEqualTo("first");
    assertThat(json.get("grundy").isNull()).isTrue();
    assertThat(json.get("move").asText()).isEqualTo("1:3 2:5");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          solve nim --protocol cases --words Yes,No  | 2/2/1 1/2/1 0                  | No/Yes
          solve subtraction --protocol single-set    | 2/2 5/3/2 4 7                  | first
          solve fibonacci --protocol values          | 3/2/13/10000                   | second/second/first
          solve misere-nim --protocol lines          | 2 1 1/3 2 1 3/0                | first/second/first
          solve nim --protocol jsonl                 | {"variant":"kayles","piles":[4]} | {"winner": "first", "grundy": 1, "move": "1:1+1"}
          table kayles --period                      | ''                             | {"preperiod": 71, "period": 12}
          table bash:4 --period                      | ''                             | {"preperiod": 0, "period": 5}
          table officers --period --max-table 999    | ''                             | {"preperiod": null, "period": null, "observed_preperiod": null, "observed_period": null, "observed_to": 999}
          table split --to 4                         | ''                             | pile,grundy/0,0/1,1/2,2/3,4/4,7
          """)
  void prints(String words, String input, String expected) {
    assertThat(String.join("/", run(words, input).exits(0).lines())).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          solve nim 3 -4                      | ''      | -4
          solve wythoff 1                     | ''      | exactly 2
          solve wythoff --protocol lines      | 1 5     | case 1
          solve graph:a 1 --graph a=no.csv    | ''      | no.csv
          table nim                           | ''      | --to N
          table misere-nim --to 3             | ''      | no table
          table grundy --to 99999999          | ''      | --max-table
          table nim --to 3 --plot a.png       | ''      | .svg
          """)
  void refuses(String words, String input, String hint) {
    Cli.Result result = run(words, input).exits(2);
    assertThat(result.err()).contains(hint);
    assertThat(result.out()).isEmpty();
  }

  @Test
  void aPlotIsSvgInWhichNamesStayText() throws Exception {
    Path edges = Files.writeString(folder.resolve("edges.csv"), "1,0\n");
    Path plot = folder.resolve("plot.svg");
    Cli.run("table", "graph:<a>&", "--graph", "<a>&=" + edges, "--to", 5, "--plot", plot).exits(0);
    Document svg = DocumentBuilderFactory.newInstance().newDocumentBuilder().parse(plot.toFile());
    assertThat(svg.getElementsByTagName("title").item(0).getTextContent()).endsWith("graph:<a>&");

    Cli.run("table", "kayles", "--to", 100, "--plot", plot).exits(0);
    assertThat(Files.readString(plot)).contains("From pile 71 on", "period 12", "id='period'");
  }

  @Test
  void variantsListsUsersGamesToo() {
    assertThat(run("variants", "").exits(0).lines())
        .contains("nim", "moore:K", "graph:NAME", "thirds");
  }
}
