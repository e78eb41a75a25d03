package dev.nimsum.read.files;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nimsum.batch.Batch;
import dev.nimsum.batch.BatchReader;
import dev.nimsum.protocol.json.JsonLines;
import dev.nimsum.read.TestFile;
import dev.nimsum.storage.Locations;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JudgeSplitTest {
  @Test
  void aCaseThatNamesItsGameKeepsItInItsRow(@TempDir Path folder) throws IOException {
    Path test =
        Files.writeString(
            folder.resolve("1.in"),
            "{\"variant\":\"subtraction\",\"params\":\"2,5\",\"piles\":[7]}\n");
    Path answer = Files.writeString(folder.resolve("1.ans"), "{\"winner\": \"second\"}\n");
    JudgeFiles judge = new JudgeFiles(JsonLines.USUAL, JudgeFiles.Answers.REQUIRED, false);
    JudgeSplit split =
        new JudgeSplit(
            new TestFile(Locations.of(test), Locations.of(answer)),
            "1.in",
            0,
            judge.schema(),
            judge);

    try (BatchReader reader = split.open(new Configuration())) {
      Batch rows = Objects.requireNonNull(reader.next());
      assertThat(List.of("variant", "params", "answer"))
          .map(name -> JudgeFiles.column(rows, name).text(0))
          .containsExactly("subtraction", "2,5", "{\"winner\": \"second\"}");
    }
  }

  @Test
  void anOptionalAnswerThatIsMissingIsNull(@TempDir Path folder) throws IOException {
    Path test = Files.writeString(folder.resolve("1.in"), "{\"variant\":\"nim\",\"piles\":[7]}\n");
    JudgeFiles judge = new JudgeFiles(JsonLines.USUAL, JudgeFiles.Answers.OPTIONAL, false);
    JudgeSplit split =
        new JudgeSplit(new TestFile(Locations.of(test), null), "1.in", 0, judge.schema(), judge);

    try (BatchReader reader = split.open(new Configuration())) {
      Batch rows = Objects.requireNonNull(reader.next());
      assertThat(JudgeFiles.column(rows, JudgeFiles.ANSWER).rows()).isOne();
      assertThat(JudgeFiles.column(rows, JudgeFiles.ANSWER).isPresent(0)).isFalse();
    }
  }
}
