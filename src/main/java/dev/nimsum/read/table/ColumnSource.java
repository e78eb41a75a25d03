package dev.nimsum.read.table;

import dev.nimsum.batch.Column;
import dev.nimsum.batch.Leaf;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where the cells of a table's column come from, in one file. */
sealed interface ColumnSource extends Serializable {
  /** The file has the column just as the table does. */
  record AsStored() implements ColumnSource {}

  /** The file has it with other levels, types or fields. */
  record Rebuilt(List<LeafSource> leaves) implements ColumnSource {
    void fill(Column column, Column stored) {
      for (int i = 0; i < leaves.size(); i++) {
        leaves.get(i).fill(column.leaves().get(i), stored);
      }
    }
  }

  /**
   * One leaf of a rebuilt column.
   *
   * @param leaf its place in the file's column
   * @param definitions by the file's level, the table's. The last stands for all higher ones.
   * @param lists how many lie around it. Further entries of deeper lists are not its own.
   * @param width that of {@link ValueChange#PAD}
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record LeafSource(int leaf, byte[] definitions, int lists, ValueChange change, int width)
      implements Serializable {
    void fill(Leaf to, Column stored) {
      Leaf from = stored.leaves().get(leaf);
      to.clear();
      if (change == ValueChange.NONE && to.holdsBytes()) {
        to.borrowHeap(from.heap());
      }
      long[] values = from.values();
      byte[] levels = from.definitions();
      byte[] repetitions = from.repetitions();
      boolean isFlat = from.maxRepetition() == 0;
      for (int entry = 0; entry < from.size(); entry++) {
        int repetition = isFlat ? 0 : repetitions[entry];
        if (repetition <= lists) {
          int definition = definitions[Math.min(levels[entry], definitions.length - 1)];
          boolean isPresent = definition == to.maxDefinition();
          to.add(
              repetition, definition, isPresent ? change.apply(values[entry], from, to, width) : 0);
        }
      }
    }
  }

  /** All rows have one value: the {@code bytes} if there are any, else the slot, else null. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  record Constant(@Nullable Long slot, byte @Nullable [] bytes) implements ColumnSource {
    /** The column still holds what was put there for the batch before. */
    void fill(Column column, int rows) {
      if (column.leaf().rows() == rows) {
        return;
      }
      for (Leaf leaf : column.leaves()) {
        leaf.clear();
        long value = bytes != null ? leaf.store(bytes, 0, bytes.length) : slot != null ? slot : 0;
        for (int row = 0; row < rows; row++) {
          leaf.add(0, slot == null ? 0 : leaf.maxDefinition(), value);
        }
      }
    }
  }

  /** The one row of a column, for all rows. */
  static ColumnSource constant(Column cell) {
    Leaf leaf = cell.leaf();
    if (leaf.definitions()[0] == 0) {
      return new Constant(null, null);
    }
    NeedsSql.unless(cell.type().isPrimitive(), "the input table has a nested default value");
    long slot = leaf.values()[0];
    int from = Leaf.offset(slot);
    return new Constant(
        slot,
        leaf.holdsBytes() ? Arrays.copyOfRange(leaf.heap(), from, from + Leaf.length(slot)) : null);
  }
}
