package dev.nimsum.job.verify.stored;

import dev.nimsum.batch.Column;
import dev.nimsum.batch.ColumnTypes;
import dev.nimsum.batch.JsonText;
import dev.nimsum.batch.Leaf;
import dev.nimsum.batch.Scalars;
import java.math.BigDecimal;
import org.apache.parquet.schema.Type;

/** Cells as text, so that answers and ids mean the same in every file format and column type. */
final class CellText {
  private CellText() {}

  /** Empty for null. */
  static String text(Column column, int row) {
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

  /** A table with a missing value often has its whole numbers saved as 7.0. */
  static String id(Column column, int row) {
    String id = text(column, row).strip();
    return id.endsWith(".0") && id.matches("\\d+\\.0") ? id.substring(0, id.length() - 2) : id;
  }
}
