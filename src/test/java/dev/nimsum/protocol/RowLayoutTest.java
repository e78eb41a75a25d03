package dev.nimsum.protocol;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nimsum.error.UsageException;
import dev.nimsum.judge.Solvers;
import dev.nimsum.rules.Boards;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The item {@code row}. In the inputs here, a semicolon is a line end. */
class RowLayoutTest {
  private static List<Case> cases(String boards) {
    return Stream.of(boards.split(" ", -1)).map(Solvers::cram).toList();
  }

  private static String read(String layout, InputStream input) throws IOException {
    CaseReader reader = Solvers.layout(layout).read(InputText.ofFile("test", input));
    List<String> boards = new ArrayList<>();
    while (reader.next()) {
      boards.add(reader.board());
    }
    return String.join(" ", boards);
  }

  private static InputStream bytes(String text) {
    return new ByteArrayInputStream(text.getBytes(UTF_8));
  }

  /** As a pipe may give them. */
  private static InputStream oneByOne(String text) {
    return new ByteArrayInputStream(text.getBytes(UTF_8)) {
      @Override
      public synchronized int read(byte[] into, int from, int length) {
        return super.read(into, from, Math.min(1, length));
      }
    };
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "{n m / (row /)*n} | ..#/... | 2 3;..#;...;",
        "{m n / (row /)*n} | ..#/... | 3 2;..#;...;",
        "t / {n / (row /)*n}*t | ../.# é | 2;2;..;.#;1;é;",
        "{(row /)*2}... | ../.# .../... | ..;.#;...;...;",
        "{m / row / row}... | ../.# ./. | 2;..;.#;1;.;.;",
        "{n / row / (row /)*n-1} | ../.#/## | 3;..;.#;##;",
        "{n m / (row /)*n}... 0 0 | 01/00 0 | 2 2;01;00;1 1;0;0 0;",
        "{row}... 0 | 00 010 .# 1 | 00;010;.#;1;0;",
        "{row row}... 0 0 | 0/1 1/0 | 0 1;1 0;0 0;",
        "{(row /)...} | ../.# | ..;.#;",
        "t / {n m / (row /)*n}*t | [] . | 2;0 0;1 1;.;",
        "(n m / t / {(row /)*n}*t)... | ../.. .#/.. ... | 2 2;2;..;..;.#;..;1 3;1;...;",
        "{k / (n m / (row /)*n)*k}... | ../.#+... [] . | 2;2 2;..;.#;1 3;...;0;1;1 1;.;",
        "{k n m / ((row /)*n)*k} | ../.#+##/.. | 2 2 2;..;.#;##;..;",
        "{k / (m row /)*k} | ..+... | 2;2 ..;3 ...;",
        "{k / (row*1 /)*k} | ..+... | 2;..;...;"
      })
  void whatIsWrittenIsReadBack(String layout, String boards, String lines) throws IOException {
    String text = lines.replace(';', '\n');
    assertThat(Solvers.layout(layout).write(cases(boards)).text()).isEqualTo(text);
    assertThat(read(layout, bytes(text))).isEqualTo(boards);
    assertThat(read(layout, oneByOne(text.replace("\n", " \r\n").strip()))).isEqualTo(boards);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "{n m / (row /)*n} | ..+..",
        "{(row /)*2} | ...",
        "{(row /)*2} | ././.",
        "{row} | []",
        "{k n m / ((row /)*n)*k} | ..+...",
        "{k n m / ((row /)*n)*k} | ..+../..",
        "{k n m / ((row /)*n)*k} | ../..+..",
        "{(n m / (row /)*n)*2} | ..",
        "{(n m / (row /)*n)*2} | .+.+.",
        "m t / {row}*t | .. ...",
        "{row}... 0 | 0",
        "{n m / (row /)*n}... 0 0 | []"
      })
  void boardsThatWouldBeReadAsOthersAreNotWritten(String layout, String boards) {
    assertThatThrownBy(() -> Solvers.layout(layout).write(cases(boards)))
        .isInstanceOf(UsageException.class)
        .hasMessageContaining("has no room for")
        .hasMessageNotContaining("pile");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "{n m / (row /)*n} | 2 3;...;.. | line 3, case 1 | 3 cells in one word, which is the stated",
        "{n m / (row /)*n} | 1 3;0 1 0 | line 2, case 1 | found '0' with 1",
        "{n / (row /)*n}... | 1;.;2;..;... | line 5, case 2 | 2 cells in one word, like the row before",
        "{n / (row /)*n} | 3;..;.. | line 3, case 1 | found the end of the input",
        "{n / (row /)*n} | 1;..;.. | line 3, case 1 | expects the end of the input",
        "{row} | .+. | line 1, case 1 | found '.+.'",
        "{row} | .é | line 1, case 1 | in UTF-8"
      })
  void aRowThatDoesNotFitIsShownAtItsLine(String layout, String lines, String place, String what) {
    InputStream input = new ByteArrayInputStream(lines.replace(';', '\n').getBytes(ISO_8859_1));
    assertThatThrownBy(() -> read(layout, input)).hasMessageContainingAll("test, " + place, what);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "{n m k / (row /)*n} | the count k repeats nothing",
        "{row m} | the count m repeats nothing",
        "row / {row} | inside the case",
        "{pile row} | not both",
        "{n / (row /)*n / (row /)*n} | where a board ends",
        "{k / row / (row*2)*k} | where a board ends",
        "{k / ((row*2)*2)*k} | where a board ends"
      })
  void aLayoutThatCouldBeMisreadIsRefused(String layout, String message) {
    assertThatThrownBy(() -> Solvers.layout(layout)).hasMessageContaining(message);
  }

  @Test
  void anyLayoutRefusesBoardsOrReadsThemBack() throws IOException {
    Random random = new Random(3);
    List<Case> known = cases("[] 0 1 00 01 0/1 1/0 00/01 0/0/1 0+1 00+0 0/1+1/0 0+0/1");
    int readBack = 0;
    for (int round = 0; round < 20_000; round++) {
      String layout =
          pick(random, "", "m ", "n ", "t ", "m t ")
              + "{"
              + items(random, 0)
              + "}"
              + pick(random, "", "*t", "...", "... 0", "... 0 0");
      List<Case> cases =
          random.ints(random.nextInt(1, 3), 0, known.size()).mapToObj(known::get).toList();
      String text;
      try {
        text = Solvers.layout(layout).write(cases).text();
      } catch (UsageException refused) {
        continue;
      }
      assertThat(read(layout, bytes(text)))
          .as("%s%n%s", layout, text)
          .isEqualTo(
              cases.stream()
                  .map(each -> Boards.text(each.piles()))
                  .collect(Collectors.joining(" ")));
      readBack++;
    }
    assertThat(readBack).isGreaterThan(300);
  }

  private static String items(Random random, int depth) {
    String item = depth < 2 && random.nextBoolean() ? "(" + items(random, depth + 1) + ")" : "row";
    return pick(random, "", "", "n ", "m ", "k ", "n m ", "row ")
        + item
        + pick(random, "", "*n", "*n", "*k", "*2", "*n-1", "*k+1", "...", "... 0");
  }

  private static String pick(Random random, String... choices) {
    return choices[random.nextInt(choices.length)];
  }

  @Test
  void whereItRepeatsSomethingItIsACount() {
    Protocol layout = Solvers.layout("{row / pile * row}");
    assertThat(layout.write(List.of(Solvers.position("nim", 4, 5))).text()).isEqualTo("2\n4 5\n");
  }
}
