package dev.nimsum.job.verify.stored;

import dev.nimsum.batch.Batch;
import dev.nimsum.batch.Schema;
import dev.nimsum.error.Reason;
import dev.nimsum.error.Rejection;
import dev.nimsum.error.Setting;
import dev.nimsum.error.Wording;
import dev.nimsum.job.shuffle.ParcelWriter;
import dev.nimsum.job.verify.CellText;
import dev.nimsum.job.verify.RowChecker;
import dev.nimsum.job.verify.stored.Matches.Match;
import dev.nimsum.judge.grade.Grader;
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
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.IntFunction;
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

  private static Set<String> names(Input input, BiFunction<Schema, String, List<Integer>> places) {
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
    return new ColumnFinder(schema, source).named(idColumn, Setting.ID_COLUMN);
  }

  IntFunction<Object> ids(Batch batch) {
    return CellText.ids(batch.columns().get(idPlace(batch.schema(), batch.origin().source())));
  }

  /** Packs each answer behind its id, for an {@link AnswerIndex}. */
  void packAnswers(Batch batch, Function<Object, ParcelWriter> parcelOfId) {
    IntFunction<Object> ids = ids(batch);
    IntFunction<StoredAnswer> answers = columns.reader(batch, wording);
    for (int row = 0; row < batch.rows(); row++) {
      Object id = ids.apply(row);
      Batch.Unreadable raw = id.equals(CellText.NO_ID) ? batch.unreadable().get(row) : null;
      ParcelWriter out = parcelOfId.apply(id);
      out.writeKey(id);
      (raw == null ? answers.apply(row) : StoredAnswer.ofRawText(raw.text())).pack(out);
    }
  }

  void checkAll(Iterator<Matches.Task> only, RowChecker checker) throws IOException {
    Matches.Task task = only.next();
    Grader grader = new Grader(checker.rulebook(), words, checker.wording());
    while (task.batches().hasNext()) {
      check(task.batches().next(), task.matches(), grader, checker);
    }
    task.matches()
        .finish(
            (id, answer) -> {
              if (findsExtras) {
                checker.recordExtraId(idColumn, id.toString(), answer.toString());
              }
            });
  }

  private void check(Batch batch, Matches matches, Grader grader, RowChecker checker)
      throws IOException {
    IntFunction<Object> ids = ids(batch);
    @Nullable Match[] found = new Match[batch.rows()];
    for (int row = 0; row < found.length; row++) {
      found[row] = matches.next(ids.apply(row));
    }
    checker.judge(
        batch,
        (row, position) -> {
          Match match = found[row];
          return match == null || match.answers() > 1 || match.isTaken()
              ? unmatched(position, ids.apply(row).toString(), match)
              : match.answer().judge(position, grader, checker.rulebook());
        });
  }

  private static Judgement unmatched(Case position, String id, @Nullable Match match) {
    if (id.equals(CellText.NO_ID)) {
      throw new Rejection(Reason.MISSING_KEY, "the row has no id, so no answer can be matched");
    }
    String theId = " the id " + Rejection.quote(id);
    if (match == null) {
      return Judgement.failed(Verdict.MISSING_ANSWER, position, "", "no answer has" + theId);
    }
    String others =
        match.answers() > 1 ? match.answers() + " answers have" : "an earlier row also has";
    return Judgement.failed(
        Verdict.DUPLICATE_ID, position, match.answer().toString(), others + theId);
  }
}
