package dev.nimsum.format.text.split;

import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.api.FuzzedDataProvider;
import dev.nimsum.error.UsageException;
import dev.nimsum.format.InputFormat;
import dev.nimsum.format.text.detect.TextOptions;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Any file gives rows or a refusal, and the same rows however it is split. */
public final class DialectFuzzer {
  private static final TextOptions[] OPTIONS = {
    Reading.DEFAULTS,
    Reading.options(InputFormat.JSONL, null, null),
    Reading.options(InputFormat.CSV, "space", "gbk"),
    Reading.noHeader(null, "c2"),
    Reading.noHeader(";", "c1", "c3")
  };

  private DialectFuzzer() {}

  public static void fuzzerTestOneInput(FuzzedDataProvider data) throws IOException {
    TextOptions options = data.pickValue(OPTIONS);
    int splitBytes = data.consumeInt(1, 100);
    Path file =
        Reading.write(Path.of("dialect.txt").toAbsolutePath(), data.consumeRemainingAsBytes());
    List<String> rows;
    try {
      rows = Reading.rows(Reading.plan(options, Reading.WHOLE, file));
    } catch (UsageException refusal) {
      assertThat(refusal).hasMessageContaining("dialect.txt");
      return;
    }
    assertThat(Reading.rows(Reading.plan(options, splitBytes, file))).isEqualTo(rows);
  }
}
