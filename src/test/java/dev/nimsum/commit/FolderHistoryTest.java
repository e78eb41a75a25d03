package dev.nimsum.commit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nimsum.testing.Duck;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@link TableRerunCases} plays the same against tables. */
class FolderHistoryTest {
  @TempDir Path folder;

  @Test
  void aFolderHasJustTheRowsAndRejectsOfTheModel() throws IOException {
    Map<String, Integer> outcomes = new TreeMap<>();
    for (int seed = 0; seed < Integer.getInteger("folder-histories", 6); seed++) {
      Path home = folder.resolve("" + seed);
      Path out = home.resolve("out");
      Path rejects = home.resolve(List.of("out/_rejects", "bad", "bad.jsonl").get(seed % 3));
      List<Object> output =
          seed % 3 == 0 ? List.of("--output", out) : List.of("--output", out, "--rejects", rejects);
      String query = "SELECT id, date, variant, grundy FROM read_parquet('%s/**/*.parquet')";
      new RandomHistory(seed, home, output, rejects, () -> Duck.query(query.formatted(out)))
          .play(25)
          .forEach((outcome, count) -> outcomes.merge(outcome, count, Integer::sum));
    }
    assertThat(outcomes)
        .containsKeys(
            "append 0",
            "append 2",
            "append 3",
            "retry 3",
            "replace 0",
            "replace 2",
            "mend 0",
            "overwrite-partitions 0");
  }
}
