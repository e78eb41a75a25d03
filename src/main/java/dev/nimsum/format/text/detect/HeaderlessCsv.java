package dev.nimsum.format.text.detect;

import dev.nimsum.error.Setting;
import dev.nimsum.format.text.csv.CsvDialect;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Finds the delimiter and the number of columns of a file that has no header to tell them. */
final class HeaderlessCsv {
  private HeaderlessCsv() {}

  /** The number of cells in each of the first rows, if they are cut at one delimiter. */
  record Widths(byte delimiter, List<Integer> rows) {
    /** The commonest width, and of several the least. */
    int usual() {
      Map<Integer, Integer> counts = new TreeMap<>();
      rows.stream()
          .filter(width -> width > 0)
          .forEach(width -> counts.merge(width, 1, Integer::sum));
      return counts.entrySet().stream()
          .max(Map.Entry.comparingByValue())
          .map(Map.Entry::getKey)
          .orElse(1);
    }

    int widest() {
      return rows.stream().reduce(1, Math::max);
    }

    long rowsCut() {
      return rows.stream().filter(width -> width > 1).count();
    }

    int rowsCutAlike() {
      return rowsCut() == 0 ? 0 : Collections.frequency(rows, usual());
    }
  }

  static CsvDialect dialect(TextFile file, List<Widths> all, byte newline, TextOptions options) {
    Comparator<Widths> fit =
        Comparator.comparingLong(Widths::rowsCut)
            .thenComparing(widths -> widths.rowsCut() > 0 && widths.delimiter() == '\t')
            .thenComparingInt(Widths::rowsCutAlike);
    Widths best = Collections.max(all, fit);
    if (best.rowsCut() > 0 && all.stream().filter(w -> fit.compare(w, best) == 0).count() > 1) {
      throw file.refusal(
          "has no header, and more than one delimiter fits it; give %s", Setting.DELIMITER);
    }
    List<String> names = ColumnNames.numbered(best.widest());
    if (best.delimiter() == '|'
        && all.size() > 1
        && names.stream().anyMatch(options.expected::holdsBoards)) {
      throw file.refusal(
          "has no header, and | may stand between its columns or between the rows of a board; give %s",
          Setting.DELIMITER);
    }
    long pileColumns = names.stream().filter(options.expected::holdsPiles).count();
    if (pileColumns == 1
        && 3 * best.rowsCutAlike() < 2 * best.rows().size()
        && best.rowsCut() > 0) {
      throw file.refusal(
          "has no header and rows of different lengths, so its lists may be cut up at their commas; quote each list, or name a %s that is not in them",
          Setting.DELIMITER);
    }
    // A row that goes on past the usual and the named columns may hold piles that would be missed.
    int width = best.widest();
    while (pileColumns > 0
        && width > best.usual()
        && !options.expected.contains(names.get(width - 1))) {
      width--;
    }
    return new CsvDialect(newline, best.delimiter(), width);
  }
}
