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
  private static final int RECENT_BITS = 6;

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
  public static String text(Column column, int row) {
    Type type = column.type();
    Leaf leaf = column.leaf();
    if (!type.isPrimitive() || leaf.maxRepetition() > 0) {
      return of(column.get(row));
    }
    if (!leaf.isPresent(row)) {
      return "";
    }
    if (ColumnTypes.isText(type)) {
      return leaf.text(row);
    }
    return of(Scalars.decode(type.asPrimitiveType(), leaf, row));
  }

  /** The same for a cell, or an item of one, as {@link Column#get} gives it. */
  public static String of(@Nullable Object cell) {
    if (cell instanceof JsonText json) {
      return json.text().strip().equals("null") ? "" : json.unquoted();
    }
    if (cell instanceof Double number && Double.isFinite(number)) {
      return BigDecimal.valueOf(number).stripTrailingZeros().toPlainString();
    }
    return cell == null ? "" : Scalars.toText(cell);
  }
}
