package dev.nimsum.batch;

import java.io.Serializable;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Where the rows of a batch came from, so that a message can name the place. */
public final class Origin implements Serializable {
  private static final long serialVersionUID = 1;

  /** What a position counts. Lines and rows count from 1. */
  public enum Unit {
    LINE,
    ROW
  }

  private static final String LOCAL = "file:";

  private final String source;
  private final Unit unit;
  private final long first;
  private final long @Nullable [] positions;

  private Origin(String source, Unit unit, long first, long @Nullable [] positions) {
    this.source = source;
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

  /** The file or table as messages show it: a local file without its scheme. */
  public String source() {
    return source.startsWith(LOCAL) ? source.substring(LOCAL.length()) : source;
  }

  public Unit unit() {
    return unit;
  }

  public long position(int row) {
    return positions == null ? first + row : positions[row];
  }

  /** Such as {@code /data/in.csv, line 7}. */
  public String place(int row) {
    return source() + ", " + describe(row);
  }

  /** Such as {@code line 7}. */
  public String describe(int row) {
    return unit.name().toLowerCase(Locale.ROOT) + " " + position(row);
  }
}
