package dev.nimsum.job.verify.report;

import static dev.nimsum.job.verify.report.Markup.escape;
import static dev.nimsum.job.verify.report.Markup.number;

import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;

/** Bar charts, as tables with a small SVG in each row, so that they also read as text. */
final class Charts {
  private static final int MOST_BARS = 16;
  private static final int WIDEST_DECIMAL_BITS = 16;

  /** In percent, so that one wrong row in a million still shows. */
  private static final double THINNEST = 1.2;

  private Charts() {}

  static String accuracy(String heading, Collection<Map.Entry<String, Score>> scores) {
    StringBuilder rows = new StringBuilder();
    scores.forEach(
        entry -> {
          Score score = entry.getValue();
          double wrong = width(score.wrong(), score.checked());
          rows.append(
              String.format(
                  "<tr><th>%s<td class=bar><svg>%s%s</svg><td class=n>%s<td class=n>%s"
                      + "<td class=n>%s</tr>\n",
                  escape(entry.getKey()),
                  bar("good", 0, 100 - wrong),
                  bar("bad", 100 - wrong, wrong),
                  score.accuracy(),
                  number(score.wrong()),
                  number(score.checked())));
        });
    return "<table class=chart><thead><tr><th>"
        + escape(heading)
        + "<th><th class=n>Accuracy<th class=n>Wrong<th class=n>Checked</thead>\n"
        + rows
        + "</table>\n";
  }

  /** Empty if no row has such a size. */
  static String bySize(String heading, Score[] byBits) {
    Map<String, Score> ranges = ranges(byBits);
    return ranges.isEmpty() ? "" : accuracy(heading, ranges.entrySet());
  }

  /** Joins scores that are indexed by a number of bits into a few labeled ranges. */
  static Map<String, Score> ranges(Score[] byBits) {
    int[] used = IntStream.range(0, Long.SIZE).filter(b -> byBits[b].checked() > 0).toArray();
    int step = 1;
    while (used.length > 0 && (used[used.length - 1] - used[0]) / step >= MOST_BARS) {
      step *= 2;
    }
    Map<String, Score> ranges = new LinkedHashMap<>();
    for (int bits : used) {
      int low = Math.floorDiv(bits - 1, step) * step;
      String label = bits == 0 ? "0" : range(low, Math.min(low + step, Long.SIZE - 1));
      ranges.computeIfAbsent(label, unused -> new Score()).addAll(byBits[bits]);
    }
    return ranges;
  }

  /** The runs of a solver by their time; entry {@code b} counts those just under 2^b ms. */
  static String runTimes(long[] runsByBits) {
    int[] used = IntStream.range(0, runsByBits.length).filter(b -> runsByBits[b] > 0).toArray();
    long most = Arrays.stream(runsByBits).max().orElse(0);
    StringBuilder rows = new StringBuilder();
    for (int bits = used[0]; bits <= used[used.length - 1]; bits++) {
      rows.append(
          String.format(
              "<tr><th>%s – %s ms<td class=bar><svg>%s</svg><td class=n>%s</tr>\n",
              number((1L << bits) / 2),
              number(1L << bits),
              bar("plain", 0, width(runsByBits[bits], most)),
              number(runsByBits[bits])));
    }
    return "<table class=chart><thead><tr><th>Time of a run<th><th class=n>Runs</thead>\n"
        + rows
        + "</table>\n";
  }

  private static String range(int lowBits, int highBits) {
    if (highBits > WIDEST_DECIMAL_BITS) {
      return powerOfTwo(lowBits) + " – " + powerOfTwo(highBits) + "−1";
    }
    return highBits == 1 ? "1" : number(1L << lowBits) + " – " + number((1L << highBits) - 1);
  }

  private static String powerOfTwo(int exponent) {
    String digits = "⁰¹²³⁴⁵⁶⁷⁸⁹";
    return "2" + (exponent < 10 ? "" : digits.charAt(exponent / 10)) + digits.charAt(exponent % 10);
  }

  private static double width(long part, long whole) {
    return part == 0 ? 0 : Math.max(THINNEST, 100.0 * part / whole);
  }

  private static String bar(String style, double from, double width) {
    return String.format(
        Locale.ROOT,
        "<rect class=%s x=\"%.1f%%\" width=\"%.1f%%\" height=\"100%%\"/>",
        style,
        from,
        width);
  }
}
