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
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.commons.io.FileUtils;

/** A time counts only if the answer is right. */
final class Checks {
  /** For an entry of which only the exit code is checked. */
  static final Check NONE = (output, printed) -> {};

  private static final Pattern NUMBER = Pattern.compile("\\d+");

  private Checks() {}

  /** Every entry that shares this check must write all rows, and give each the same labels. */
  static Check sameLabels(long rows) {
    List<String> first = new ArrayList<>();
    return (output, printed) -> {
      String columns = "count(*), sum(hash(concat_ws(' ', id, variant, params, winner, grundy)))";
      List<String> found = DuckDb.select(columns, output, "").get(0);
      first.add(found.get(1));
      expect("rows", rows, Long.parseLong(found.get(0)));
      expect("the labels' checksum", first.get(0), found.get(1));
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

  static Check rows(long rows) {
    return (output, printed) ->
        expect("rows", String.valueOf(rows), DuckDb.select("count(*)", output, "").get(0).get(0));
  }

  /** Works out a sample of the rows again, each from its own subtraction set. */
  static Check ownSets(long rows) {
    return (output, printed) -> {
      rows(rows).of(output, printed);
      String sample = "WHERE id % " + Math.max(1, rows / 500) + " = 0";
      for (List<String> row : DuckDb.select("params, piles::VARCHAR, grundy", output, sample)) {
        int[] table = PlainMex.subtraction(takes(row.get(0)), 10_000);
        int grundy =
            NUMBER
                .matcher(row.get(1))
                .results()
                .mapToInt(pile -> table[Integer.parseInt(pile.group())])
                .reduce(0, (total, value) -> total ^ value);
        expect("the Grundy value of " + row, grundy, Integer.parseInt(row.get(2)));
      }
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

  private static int[] takes(String set) {
    return Pattern.compile(",")
        .splitAsStream(set)
        .map(part -> part.split("\\.\\.", -1))
        .flatMapToInt(
            ends ->
                IntStream.rangeClosed(
                    Integer.parseInt(ends[0]), Integer.parseInt(ends[ends.length - 1])))
        .toArray();
  }

  private static <T> void expect(String what, T expected, T found) {
    if (!expected.equals(found)) {
      throw new IllegalStateException("%s: expected %s, found %s".formatted(what, expected, found));
    }
  }
}
