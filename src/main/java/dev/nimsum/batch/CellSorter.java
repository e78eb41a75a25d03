package dev.nimsum.batch;

import java.util.Arrays;
import org.apache.parquet.schema.LogicalTypeAnnotation.StringLogicalTypeAnnotation;
import org.jspecify.annotations.Nullable;

/**
 * Sorts rows into classes by the text of a cell, one column after the other. Cells that are stored
 * alike, as those from a dictionary are, are spelled only once a batch.
 */
public final class CellSorter {
  /** Finds the class of a row, from the one that it has so far and the text of its cell. */
  public interface Rule {
    int classOf(int earlier, @Nullable String text);
  }

  private static final int RECENT_BITS = 10;

  private final long[] slots = new long[1 << RECENT_BITS];

  /** Twice the earlier class, plus 1 unless the cell is null; or -1 for an unused place. */
  private final int[] keys = new int[1 << RECENT_BITS];

  private final int[] results = new int[1 << RECENT_BITS];

  /** Replaces {@code classes[i]}, that of {@code rows[i]}. The column holds scalars. */
  public void refine(Column column, int[] rows, int count, int[] classes, Rule rule) {
    Arrays.fill(keys, -1);
    Leaf leaf = column.leaf();
    long[] values = leaf.values();
    byte[] definitions = leaf.definitions();
    for (int i = 0; i < count; i++) {
      int present = Leaf.isPresent(definitions[rows[i]], leaf.maxDefinition());
      long slot = values[rows[i]] * present;
      int key = 2 * classes[i] + present;
      int place = Leaf.hash(slot * 31 + key * 0x10001L, RECENT_BITS);
      if (keys[place] != key || slots[place] != slot) {
        keys[place] = key;
        slots[place] = slot;
        results[place] = rule.classOf(classes[i], text(column, rows[i]));
      }
      classes[i] = results[place];
    }
  }

  private static @Nullable String text(Column column, int row) {
    Leaf leaf = column.leaf();
    if (!leaf.isPresent(row)) {
      return null;
    }

    boolean isString =
        column.type().getLogicalTypeAnnotation() instanceof StringLogicalTypeAnnotation;
    return isString
        ? leaf.text(row)
        : Scalars.toPlainText(Scalars.decode(column.type().asPrimitiveType(), leaf, row));
  }
}
