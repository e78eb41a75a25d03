package dev.nimsum.read.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.nimsum.batch.Batch;
import dev.nimsum.batch.BatchReader;
import dev.nimsum.batch.Column;
import dev.nimsum.batch.Origin;
import dev.nimsum.batch.Schema;
import dev.nimsum.batch.Split;
import dev.nimsum.error.Refusal;
import dev.nimsum.error.Rejection;
import dev.nimsum.error.Setting;
import dev.nimsum.label.LabelColumn;
import dev.nimsum.monitor.TaskMeter;
import dev.nimsum.protocol.Capacity;
import dev.nimsum.protocol.CaseReader;
import dev.nimsum.protocol.InputText;
import dev.nimsum.protocol.Replies;
import dev.nimsum.protocol.Reply;
import dev.nimsum.read.TestFile;
import dev.nimsum.read.files.JudgeFiles.Answers;
import dev.nimsum.storage.Locations;
import java.io.IOException;
import java.io.InputStream;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** One test of a judge, with a row for each of its cases. */
record JudgeSplit(TestFile test, String name, long bytes, Schema schema, JudgeFiles judge)
    implements Split {
  private static final int MOST_ROWS = 4096;
  private static final int ENOUGH_NUMBERS = 1 << 16;
  private static final int LARGEST_ANSWERS = 256 << 20;

  @Override
  public String file() {
    return test.input().toString();
  }

  @Override
  public BatchReader open(Configuration configuration) throws IOException {
    FileSystem files = test.input().getFileSystem(configuration);
    Replies answers = judge.answers() == Answers.NONE ? null : readAnswers(files);
    InputStream input = TaskMeter.counting(files.open(test.input()));
    return new Cases(input, answers);
  }

  private @Nullable Replies readAnswers(FileSystem files) throws IOException {
    Path answers = test.answer();
    if (answers == null && judge.answers() == Answers.REQUIRED) {
      throw Refusal.BAD_INPUT.because(
          "%s has no answers, which %s needs. Put them beside it, ending in .ans, .out or .a, or under its name in a sibling folder out",
          Locations.display(test.input()), Setting.JUDGE_ANSWERS);
    }
    if (answers == null) {
      return null;
    }
    if (files.getFileStatus(answers).getLen() > LARGEST_ANSWERS) {
      throw Refusal.BAD_INPUT.because(
          "%s is larger than the 256 MiB that a file of answers may be; split its test",
          Locations.display(answers));
    }
    try (InputStream text = TaskMeter.counting(files.open(answers))) {
      return judge.protocol().replies(new String(text.readAllBytes(), UTF_8));
    }
  }

  private final class Cases implements BatchReader {
    private final InputStream input;
    private final @Nullable Replies answers;

    /** It takes the rules to tell where an {@code {answer}} ends. */
    private final boolean canCut = !judge.protocol().format().has(LabelColumn.ANSWER);

    private @Nullable CaseReader cases;
    private boolean hasCase;
    private @Nullable String unreadable;

    Cases(InputStream input, @Nullable Replies answers) {
      this.input = input;
      this.answers = answers;
    }

    @Override
    public @Nullable Batch next() throws IOException {
      if (cases == null) {
        cases = judge.protocol().read(InputText.ofFile(Locations.display(test.input()), input));
        hasCase = cases.next();
        if (!hasCase && answers != null && !answers.isAtEnd()) {
          throw Refusal.BAD_INPUT.because(
              "%s has no case, but the answer %s; mend one of the two files",
              Locations.display(test.input()), Rejection.quote(answers.skipLine()));
        }
      }
      List<Column> columns = schema.newColumns();
      long[] lines = new long[MOST_ROWS];
      int rows = 0;
      for (;
          hasCase
              && rows < MOST_ROWS
              && columns.stream().allMatch(column -> column.leaf().size() < ENOUGH_NUMBERS);
          rows++) {
        lines[rows] = cases.line();
        addRow(cases, columns.iterator());
      }
      return rows == 0
          ? null
          : new Batch(schema, columns, rows, Origin.at(file(), Origin.Unit.LINE, lines), Map.of());
    }

    private void addRow(CaseReader read, Iterator<Column> columns) throws IOException {
      Capacity capacity = judge.protocol().capacity();
      columns.next().add(name);
      columns.next().add(read.caseNumber());
      for (String column : capacity.columns()) {
        long[] numbers = read.column(column);
        if (capacity.isList(column)) {
          columns.next().leaf().addList(numbers, 0, numbers.length);
        } else {
          columns.next().add(numbers[0]);
        }
      }
      if (capacity.namesGame()) {
        columns.next().add(read.variant());
      }
      if (capacity.namesGame() || capacity.listsSet()) {
        columns.next().add(read.params());
      }
      if (capacity.holdsPiles()) {
        columns.next().leaf().addList(read.piles().piles(), 0, read.piles().size());
      } else {
        columns.next().add(read.board());
      }
      boolean startsGroup = read.startsGroup();
      long caseNumber = read.caseNumber();
      hasCase = read.next();
      if (judge.answers() != Answers.NONE) {
        columns
            .next()
            .add(answers == null || !canCut ? null : answer(answers, startsGroup, caseNumber));
      }
    }

    /** What cannot be read, or is left over, stays in a row's answer, which then fails. */
    private String answer(Replies replies, boolean startsGroup, long caseNumber) {
      if (unreadable != null) {
        return unreadable;
      }
      Reply said = replies.next(startsGroup, caseNumber);
      if (said != null) {
        return hasCase || replies.isAtEnd() ? said.text() : said.text() + "\n" + replies.skipLine();
      }
      if (replies.isAtEnd()) {
        return "";
      }
      // Nothing tells where the later answers start.
      unreadable =
          JudgeFiles.UNREADABLE
              + caseNumber
              + ": "
              + StringUtils.abbreviate(replies.skipLine(), 200);
      return unreadable;
    }

    @Override
    public void close() throws IOException {
      input.close();
    }
  }
}
