package dev.nimsum.batch;

import org.apache.parquet.schema.Type;
import org.jspecify.annotations.Nullable;

/** Brings the columns of one file to their {@link CommonType}, copying only if it must. */
public final class Conversion {
  private final Column converted;
  private final boolean unchanged;
  private final boolean onlyNullable;

  /** With no {@code source} type, the file lacks the column. */
  public Conversion(@Nullable Type source, Type target) {
    converted = new Column(target);
    unchanged = source != null && CommonType.sameLayout(source, target);
    onlyNullable = source != null && CommonType.sameLayout(CommonType.nullable(source), target);
  }

  /** The result is good until the next call. */
  public Column apply(@Nullable Column source, int rows) {
    if (source != null && unchanged) {
      return source;
    }
    converted.clear();
    for (int row = 0; row < rows; row++) {
      if (source != null && onlyNullable) {
        converted.addRow(source, row);
      } else {
        Object cell = source == null ? null : source.get(row);
        converted.add(cell instanceof JsonText json ? json.unquoted() : cell);
      }
    }
    return converted;
  }
}
