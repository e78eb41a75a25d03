package dev.nimsum.format.text.split;

import dev.nimsum.batch.Batch;
import dev.nimsum.batch.BatchReader;
import dev.nimsum.batch.Column;
import dev.nimsum.batch.Origin;
import dev.nimsum.batch.RejectLine;
import dev.nimsum.batch.Schema;
import dev.nimsum.batch.Split;
import dev.nimsum.format.text.RowParser;
import dev.nimsum.format.text.csv.CsvDialect;
import dev.nimsum.format.text.json.JsonLineParser;
import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ObjLongConsumer;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/** A range that is known to start and end between rows, and the number of its first line. */
record TextSplit(FileRange range, long firstLine, Schema schema, boolean holdsRejects)
    implements Split {
  private static final int BATCH_ROWS = 8192;
  private static final int BATCH_CELLS = 1 << 18;

  @Override
  public String file() {
    return range.file().path().toString();
  }

  @Override
  public long bytes() {
    return range.bytes();
  }

  @Override
  public void forEachReject(Configuration configuration, ObjLongConsumer<RejectLine> action)
      throws IOException {
    if (range.dialect().parser() instanceof JsonLineParser parser) {
      try (RowScanner scanner = new RowScanner(range, parser, configuration)) {
        while (scanner.next()) {
          RejectLine reject = parser.reject();
          if (reject != null) {
            action.accept(reject, firstLine + scanner.linesBeforeRow());
          }
        }
      }
    }
  }

  @Override
  public Set<String> possibleCells(String line, int column) {
    return range.dialect().possibleCells(line, column);
  }

  @Override
  public BatchReader open(Configuration configuration) throws IOException {
    return new Reader(configuration);
  }

  private final class Reader implements BatchReader {
    private final RowParser parser = range.dialect().parser();
    private final List<Column> columns = schema.newColumns();
    private final Column[] columnArray = columns.toArray(new Column[0]);
    private final int maxRows = Math.min(BATCH_ROWS, BATCH_CELLS / (columns.size() + 1) + 1);
    private final String source = file();
    private final Origin.Unit unit = range.file().records() ? Origin.Unit.ROW : Origin.Unit.LINE;
    private final RowScanner scanner;
    private long[] lines = new long[16];

    Reader(Configuration configuration) throws IOException {
      scanner = new RowScanner(range, parser, configuration);
    }

    @Override
    public @Nullable Batch next() throws IOException {
      if (!scanner.next()) {
        if (!range.mayEndAt(scanner.offset())) {
          throw range.file().changed();
        }
        return null;
      }
      for (Column column : columns) {
        column.clear();
        if (range.dialect() instanceof CsvDialect) {
          column.leaf().borrowHeap(scanner.buffer());
        }
      }
      Map<Integer, Batch.Unreadable> unreadable = new HashMap<>();
      int rows = 0;
      do {
        Batch.Unreadable broken = scanner.unreadable();
        if (broken == null) {
          parser.addTo(columnArray);
        } else {
          unreadable.put(rows, broken);
          columns.forEach(column -> column.add(null));
        }
        if (rows == lines.length) {
          lines = Arrays.copyOf(lines, 2 * rows);
        }
        lines[rows++] = firstLine + scanner.linesBeforeRow();
      } while (rows < maxRows && scanner.nextInBuffer());
      Origin origin = Origin.at(source, unit, Arrays.copyOf(lines, rows));
      return new Batch(schema, columns, rows, origin, unreadable);
    }

    @Override
    public void close() throws IOException {
      scanner.close();
    }
  }
}
