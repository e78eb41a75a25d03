package dev.nimsum.format.text.split;

import static dev.nimsum.format.text.split.Reading.DEFAULTS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.nimsum.batch.Split;
import dev.nimsum.error.UsageException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SplittingTest {
  @TempDir Path folder;

  @Test
  void splitsHoldTheRowsThatWereWrittenWithTheirLineNumbers() throws IOException {
    Random random = new Random(2);
    for (int round = 0; round < 30; round++) {
      String newline = List.of("\n", "\r\n", "\r").get(round % 3);
      StringBuilder text = new StringBuilder("piles,note" + newline);
      List<String> expected = new ArrayList<>();
      int line = 2;
      for (int row = 0; row < (round < 3 ? 60_000 : 40); row++) {
        String note = jumble(random, 6, newline, newline + "1,x" + newline, "\"", ",", "é");
        text.append(row + ",\"" + note.replace("\"", "\"\"") + "\"" + newline);
        expected.add(line + ": " + row + "|" + note);
        line += note.split(newline, -1).length;
      }
      Path file = Reading.write(folder.resolve("in.csv"), text.toString());
      List<Split> splits =
          Reading.plan(DEFAULTS, round < 3 ? 700_000 : 1 + random.nextInt(60), file);
      assertThat(splits).hasSizeGreaterThan(1);
      assertThat(Reading.rows(splits)).isEqualTo(expected);
    }
  }

  @Test
  void brokenFilesReadTheSameHoweverTheyAreSplit() throws IOException {
    Random random = new Random(3);
    for (int round = 0; round < 150; round++) {
      String text =
          round % 5 == 0
              ? "{\"piles\":1}\n" + jumble(random, 40, "\n", "{\"a\":1}\n", "{\"a\":[]}", "\r")
              : "piles,note\n" + jumble(random, 80, "\n", "\n", "\r", "\"", ",\"", ",", "1", " ");
      Path file = Reading.write(folder.resolve("in.txt"), text);
      assertThat(Reading.rows(Reading.plan(DEFAULTS, 1 + random.nextInt(20), file)))
          .as(text)
          .isEqualTo(Reading.rows(Reading.plan(DEFAULTS, Reading.WHOLE, file)));
    }
  }

  @Test
  void aFileThatShrinksAfterPlanningIsNamed() throws IOException {
    Path file = Reading.write(folder.resolve("in.csv"), "piles\n" + "1\n".repeat(100));
    List<Split> splits = Reading.plan(DEFAULTS, 120, file);
    Reading.write(file, "piles\n" + "1\n".repeat(90));
    assertThatExceptionOfType(UsageException.class)
        .isThrownBy(() -> Reading.rows(splits))
        .withMessageContaining("in.csv changed");
  }

  private static String jumble(Random random, int most, String... parts) {
    StringBuilder text = new StringBuilder();
    for (int count = random.nextInt(most); count > 0; count--) {
      text.append(parts[random.nextInt(parts.length)]);
    }
    return text.toString();
  }
}
