package dev.nimsum.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nimsum.job.verify.VerifyFixture;
import dev.nimsum.judge.Solvers;
import dev.nimsum.testing.Cli;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The items {@code pile1} to {@code pile4}. */
class PartLayoutTest extends VerifyFixture {
  private static final String GAME = "--game=g=" + sample("two-lists.rules");

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "{n / pile1*n / pile2*n}... | 3/1 3 5/2 4 6/",
        "{n / pile2*n / pile1*n}... | 3/2 4 6/1 3 5/",
        "{n / (pile2 pile1 /)*n}... | 3/2 1/4 3/6 5/",
        "{n / (pile1 pile3)*n / pile2*n}... | 2/1 3 4 6/2 5/",
        "{pile1*2 / pile2*2 / pile3*2}... | 1 4/2 5/3 6/"
      })
  void eachItemIsItsNumberOfTheNextPart(String items, String lines) throws IOException {
    Protocol layout = Solvers.layout(items);
    Case position = Solvers.position("nim", 1, 2, 3, 4, 5, 6);
    String text = lines.replace('/', '\n').repeat(2);
    assertThat(layout.write(List.of(position, position)).text()).isEqualTo(text);
    CaseReader reader =
        layout.read(InputText.ofFile("test", new ByteArrayInputStream(text.getBytes(UTF_8))));
    for (int round = 0; round < 2; round++) {
      assertThat(reader.next()).isTrue();
      assertThat(reader.piles().toArray()).containsExactly(1, 2, 3, 4, 5, 6);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "{n / pile*n / pile2*n} | not both",
        "{n / pile1*n / pile3*n} | pile1 to pile3 equally often",
        "{n m / pile1*n / pile2*m} | equally often",
        "{n / pile*n / pile*n} | ambiguous",
        "{n / (pile*n /)*2} | ambiguous",
        "{pile*2 / pile*2} | ambiguous",
        "{n / (pile1 pile2 pile3)*n} | parts of 3 numbers, but those of g have 2"
      })
  void aLayoutThatCouldPairWronglyIsRefused(String items, String message) {
    assertThatThrownBy(() -> Solvers.layout(items).capacity().checkParts("g", 2))
        .hasMessageContaining(message);
  }

  private static Cli.Result solve(String variant, String layout) throws IOException {
    InputStream real = System.in;
    System.setIn(new ByteArrayInputStream(Files.readAllBytes(sample("two-lists.in"))));
    try {
      return Cli.run("solve", variant, GAME, "--layout", layout, "--answer-format={grundy}");
    } finally {
      System.setIn(real);
    }
  }

  /** A part (a, b) has the value a XOR (b mod 2): (1, 1) has 0, (2, 0) has 2, and (1, 2) has 1. */
  @Test
  void solveReadsTheListsSideBySide() throws IOException {
    assertThat(solve("g", "{n / pile1*n / pile2*n}").exits(0).lines()).containsExactly("2");
    for (String inOneList : List.of("{n / (pile pile)*n}", "{n / (pile*2 /)*n}", "{K pile*4}")) {
      assertThat(solve("g", inOneList).exits(0).lines()).containsExactly("0");
    }
    assertThat(solve("nim", "{n / pile*n / pile*n}").exits(0).lines()).containsExactly("2");
    assertThat(solve("nim", "{n / pile1*n / pile2*n}").exits(2).err()).contains("plain pile");
  }

  @Test
  void everyCommandRefusesPlainPilesInTwoLists() throws IOException {
    String layout = "{n / pile*n / pile*n}";
    assertThat(solve("misere-g", layout).exits(2).err()).contains("ambiguous");
    String input = "--input=" + sample("two-lists.in");
    for (String command :
        List.of("label " + input, "verify --solver=true", "generate --format=judge")) {
      Object[] common = {GAME, "--variant=g", "--layout=" + layout, "--output=" + out()};
      Object[] words = Stream.concat(Stream.of(command.split(" ", 2)), Stream.of(common)).toArray();
      assertThat(Cli.run(words).exits(2).err()).contains("ambiguous", "pile1*n / pile2*n");
    }
  }

  @Test
  void aSolverGetsTheListsApart() {
    String solver =
        "read -r n; read -r a; read -r b; v=0; for x in $a; do v=$((v ^ x)); done;"
            + " for x in $b; do v=$((v ^ x % 2)); done; echo $v";
    Cli.run(
            "verify",
            GAME,
            "--variant=g",
            "--layout={n / pile1*n / pile2*n}",
            "--answer-format={grundy}",
            "--rows=20",
            "--solver=" + solver,
            "--output=" + out())
        .exits(0);
  }
}
