package dev.nimsum.format.text.csv;

import com.univocity.parsers.csv.CsvWriterSettings;
import dev.nimsum.batch.BatchWriter;
import dev.nimsum.batch.Column;
import dev.nimsum.batch.Leaf;
import dev.nimsum.batch.Schema;
import java.io.BufferedOutputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Set;

/** Writes with univocity, as Spark does. It knows only text, integers and lists of integers. */
public final class CsvWriter implements BatchWriter {
  private final com.univocity.parsers.csv.CsvWriter csv;
  private final StringBuilder numbers = new StringBuilder();

  public CsvWriter(
      OutputStream out, Schema schema, Set<String> lists, boolean header, boolean spreadsheet) {
    csv =
        new com.univocity.parsers.csv.CsvWriter(
            new BufferedOutputStream(out, 1 << 16),
            StandardCharsets.UTF_8,
            new CsvWriterSettings());
    if (header) {
      csv.writeHeaders(schema.names());
    }
  }

  @Override
  public void write(List<Column> columns, int[] rows, int count) {
    String[] cells = new String[columns.size()];
    for (int i = 0; i < count; i++) {
      for (int column = 0; column < cells.length; column++) {
        cells[column] = cell(columns.get(column).leaf(), rows[i]);
      }
      csv.writeRow(cells);
    }
  }

  private String cell(Leaf leaf, int row) {
    int entry = leaf.start(row);
    if (!leaf.isPresent(entry)) {
      return null;
    }
    if (leaf.holdsBytes()) {
      return leaf.text(entry);
    }
    numbers.setLength(0);
    numbers.append(leaf.values()[entry]);
    while (++entry < leaf.start(row + 1)) {
      numbers.append(' ').append(leaf.values()[entry]);
    }
    return numbers.toString();
  }

  @Override
  public void close() {
    csv.close();
  }
}
