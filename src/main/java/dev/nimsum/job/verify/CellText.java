package dev.nimsum.job.verify;

import dev.nimsum.batch.Column;
import dev.nimsum.batch.ColumnTypes;
import dev.nimsum.batch.JsonText;
import dev.nimsum.batch.Leaf;
import dev.nimsum.batch.Scalars;
import java.math.BigDecimal;
import java.util.function.IntFunction;
import org.apache.parquet.schema.Type;
import org.jspecify.annotations.Nullable;

/** Cells as text, so that answers and ids mean the same in every file format and column type. */
public final class CellText {
  /** The id of a row that has none. */
  public static final String NO_ID = "";

  private static final int RECENT_BITS = 6;
  private static final int NUMBER_DIGITS = 18;
  private static final long NUMBER_BOUND = 1_000_000_000_000_000_000L;

  private CellText() {}

  /** Reads cells. Those that a dictionary repeats, and small numbers, are spelled once a batch. */
  public static IntFunction<String> texts(Column column) {
    Leaf leaf = column.leaf();
    if (!column.type().isPrimitive() || leaf.maxRepetition() > 0) {
      return row -> text(column, row);
    }
    long[] slots = new long[1 << RECENT_BITS];
    @Nullable String[] texts = new String[1 << RECENT_BITS];
    return row -> {
      if (!leaf.isPresent(row)) {
        return "";
      }
      long slot = leaf.values()[row];
      int recent = Leaf.hash(slot, RECENT_BITS);
      String text = texts[recent];
      if (text == null || slots[recent] != slot) {
        text = text(column, row);
        texts[recent] = text;
        slots[recent] = slot;
      }
      return text;
    };
  }

  /** Empty for null. */
  private static String text(Column column, int row) {
    Type type = column.type();
    Leaf leaf = column.leaf();
    if (!type.isPrimitive() || leaf.maxRepetition() > 0) {
      Object nested = column.get(row);
      return nested == null ? "" : Scalars.toText(nested);
    }
    if (!leaf.isPresent(row)) {
      return "";
    }
    if (ColumnTypes.isText(type)) {
      return leaf.text(row);
    }
    Object cell = Scalars.decode(type.asPrimitiveType(), leaf, row);
    if (cell instanceof JsonText json) {
      return json.text().strip().equals("null") ? "" : json.unquoted();
    }
    if (cell instanceof Double number && Double.isFinite(number)) {
      return BigDecimal.valueOf(number).stripTrailingZeros().toPlainString();
    }
    return Scalars.toText(cell);
  }

  /**
   * Reads ids. One that is written as a plain number becomes a {@code Long}, which is quicker to
   * handle than its text, and any other a {@code String}.
   */
  public static IntFunction<Object> ids(Column column) {
    Leaf leaf = column.leaf();
    boolean holdsIntegers = leaf.maxRepetition() == 0 && ColumnTypes.isInteger(column.type());
    return row -> {
      long slot = leaf.values()[row];
      return holdsIntegers && leaf.isPresent(row) && slot >= 0 && slot < NUMBER_BOUND
          ? (Object) slot
          : id(text(column, row).strip());
    };
  }

  private static Object id(String text) {
    // A table with a missing value often has its whole numbers saved as 7.0.
    int end = text.length() - (text.endsWith(".0") ? 2 : 0);
    for (int at = 0; at < end; at++) {
      if (text.charAt(at) < '0' || text.charAt(at) > '9') {
        return text;
      }
    }
    if (end == 0) {
      return text;
    }
    boolean isPlain = end <= NUMBER_DIGITS && (end == 1 || text.charAt(0) != '0');
    return isPlain ? (Object) Long.parseLong(text, 0, end, 10) : text.substring(0, end);
  }
}
