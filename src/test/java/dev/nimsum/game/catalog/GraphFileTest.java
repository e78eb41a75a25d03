package dev.nimsum.game.catalog;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nimsum.error.UsageException;
import dev.nimsum.game.Graph;
import dev.nimsum.game.GraphFile;
import dev.nimsum.game.Labels;
import dev.nimsum.game.UserRules;
import dev.nimsum.play.Game;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.stream.LongStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GraphFileTest {
  private static Graph read(byte[] bytes) throws IOException {
    return GraphFile.read("edges.csv", new ByteArrayInputStream(bytes));
  }

  private static Graph read(String text) throws IOException {
    return read(text.getBytes(UTF_8));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "2,1\n1,0\n2,0",
        "\ufefffrom,to\r\n2,1\r\n\r\n1,0\r\n2,0\r\n",
        "\"from\";\"to\"\r\"2\";\"1\"\r1;0\r2.0;0.0",
        "to\tfrom\n1\t2\n0\t1\n0\t2\n"
      })
  void readsEdgesAsTheyAreSaved(String text) throws IOException {
    ByteArrayOutputStream gzipped = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(gzipped)) {
      out.write(text.getBytes(UTF_8));
    }
    for (Graph graph :
        new Graph[] {read(text), read(text.getBytes(UTF_16)), read(gzipped.toByteArray())}) {
      assertThat(LongStream.of(0, 1, 2, 3).mapToInt(graph::value)).containsExactly(0, 1, 2, 0);
    }
  }

  @Test
  void nodesMayBeFarApart() throws IOException {
    Graph graph = read("9223372036854775807,5\n9223372036854775807,70000000000\n5,70000000000\n");
    Game game = new Rulebook(UserRules.NONE.withGraph("Far", graph)).find("graph:far", null);
    long[] tokens = {Long.MAX_VALUE, 6};
    assertThat(game.params()).isEqualTo("Far");
    assertThat(game.evaluate(tokens)).isEqualTo(2);
    assertThat(Labels.of(game, tokens, 9).moves().toList()).containsExactly("1:70000000000");
  }

  @Test
  void followsAPathOfAMillionNodes() throws IOException {
    StringBuilder path = new StringBuilder();
    for (int node = 1; node < 1_000_000; node++) {
      path.append(node - 1).append(',').append(node).append('\n');
    }
    Graph graph = read(path.toString());
    assertThat(LongStream.of(0, 1, 999_998, 999_999).mapToInt(graph::value))
        .containsExactly(1, 0, 1, 0);
    assertThatThrownBy(() -> read(path + "999999,0"))
        .hasMessageContaining("31 -> ... (999968 more) -> 0;");
  }

  @Test
  void namesACycle() {
    assertThatThrownBy(() -> read("1,20\n20,30\n30,40\n40,20\n"))
        .isInstanceOf(UsageException.class)
        .hasMessageContaining("edges.csv has the cycle 20 -> 30 -> 40 -> 20");
    assertThatThrownBy(() -> read("7,7")).hasMessageContaining("7 -> 7");
  }

  @ParameterizedTest
  @ValueSource(strings = {"3", "3,4,5", "3,-4", "a,b", "3,1.5"})
  void namesABadLine(String line) {
    assertThatThrownBy(() -> read("1,2\n" + line))
        .isInstanceOf(UsageException.class)
        .hasMessageContaining("edges.csv, line 2: '" + line + "'");
  }
}
