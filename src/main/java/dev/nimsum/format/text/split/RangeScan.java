package dev.nimsum.format.text.split;

import dev.nimsum.format.text.RowParser;
import dev.nimsum.format.text.detect.TextFile;
import dev.nimsum.format.text.json.JsonKinds;
import dev.nimsum.format.text.json.JsonLineParser;
import dev.nimsum.monitor.TaskMeter;
import java.io.IOException;
import java.io.Serializable;
import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;

/**
 * What one pass over a range found.
 *
 * @param start where its first row was taken to start
 * @param end where the first row after it then starts
 * @param hasRows whether it has any row, even a broken one
 * @param kinds the {@link JsonKinds} under each key, in order of appearance
 */
record RangeScan(
    long start,
    long end,
    long lines,
    boolean hasRows,
    boolean hasRejects,
    Map<String, Integer> kinds)
    implements Serializable {
  private static final int MAX_KEYS = 10_000;

  /** A range to scan. Unless it is known to start with a row, its next line is taken for one. */
  record Request(FileRange range, boolean startsWithRow) implements Serializable {
    RangeScan run(Configuration configuration) throws IOException {
      RowParser parser = range.dialect().parser();
      FileRange scanned = startsWithRow ? range : range.from(range.start() - 1);
      try (RowScanner scanner = new RowScanner(scanned, parser, configuration)) {
        if (!startsWithRow) {
          scanner.skipLine();
        }
        long start = scanner.offset();
        boolean hasRows = false;
        Map<String, Integer> kinds = new LinkedHashMap<>();
        while (scanner.next()) {
          hasRows = true;
          if (!(parser instanceof JsonLineParser json)) {
            scanner.skipLinesWithoutQuotes();
          } else if (scanner.unreadable() == null) {
            json.fields()
                .forEach((key, value) -> add(kinds, key, JsonKinds.of(value), range.file()));
          }
        }
        TaskMeter.addRead(scanner.lines(), 0);
        boolean hasRejects = parser instanceof JsonLineParser json && json.metReject();
        return new RangeScan(start, scanner.offset(), scanner.lines(), hasRows, hasRejects, kinds);
      }
    }
  }

  static void add(Map<String, Integer> kinds, String key, int more, TextFile file) {
    kinds.merge(key, more, (some, others) -> some | others);
    if (kinds.size() > MAX_KEYS) {
      throw file.notRows(
          "has more than 10,000 different keys, which is the limit; if they are columns, nest"
              + " those that vary in one object");
    }
  }
}
