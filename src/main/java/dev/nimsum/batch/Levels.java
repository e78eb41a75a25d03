package dev.nimsum.batch;

/** The Parquet levels of the entry to write, and how many lists lie around it. */
public record Levels(int repetition, int definition, int depth) {
  public static final Levels TOP = new Levels(0, 0, 0);

  /** Inside a field that may be null, but is not. */
  public Levels defined() {
    return new Levels(repetition, definition + 1, depth);
  }

  /** Inside a list. */
  public Levels item(int index) {
    return new Levels(index == 0 ? repetition : depth + 1, definition + 1, depth + 1);
  }
}
