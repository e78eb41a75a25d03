package dev.nimsum.format.text;

import dev.nimsum.batch.Column;
import dev.nimsum.batch.ColumnTypes;
import dev.nimsum.batch.Leaf;
import dev.nimsum.batch.Scalars;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.parquet.schema.LogicalTypeAnnotation.IntLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.StringLogicalTypeAnnotation;
import org.apache.parquet.schema.Type;
import org.jspecify.annotations.Nullable;

/** The column types that writers print straight from a leaf. All others go by way of objects. */
public enum CellKind {
  TEXT,
  INTEGER,
  TEXT_LIST,
  INTEGER_LIST,
  OTHER;

  public static CellKind[] of(List<Column> columns) {
    return columns.stream().map(column -> of(column.type())).toArray(CellKind[]::new);
  }

  private static CellKind of(Type type) {
    Type element = ColumnTypes.element(type);
    if (element == null) {
      return isText(type) ? TEXT : isInteger(type) ? INTEGER : OTHER;
    }
    if (element.isRepetition(Type.Repetition.REPEATED)) {
      return OTHER;
    }
    return isText(element) ? TEXT_LIST : isInteger(element) ? INTEGER_LIST : OTHER;
  }

  /** Whether a row can be printed from the leaf: it is not null, empty or holed by a null. */
  public boolean isPlain(Leaf leaf, int row) {
    if (this == OTHER) {
      return false;
    }
    for (int entry = leaf.start(row), end = leaf.start(row + 1); entry < end; entry++) {
      if (!leaf.isPresent(entry)) {
        return false;
      }
    }
    return true;
  }

  /** A cell as JSON, with whole floats in full: {@code 1.0E7} would not read back as a pile. */
  public static String toJson(@Nullable Object cell) {
    if (cell instanceof List<?> list) {
      return list.stream().map(CellKind::toJson).collect(Collectors.joining(",", "[", "]"));
    }
    if (cell instanceof Double || cell instanceof Float) {
      double number = ((Number) cell).doubleValue();
      double size = Math.abs(number);
      if (size >= 1e7 && size < 0x1p53 && number == Math.rint(number)) {
        return (long) number + ".0";
      }
    }
    return Scalars.toJson(cell);
  }

  private static boolean isText(Type type) {
    return type.getLogicalTypeAnnotation() instanceof StringLogicalTypeAnnotation;
  }

  private static boolean isInteger(Type type) {
    return ColumnTypes.isInteger(type)
        && !(type.getLogicalTypeAnnotation() instanceof IntLogicalTypeAnnotation i
            && !i.isSigned());
  }
}
