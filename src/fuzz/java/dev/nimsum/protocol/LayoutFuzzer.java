package dev.nimsum.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.nimsum.error.Setting;
import dev.nimsum.error.UsageException;
import dev.nimsum.game.Labels;
import dev.nimsum.game.catalog.Rulebook;
import dev.nimsum.play.Game;
import dev.nimsum.protocol.layout.LayoutProtocol;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/** Any text is a layout or a clear mistake, and a layout reads any input or refuses it. */
public final class LayoutFuzzer {
  private static final Game NIM = new Rulebook().find("nim", null);

  private LayoutFuzzer() {}

  public static void fuzzerTestOneInput(byte[] data) throws IOException {
    String[] texts = (new String(data, UTF_8) + "\0 2 1 3 2 0 1 1 0 0").split("\0", 3);
    try {
      Protocol layout = LayoutProtocol.of(texts[0], AnswerFormat.USUAL);
      CaseReader reader =
          layout.read(
              InputText.ofFile("input", new ByteArrayInputStream(texts[1].getBytes(UTF_8))));
      for (int cases = 0; cases < 100 && reader.next(); cases++) {
        Map<String, long[]> columns =
            layout.capacity().columns().stream()
                .collect(Collectors.toMap(name -> name.toLowerCase(Locale.ROOT), reader::column));
        if (reader.board() != null) {
          continue;
        }
        if (layout.capacity().mostCases() > 1000
            && layout.capacity().mostCases() < Integer.MAX_VALUE) {
          return;
        }
        layout.write(List.of(Case.of(Labels.of(NIM, reader.piles().toArray(), 0), null, columns)));
      }
    } catch (UsageException refused) {
      assertThat(refused.message().settings()).contains(Setting.LAYOUT);
    }
  }
}
