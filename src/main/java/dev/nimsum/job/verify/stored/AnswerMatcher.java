package dev.nimsum.job.verify.stored;

import dev.nimsum.batch.Batch;
import dev.nimsum.batch.Schema;
import dev.nimsum.error.Message;
import dev.nimsum.error.Reason;
import dev.nimsum.error.Rejection;
import dev.nimsum.error.Setting;
import dev.nimsum.error.Wording;
import dev.nimsum.job.shuffle.Findings;
import dev.nimsum.job.shuffle.Lookup;
import dev.nimsum.job.shuffle.Places;
import dev.nimsum.job.shuffle.Records;
import dev.nimsum.job.shuffle.Texts;
import dev.nimsum.job.verify.Claims;
import dev.nimsum.job.verify.RowChecker;
import dev.nimsum.judge.grade.Judgement;
import dev.nimsum.judge.grade.Verdict;
import dev.nimsum.position.ColumnFinder;
import dev.nimsum.protocol.Case;
import dev.nimsum.protocol.WinnerWords;
import dev.nimsum.read.Input;
import java.io.IOException;
import java.io.Serializable;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.jspecify.annotations.Nullable;

/** Reads the ids of both data sets, and judges each row by the answer that has its id. */
record AnswerMatcher(
    String idColumn, AnswerColumns columns, WinnerWords words, boolean findsExtras, Wording wording)
    implements Serializable {

  /** The rows of the input, with at least their ids. */
  JavaRDD<Batch> readIds(Input input) {
    return input.narrowed().apply(idNames(input));
  }

  /** The same for the rows that a filter leaves out, whose answers are not extra. */
  JavaRDD<Batch> readIdsLeftOut(Input input) {
    var rows = input.leftOut() == null ? null : input.leftOut().rows();
    return rows == null
        ? JavaSparkContext.fromSparkContext(input.batches().context()).emptyRDD()
        : rows.apply(idNames(input));
  }

  private Set<String> idNames(Input input) {
    return names(input, (schema, source) -> List.of(idPlace(schema, source)));
  }

  /** The rows of the answers, with at least the columns that matter. */
  JavaRDD<Batch> readAnswers(Input answers) {
    return answers
        .narrowed()
        .apply(
            names(
                answers,
                (schema, source) ->
                    Stream.concat(
                            Stream.of(idPlace(schema, source)),
                            columns.places(schema, source).stream())
                        .toList()));
  }

  static Set<String> names(Input input, BiFunction<Schema, String, List<Integer>> places) {
    Set<String> names = new HashSet<>();
    input
        .schemas()
        .forEach(
            (schema, source) ->
                places.apply(schema, source).stream()
                    .filter(place -> place != ColumnFinder.NONE)
                    .forEach(place -> names.add(schema.fields().get(place).getName())));
    return names;
  }

  private int idPlace(Schema schema, String source) {
    return Ids.place(idColumn, schema, source);
  }

  BiConsumer<Batch, Records> idReader() {
    return Ids.reader(idColumn);
  }

  Lookup lookup(JavaRDD<Batch> answers) {
    return new Lookup(Places.read(answers, this::entryReader), this::idReader, findsExtras);
  }

  private BiConsumer<Batch, Records> entryReader() {
    AnswerCells reader = new AnswerCells(columns, wording);
    BiConsumer<Batch, Records> ids = idReader();
    return (batch, records) -> {
      ids.accept(batch, records);
      reader.bind(batch, records);
      for (int row = 0; row < batch.rows(); row++) {
        StoredAnswer raw = makeEntry(batch, records, row);
        if (raw == null) {
          reader.read(row);
        } else {
          reader.set(row, raw);
        }
      }
    };
  }

  /**
   * Readies a row's record for the lookup. Returns its text if that could not be cut into cells.
   */
  static @Nullable StoredAnswer makeEntry(Batch batch, Records records, int row) {
    Batch.Unreadable raw = null;
    if (Ids.isMissing(records, row)) {
      Ids.setApart(records, row);
      raw = batch.unreadable().get(row);
    }
    records.setPlace(row, 0);
    records.setCount(row, 1);
    return raw == null ? null : StoredAnswer.ofRawText(raw.text());
  }

  void checkAll(Iterator<Lookup.Task> only, RowChecker checker) throws IOException {
    Lookup.Task task = only.next();
    Findings findings = task.findings();
    RowChecker.Judge judge = new ReplyJudge(findings, new AnswerJudge(words, checker), wording);
    BiConsumer<Batch, Records> ids = idReader();
    while (task.batches().hasNext()) {
      Batch batch = task.batches().next();
      findings.bind(batch, ids);
      checker.judge(batch, judge);
    }
    finish(findings, checker);
  }

  /** After a task's last batch, records its share of the answers that no row has taken. */
  void finish(Findings findings, RowChecker checker) throws IOException {
    findings.finish();
    for (Records extra = findings.nextUntaken(); extra != null; extra = findings.nextUntaken()) {
      for (int answer = 0; answer < extra.size(); answer++) {
        checker.recordExtraId(idColumn, Ids.text(extra, answer), firstText(extra, answer));
      }
    }
  }

  private static String firstText(Records answers, int record) {
    return answers.note(record) == Texts.EMPTY
        ? ""
        : StoredAnswer.unpack(answers, record).toString();
  }

  /** The verdict on a row that has no answer of its own. It rejects one that has no id. */
  static Judgement unmatched(Findings findings, int row, Case position, Wording wording) {
    if (Ids.isMissing(findings.keys(), row)) {
      throw new Rejection(Reason.MISSING_KEY, "the row has no id, so no answer can be matched");
    }
    String id = Rejection.quote(Ids.text(findings.keys(), row));
    int reply = findings.replyTo(row);
    if (reply < 0) {
      return Judgement.failed(Verdict.MISSING_ANSWER, position, "", "no answer has the id " + id);
    }
    long count = Lookup.entriesOf(findings.replies().count(reply));
    return Judgement.failed(
        Verdict.DUPLICATE_ID,
        position,
        firstText(findings.replies(), reply),
        count > 1
            ? Message.of(
                    "%s answers have the id %s; to grade each, add %s", count, id, Setting.SAMPLES)
                .in(wording)
            : "an earlier row also has the id " + id);
  }

  static boolean isMatch(Findings findings, int reply) {
    return reply >= 0 && findings.replies().count(reply) == Lookup.ONLY_MATCH;
  }

  private record ReplyJudge(Findings findings, AnswerJudge answers, Wording wording)
      implements RowChecker.Judge {
    @Override
    public int prepare(int first, int rows, long[] claims) {
      int end = findings.reach(first);
      answers.bind(findings.replies());
      for (int row = first; row < end; row++) {
        int reply = findings.replyTo(row);
        claims[row] = isMatch(findings, reply) ? answers.claim(reply) : Claims.NONE;
      }
      return end;
    }

    @Override
    public long id(int row) {
      return findings.keys().key(row);
    }

    @Override
    public Judgement judge(int row, Case position) {
      int reply = findings.replyTo(row);
      return isMatch(findings, reply)
          ? answers.judge(reply, position)
          : unmatched(findings, row, position, wording);
    }
  }
}
