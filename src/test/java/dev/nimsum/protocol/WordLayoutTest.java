package dev.nimsum.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nimsum.game.Labels;
import dev.nimsum.judge.Solvers;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Columns whose numbers are spelled as words. */
class WordLayoutTest {
  private static final Protocol LAYOUT = Solvers.layout("{Who=Ann|Bjørn pile}... 0");

  private static Case startedBy(long who) {
    return Case.of(
        Labels.of(Solvers.RULES.find("nim", null), new long[] {7}, 0),
        null,
        Map.of("who", new long[] {who}));
  }

  private static CaseReader reader(String text) throws IOException {
    return LAYOUT.read(InputText.ofFile("test", new ByteArrayInputStream(text.getBytes(UTF_8))));
  }

  @Test
  void eachWordStandsForItsPlace() throws IOException {
    String text = "Bjørn 7\nAnn 7\n0\n";
    assertThat(LAYOUT.write(List.of(startedBy(1), startedBy(0))).text()).isEqualTo(text);
    CaseReader reader = reader(text);
    for (long who : new long[] {1, 0}) {
      assertThat(reader.next()).isTrue();
      assertThat(reader.column("Who")).containsExactly(who);
    }
    assertThat(reader.next()).isFalse();
  }

  @Test
  void anyOtherWordOrNumberIsRefused() {
    assertThatThrownBy(() -> reader("ann 7\n0\n").next())
        .hasMessageContainingAll("line 1", "Ann or Bjørn", "'ann'");
    assertThatThrownBy(() -> LAYOUT.write(List.of(startedBy(2))))
        .hasMessageContainingAll("no word for Who=2", "Who=0..1");
  }

  @ParameterizedTest
  @ValueSource(strings = {"{Who= pile}", "{Who=Ann pile}", "{Who=Ann|Ann pile}"})
  void aColumnNeedsDifferentWords(String layout) {
    assertThatThrownBy(() -> Solvers.layout(layout))
        .hasMessageContainingAll("character 6", "different words");
  }
}
