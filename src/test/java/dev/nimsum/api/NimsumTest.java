package dev.nimsum.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import org.junit.jupiter.api.Test;

class NimsumTest {
  private final Nimsum nimsum = new Nimsum();

  @Test
  void solvesAPosition() {
    Solution solution = nimsum.solve("Bash:3", 5, 2);
    assertThat(solution.variant()).isEqualTo("subtraction");
    assertThat(solution.params()).hasValue("1..3");
    assertThat(solution.winner()).isEqualTo(Winner.FIRST);
    assertThat(solution.grundy()).hasValue(3);
    assertThat(solution.move()).hasValue("1:2");
    assertThat(solution.moves(10)).containsExactly("1:2", "2:1");
  }

  @Test
  void leavesOutWhatAPositionDoesNotHave() {
    Solution solution = nimsum.solve("misere-nim", 1);
    assertThat(solution.winner()).isEqualTo(Winner.SECOND);
    assertThat(solution.params()).isEmpty();
    assertThat(solution.grundy()).isEmpty();
    assertThat(solution.move()).isEmpty();
  }

  @Test
  void keepsItsOwnCopyOfThePiles() {
    long[] piles = {3, 4, 5};
    Solution solution = nimsum.solve("nim", piles);
    piles[0] = 0;
    assertThat(solution.move()).hasValue("1:1");
  }

  @Test
  void refusesWhatTheJobRejects() {
    assertThat(reason(nimsum, "nim", -1)).isEqualTo("negative_pile");
    assertThat(reason(nimsum, "nym", 1)).isEqualTo("unknown_variant");
    assertThat(reason(nimsum, "wythoff", 1)).isEqualTo("wrong_pile_count");
    assertThat(reason(nimsum, "nim", new long[1_000_001])).isEqualTo("too_many_piles");
    assertThat(reason(nimsum.withMaxTable(100), "grundy", 5000)).isEqualTo("table_limit");
  }

  @Test
  void playsOnAGraph() throws IOException {
    Nimsum withMaze = nimsum.withGraph("maze", edges("2,1\n2,0\n1,0\n")).withMaxTable(10);
    assertThat(withMaze.solve("graph:maze", 2, 1).move()).hasValue("1:1");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> nimsum.withGraph("loop", edges("1,2\n2,1\n")))
        .withMessageContaining("cycle");
  }

  private static String reason(Nimsum nimsum, String variant, long... piles) {
    return catchThrowableOfType(BadPositionException.class, () -> nimsum.solve(variant, piles))
        .reason();
  }

  private static InputStream edges(String lines) {
    return new ByteArrayInputStream(lines.getBytes(UTF_8));
  }
}
