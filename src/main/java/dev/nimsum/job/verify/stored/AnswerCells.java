package dev.nimsum.job.verify.stored;

import com.esotericsoftware.kryo.io.Output;
import dev.nimsum.batch.Batch;
import dev.nimsum.batch.Column;
import dev.nimsum.batch.ColumnTypes;
import dev.nimsum.batch.Leaf;
import dev.nimsum.error.Wording;
import dev.nimsum.job.shuffle.Records;
import dev.nimsum.position.ColumnFinder;
import dev.nimsum.position.PerSchema;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Reads the answers in a batch as the notes of its rows' records. Rows whose cells are alike share
 * a note, which is made once. A Grundy value that is a positive integer is the record's value
 * instead, so that it does not set rows apart.
 */
final class AnswerCells {
  private static final int RECENT_BITS = 8;

  private final AnswerColumns columns;
  private final PerSchema<List<Integer>> placesIn;
  private final Wording wording;
  private final Output note = new Output(64, -1);

  /** By a hash of its cells, a row that has been read, plus one. */
  private final int[] recent = new int[1 << RECENT_BITS];

  private Records records = new Records();
  private IntFunction<StoredAnswer> answers = row -> StoredAnswer.ofRawText("");

  /**
   * Those of the answer's columns; null if one is nested or may be in JSON, so that no rows count
   * as alike.
   */
  private Leaf @Nullable [] leaves;

  private @Nullable Leaf grundyIntegers;

  AnswerCells(AnswerColumns columns, Wording wording) {
    this.columns = columns;
    this.wording = wording;
    placesIn = new PerSchema<>(columns::places);
  }

  /** Whether reading a row can stop the job, so that a rejected one had better not be read. */
  boolean mayRefuse() {
    return columns.pattern() != null;
  }

  void bind(Batch batch, Records ofRows) {
    records = ofRows;
    Arrays.fill(recent, 0);
    List<Integer> places = placesIn.of(batch);
    answers = columns.reader(batch, places, wording);
    List<Leaf> found = new ArrayList<>();
    boolean areFlat = !new BrokenObjects(batch, places).arePossible();
    grundyIntegers = null;
    for (int part = 0; part < places.size(); part++) {
      if (places.get(part) == ColumnFinder.NONE) {
        continue;
      }
      Column column = batch.columns().get(places.get(part));
      areFlat &= column.type().isPrimitive() && column.leaf().maxRepetition() == 0;
      if (part == AnswerColumns.GRUNDY && holdsIntegers(column)) {
        grundyIntegers = column.leaf();
      } else {
        found.add(column.leaf());
      }
    }
    leaves = areFlat ? found.toArray(Leaf[]::new) : null;
  }

  private boolean holdsIntegers(Column column) {
    // With these, an answer may turn out to have no Grundy value after all.
    return columns.pattern() == null
        && columns.threshold() == null
        && column.leaf().maxRepetition() == 0
        && ColumnTypes.isInteger(column.type());
  }

  /** Gives a row's record its answer, and returns the number of both. */
  int read(int row) {
    long value = grundyCell(row);
    records.setValue(row, Math.max(0, value));
    int slot = hash(row, Math.min(value, 1));
    int earlier = recent[slot] - 1;
    if (earlier >= 0 && areAlike(row, earlier)) {
      records.setNote(row, records.note(earlier));
    } else {
      set(row, value > 0 ? answers.apply(row).withoutGrundy() : answers.apply(row));
      recent[slot] = value < 0 ? 0 : row + 1;
    }
    return row;
  }

  void set(int row, StoredAnswer answer) {
    note.setPosition(0);
    answer.pack(note);
    records.setNote(row, records.notes().share(note));
  }

  /** Negative if it is null; 0 if there is no such column. */
  private long grundyCell(int row) {
    Leaf leaf = grundyIntegers;
    return leaf == null ? 0 : leaf.isPresent(row) ? leaf.values()[row] : -1;
  }

  /**
   * Of a text it takes just the length and the ends, which tell few answers apart at little cost.
   */
  private int hash(int row, long start) {
    long hash = start;
    for (int i = 0; leaves != null && i < leaves.length; i++) {
      Leaf leaf = leaves[i];
      long cell = leaf.isPresent(row) ? leaf.values()[row] : 0;
      if (leaf.holdsBytes()) {
        int from = Leaf.offset(cell);
        int length = Leaf.length(cell);
        byte[] heap = leaf.heap();
        cell = length == 0 ? 0 : (length * 257L + heap[from]) * 257 + heap[from + length - 1];
      }
      hash = 1021 * hash + cell;
    }
    return Leaf.hash(hash, RECENT_BITS);
  }

  private boolean areAlike(int row, int other) {
    if (leaves == null || Long.signum(grundyCell(row)) != Long.signum(grundyCell(other))) {
      return false;
    }
    for (Leaf leaf : leaves) {
      if (leaf.isPresent(row) != leaf.isPresent(other)
          || (leaf.isPresent(row) && !areEqual(leaf, leaf.values()[row], leaf.values()[other]))) {
        return false;
      }
    }
    return true;
  }

  private static boolean areEqual(Leaf leaf, long one, long other) {
    return one == other
        || (leaf.holdsBytes()
            && Arrays.equals(
                leaf.heap(),
                Leaf.offset(one),
                Leaf.offset(one) + Leaf.length(one),
                leaf.heap(),
                Leaf.offset(other),
                Leaf.offset(other) + Leaf.length(other)));
  }
}
