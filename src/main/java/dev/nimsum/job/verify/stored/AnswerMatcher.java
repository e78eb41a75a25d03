package dev.nimsum.job.verify.stored;

import dev.nimsum.batch.Batch;
import dev.nimsum.batch.Column;
import dev.nimsum.batch.Schema;
import dev.nimsum.error.Reason;
import dev.nimsum.error.Rejection;
import dev.nimsum.format.judge.Case;
import dev.nimsum.format.judge.WinnerWords;
import dev.nimsum.job.verify.RowChecker;
import dev.nimsum.job.verify.stored.IdShuffle.Piece;
import dev.nimsum.judge.grade.Grader;
import dev.nimsum.judge.grade.Judgement;
import dev.nimsum.judge.grade.Verdict;
import dev.nimsum.position.ColumnFinder;
import java.io.IOException;
import java.io.Serializable;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Matches positions with their answers by id. */
record AnswerMatcher(String idColumn, AnswerColumns columns, WinnerWords words)
    implements Serializable {
  private static final int BYTES_AN_ANSWER = 256;

  /** The first answer with some id, and how often that id has come up on each side. */
  private static final class Entry {
    final StoredAnswer answer;
    long answers;
    boolean inInput;
    boolean judged;

    Entry(StoredAnswer answer) {
      this.answer = answer;
    }
  }

  int idPlace(Schema schema, String source) {
    return new ColumnFinder(schema, source).named(idColumn, "--id-column");
  }

  Column ids(Batch batch) {
    return batch.columns().get(idPlace(batch.schema(), batch.origin().source()));
  }

  List<Integer> answerPlaces(Schema schema, String source) {
    return Stream.concat(
            Stream.of(idPlace(schema, source)), columns.places(schema, source).stream())
        .filter(place -> place != ColumnFinder.NONE)
        .distinct()
        .toList();
  }

  Batch withOnlyAnswers(Batch batch) {
    List<Integer> places = answerPlaces(batch.schema(), batch.origin().source());
    return new Batch(
        new Schema(places.stream().map(batch.schema().fields()::get).toList()),
        places.stream().map(batch.columns()::get).toList(),
        batch.rows(),
        batch.origin(),
        batch.unreadable());
  }

  /** About what these answers take up while they wait for their positions. */
  static long bytesToHold(Batch answers) {
    return (long) BYTES_AN_ANSWER * answers.rows() + answers.expandedBytes();
  }

  /** The pieces with answers must come first. */
  void matchAll(Iterator<Piece> pieces, RowChecker checker) throws IOException {
    Map<String, Entry> entries = new LinkedHashMap<>();
    Grader grader = new Grader(checker.rulebook(), words);
    while (pieces.hasNext()) {
      Piece piece = pieces.next();
      if (piece.holdsAnswers()) {
        hold(piece.batch(), entries, checker);
      } else {
        match(piece.batch(), entries, grader, checker);
      }
    }
    for (Map.Entry<String, Entry> left : entries.entrySet()) {
      if (!left.getValue().inInput) {
        checker.recordExtraId(idColumn, left.getKey(), left.getValue().answer.toString());
      }
    }
  }

  private void hold(Batch batch, Map<String, Entry> entries, RowChecker checker)
      throws IOException {
    Column ids = ids(batch);
    IntFunction<StoredAnswer> answers = columns.reader(batch);
    for (int row = 0; row < batch.rows(); row++) {
      String id = CellText.id(ids, row);
      StoredAnswer answer = answers.apply(row);
      if (id.isEmpty()) {
        Batch.Unreadable raw = batch.unreadable().get(row);
        checker.recordExtraId(idColumn, id, raw == null ? answer.toString() : raw.text());
      } else {
        entries.computeIfAbsent(id, unused -> new Entry(answer)).answers++;
      }
    }
  }

  private void match(Batch batch, Map<String, Entry> entries, Grader grader, RowChecker checker)
      throws IOException {
    Column ids = ids(batch);
    @Nullable Entry[] found = new Entry[batch.rows()];
    for (int row = 0; row < found.length; row++) {
      Entry entry = entries.get(CellText.id(ids, row));
      found[row] = entry;
      // The answer to a row that is then rejected is not an extra one.
      if (entry != null) {
        entry.inInput = true;
      }
    }
    checker.judge(
        batch,
        (row, position) -> {
          Entry entry = found[row];
          if (entry == null || entry.answers > 1 || entry.judged) {
            return unmatched(position, CellText.id(ids, row), entry);
          }
          entry.judged = true;
          return grader.grade(position, entry.answer.about(position, checker.rulebook()));
        });
  }

  private static Judgement unmatched(Case position, String id, @Nullable Entry entry) {
    if (id.isEmpty()) {
      throw new Rejection(Reason.MISSING_KEY, "the row has no id, so no answer can be matched");
    }
    String theId = " the id " + Rejection.quote(id);
    if (entry == null) {
      return Judgement.failed(Verdict.MISSING_ANSWER, position, "", "no answer has" + theId);
    }
    String others = entry.answers > 1 ? entry.answers + " answers have" : "an earlier row also has";
    return Judgement.failed(
        Verdict.DUPLICATE_ID, position, entry.answer.toString(), others + theId);
  }
}
