package dev.nimsum.batch;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A text column of few distinct values, each stored once a batch so that writers see repeats. */
public final class RepeatedText {
  private static final int SLOTS = 64;

  private final Column column;
  private final Leaf leaf;
  private final @Nullable String[] texts = new String[SLOTS];
  private final long[] references = new long[SLOTS];

  public RepeatedText() {
    this(new Column(ColumnTypes.text("text")));
  }

  public RepeatedText(Column column) {
    this.column = column;
    leaf = column.leaf();
  }

  public Column column() {
    return column;
  }

  public void clear() {
    blank(0);
  }

  /** As {@link Leaf#blank}. */
  public void blank(int rows) {
    leaf.blank(rows);
    Arrays.fill(texts, null);
  }

  public void add(@Nullable String text) {
    if (text == null) {
      leaf.addNull();
    } else {
      leaf.add(reference(text));
    }
  }

  public void set(int row, String text) {
    leaf.set(row, reference(text));
  }

  /** Gives the first {@code count} of these rows one text. */
  public void set(int[] rows, int count, String text) {
    leaf.set(rows, count, reference(text));
  }

  /** Good until the next {@link #blank}. */
  public long reference(String text) {
    int slot = text.hashCode() & (SLOTS - 1);
    if (!text.equals(texts[slot])) {
      texts[slot] = text;
      references[slot] = leaf.store(text);
    }
    return references[slot];
  }
}
