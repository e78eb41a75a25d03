package dev.nimsum.position;

import dev.nimsum.batch.Column;
import dev.nimsum.batch.ColumnTypes;
import dev.nimsum.batch.Leaf;
import dev.nimsum.batch.Scalars;
import dev.nimsum.notation.PileText;
import dev.nimsum.notation.Piles;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A column's cells as text, whatever its type. A cell is named by its reference. */
final class TextCells {
  private static final long NULL_CELL = -1;

  private final Column converted = new Column(ColumnTypes.text("text"));
  private Leaf leaf = converted.leaf();
  private boolean absent;
  private long[] withNulls = {};

  void bind(@Nullable Column column) {
    absent = column == null;
    if (column == null) {
      return;
    }
    if (ColumnTypes.isText(column.type())) {
      leaf = column.leaf();
      return;
    }
    converted.clear();
    Leaf cells = column.leaf();
    boolean holdsSets = cells.maxRepetition() == 1 && ColumnTypes.holdsIntegers(column.type());
    for (int row = 0; row < cells.rows(); row++) {
      String set = holdsSets ? spellSet(cells, row) : null;
      converted.add(set == null ? spell(column.get(row)) : set);
    }
    leaf = converted.leaf();
  }

  /** What {@link #spell} gives, without boxing; null unless the row is a list of plain numbers. */
  private static @Nullable String spellSet(Leaf lists, int row) {
    StringBuilder text = new StringBuilder(6 * (lists.start(row + 1) - lists.start(row)));
    for (int entry = lists.start(row); entry < lists.start(row + 1); entry++) {
      if (!lists.isPresent(entry) || lists.values()[entry] < 0) {
        return null;
      }
      text.append(lists.values()[entry]).append(',');
    }
    return text.substring(0, text.length() - 1);
  }

  private static @Nullable String spell(@Nullable Object cell) {
    if (cell instanceof List<?> list) {
      return list.stream().map(e -> String.valueOf(spell(e))).collect(Collectors.joining(","));
    }
    if (cell instanceof Double || cell instanceof Float) {
      double number = ((Number) cell).doubleValue();
      int bits = cell instanceof Float ? Piles.FLOAT_BITS : Piles.DOUBLE_BITS;
      // A float that may have been rounded keeps its exponent, which no game accepts.
      boolean exact = Math.abs(number) < (double) (1L << bits);
      return exact ? new BigDecimal(cell.toString()).toPlainString() : cell.toString();
    }
    if (cell instanceof BigDecimal decimal) {
      return decimal.stripTrailingZeros().toPlainString();
    }
    return cell == null ? null : Scalars.toText(cell);
  }

  long reference(int row) {
    return absent || !leaf.isPresent(row) ? NULL_CELL : leaf.values()[row];
  }

  /** The {@link #reference} of so many rows, good until the next call. */
  long[] references(int rows) {
    if (!absent && leaf.hasNoNulls()) {
      return leaf.values();
    }
    if (withNulls.length < rows) {
      withNulls = new long[rows];
    }
    if (absent) {
      Arrays.fill(withNulls, 0, rows, NULL_CELL);
    } else {
      markNulls(rows);
    }
    return withNulls;
  }

  private void markNulls(int rows) {
    long[] values = leaf.values();
    byte[] definitions = leaf.definitions();
    for (int row = 0; row < rows; row++) {
      withNulls[row] = values[row] | (Leaf.isPresent(definitions[row], leaf.maxDefinition()) - 1);
    }
  }

  /** Whether the cell has no value, not even an empty one. */
  boolean isNull(int row) {
    return reference(row) == NULL_CELL;
  }

  int hash(long cell) {
    return cell == NULL_CELL ? 0 : Leaf.hash(leaf.heap(), Leaf.offset(cell), Leaf.length(cell));
  }

  boolean areEqual(long one, long other) {
    return one == other
        || (one != NULL_CELL
            && other != NULL_CELL
            && Arrays.equals(
                leaf.heap(),
                Leaf.offset(one),
                end(one),
                leaf.heap(),
                Leaf.offset(other),
                end(other)));
  }

  @Nullable String text(long cell) {
    return cell == NULL_CELL || PileText.isBlank(leaf.heap(), Leaf.offset(cell), end(cell))
        ? null
        : new String(leaf.heap(), Leaf.offset(cell), Leaf.length(cell), StandardCharsets.UTF_8);
  }

  private static int end(long cell) {
    return Leaf.offset(cell) + Leaf.length(cell);
  }
}
