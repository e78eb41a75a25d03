package dev.nimsum.format.text;

import dev.nimsum.batch.BatchWriter;
import dev.nimsum.batch.Column;
import dev.nimsum.batch.Leaf;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;

/** What the CSV and JSON Lines writers share: a line for each row, gathered into large writes. */
public abstract class LineWriter implements BatchWriter {
  private static final int WRITE_BYTES = 1 << 16;

  protected final TextBuilder text = new TextBuilder();
  private final OutputStream out;

  protected LineWriter(OutputStream out) {
    this.out = out;
  }

  protected abstract void appendRow(Column[] columns, CellKind[] kinds, int row);

  @Override
  public final void write(List<Column> columns, int[] rows, int count) throws IOException {
    Column[] array = columns.toArray(new Column[0]);
    CellKind[] kinds =
        columns.stream().map(column -> CellKind.of(column.type())).toArray(CellKind[]::new);
    for (int i = 0; i < count; i++) {
      appendRow(array, kinds, rows[i]);
      text.append('\n');
      if (text.size() >= WRITE_BYTES) {
        flush();
      }
    }
  }

  protected final void appendIntegers(Leaf leaf, int row, char separator) {
    long[] values = leaf.values();
    int entry = leaf.start(row);
    text.appendNumber(values[entry]);
    for (int end = leaf.start(row + 1); ++entry < end; ) {
      text.append(separator);
      text.appendNumber(values[entry]);
    }
  }

  @Override
  public final void flush() throws IOException {
    out.write(text.bytes(), 0, text.size());
    text.clear();
  }

  @Override
  public final void close() throws IOException {
    try (out) {
      if (text.size() > 0) {
        flush();
      }
    }
  }
}
