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
    leaf.clear();
    Arrays.fill(texts, null);
  }

  public void add(@Nullable String text) {
    if (text == null) {
      leaf.addNull();
      return;
    }
    int slot = text.hashCode() & (SLOTS - 1);
    if (!text.equals(texts[slot])) {
      texts[slot] = text;
      references[slot] = leaf.store(text);
    }
    leaf.add(references[slot]);
  }
}
