package dev.nimsum.bench;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.nimsum.bench.Entry.Check;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.FileUtils;

/** A time counts only if the answer is right. */
final class Checks {
  /** For an entry of which only the exit code is checked. */
  static final Check NONE = (output, printed) -> {};

  static final Check FIRST_WINS = prints("winner: first");

  private Checks() {}

  /** Every entry that shares this check must write all rows, and give each the same labels. */
  static Check sameLabels(long rows) {
    return same(rows, "id, variant, params, winner, grundy");
  }

  /** Every entry that shares this check must write so many rows, with the same in these columns. */
  static Check same(long rows, String columns) {
    List<String> first = new ArrayList<>();
    return (output, printed) -> {
      String checksum = "count(*), sum(hash(concat_ws(' ', %s)))".formatted(columns);
      List<String> found = DuckDb.select(checksum, output, "").get(0);
      first.add(found.get(1));
      expect("rows", rows, Long.parseLong(found.get(0)));
      expect("the checksum of " + columns, first.get(0), found.get(1));
    };
  }

  /** Every entry that shares this check must write the same bytes to files of the same names. */
  static Check sameCsv() {
    List<Map<Path, Long>> checksums = new ArrayList<>();
    return (output, printed) -> {
      Map<Path, Long> found = new HashMap<>();
      for (File part : FileUtils.listFiles(output.toFile(), new String[] {"csv"}, true)) {
        found.put(part.toPath(), FileUtils.checksumCRC32(part));
      }
      checksums.add(found);
      expect("the files' checksums", checksums.get(0), found);
    };
  }

  static Check prints(String line) {
    return (output, printed) ->
        expect("the line " + line, true, Files.readAllLines(printed).contains(line));
  }

  /** Each board has the value that a plain table of all boards of this size gives it. */
  static Check cram(long rows, int height, int width) {
    return (output, printed) -> {
      byte[] values = PlainMex.cram(height, width);
      for (List<String> row : DuckDb.select("DISTINCT board, grundy", output, "")) {
        String free = row.get(0).replace("/", "").replace('.', '1').replace('#', '0');
        expect(row.get(0), String.valueOf(values[Integer.parseInt(free, 2)]), row.get(1));
      }
      rows(rows).of(output, printed);
    };
  }

  static Check rows(long rows) {
    return (output, printed) ->
        expect("rows", String.valueOf(rows), DuckDb.select("count(*)", output, "").get(0).get(0));
  }

  /**
   * Every entry that shares this check must give each id the same Grundy value, as Parquet or text.
   */
  static Check sameGrundy(long rows) {
    Check same = same(rows, "id, grundy");
    return (output, printed) -> {
      if (!Files.exists(output.resolve("_summary.json"))) {
        DuckDb.toParquet(output.resolve("values.csv"));
      }
      same.of(output, printed);
    };
  }

  /** The printed table has this many piles, and starts as the plain mex does. */
  static Check table(String game, int largestPile) {
    return (output, printed) -> {
      List<String> lines = Files.readAllLines(printed);
      expect("lines", largestPile + 2, lines.size());
      int[] values = PlainMex.table(game, Math.min(largestPile, 25_000));
      for (int pile = 0; pile < values.length; pile++) {
        expect("a line", pile + "," + values[pile], lines.get(pile + 1));
      }
    };
  }

  static Check period(long preperiod, long period) {
    return (output, printed) -> {
      JsonNode found = new ObjectMapper().readTree(printed.toFile());
      expect("the preperiod", preperiod, found.required("preperiod").asLong());
      expect("the period", period, found.required("period").asLong());
    };
  }

  static Check counted(String field, long rows) {
    return (output, printed) -> expect(field, rows, Entry.summary(output).required(field).asLong());
  }

  static <T> void expect(String what, T expected, T found) {
    if (!expected.equals(found)) {
      throw new IllegalStateException("%s: expected %s, found %s".formatted(what, expected, found));
    }
  }
}
