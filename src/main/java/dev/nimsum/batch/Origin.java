package dev.nimsum.batch;

import java.io.Serializable;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Where the rows of a batch came from, so that a message can name the place.
 *
 * @param source the file or table as messages show it: a local file without its scheme
 * @param positions of each row, or null if they count up from {@code first}
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record Origin(String source, Unit unit, long first, long @Nullable [] positions)
    implements Serializable {
  /** What a position counts. Lines and rows count from 1, and 0 is one that has no number. */
  public enum Unit {
    LINE,
    ROW
  }

  public Origin(String source, Unit unit, long first, long @Nullable [] positions) {
    this.source = source.startsWith("file:") ? source.substring("file:".length()) : source;
    this.unit = unit;
    this.first = first;
    this.positions = positions;
  }

  public static Origin consecutive(String source, Unit unit, long first) {
    return new Origin(source, unit, first, null);
  }

  public static Origin at(String source, Unit unit, long[] positions) {
    return new Origin(source, unit, 0, positions);
  }

  public long position(int row) {
    return positions == null ? first + row : positions[row];
  }

  /** Such as {@code /data/in.csv, line 7}. */
  public String place(int row) {
    return source + ", " + describe(row);
  }

  /** Such as {@code line 7}. */
  public String describe(int row) {
    String word = unit.name().toLowerCase(Locale.ROOT);
    return position(row) == 0 ? "a " + word : word + " " + position(row);
  }
}
