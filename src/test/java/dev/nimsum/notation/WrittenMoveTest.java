package dev.nimsum.notation;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WrittenMoveTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          2 : 3     | MOVE       | 2:3
          3:5 1:4+2 | MOVE       | 1:2+4 3:5
          [3, 1]    | MOVE       | [3 1]
          ''        | NONE       |
          None      | NONE       |
          -1        | NONE       |
          0:0       | IMPOSSIBLE |
          1:-2      | IMPOSSIBLE |
          1:0 1:2   | IMPOSSIBLE |
          take 3    | UNREADABLE |
          7         | UNREADABLE |
          """)
  void knowsItsKindAndKeepsItsText(String text, WrittenMove.Kind kind, String canonical) {
    WrittenMove written = WrittenMove.read(text);
    assertThat(written.kind()).isEqualTo(kind);
    assertThat(written.text()).isEqualTo(text);
    assertThat(written.move() == null ? null : WrittenMove.of(written.move()).text())
        .isEqualTo(canonical);
  }
}
