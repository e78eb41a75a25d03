package dev.nimsum.job.verify.report;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Locale;
import java.util.stream.Collectors;

/** Keeps users' text as text, on a terminal and in HTML and XML. */
final class Markup {
  private static final int MOST_LINES = 24;
  private static final int LONGEST_LINE = 400;

  private Markup() {}

  /** Spells out whatever could move a cursor, reorder a line or make XML invalid. */
  static String visible(String text) {
    return text.replace("\r\n", "\n")
        .codePoints()
        .mapToObj(Markup::visible)
        .collect(Collectors.joining());
  }

  private static String visible(int point) {
    int type = Character.getType(point);
    if (type == Character.CONTROL && point != '\n' && point != '\t') {
      return String.format("\\x%02x", point);
    }
    return type == Character.FORMAT || type == Character.SURROGATE || (point & 0xFFFE) == 0xFFFE
        ? String.format("\\u%04x", point)
        : Character.toString(point);
  }

  /** Text that is fit for an element or a quoted attribute. */
  static String escape(String text) {
    return visible(text)
        .replace("&", "&amp;")
        .replace("<", "&lt;")
        .replace(">", "&gt;")
        .replace("\"", "&quot;");
  }

  /** As much of a text as fits on a screen. */
  static String excerpt(String text) {
    StringBuilder excerpt = new StringBuilder();
    text.lines()
        .limit(MOST_LINES)
        .map(line -> line.length() > LONGEST_LINE ? line.substring(0, LONGEST_LINE) + "..." : line)
        .forEach(line -> excerpt.append(line).append('\n'));
    long more = text.lines().count() - MOST_LINES;
    return more > 0 ? excerpt + "... " + count(more, "more line") : excerpt.toString().strip();
  }

  static String number(long value) {
    return String.format(Locale.ROOT, "%,d", value);
  }

  static String count(long count, String noun) {
    return number(count) + " " + noun + (count == 1 ? "" : "s");
  }

  /** Rounded down, so that it reads 100% only if nothing is missing. */
  static String percent(double share) {
    return hundredths(share).setScale(2, RoundingMode.DOWN).stripTrailingZeros().toPlainString()
        + "%";
  }

  /** A difference of shares in percentage points, with its sign and three digits. */
  static String points(double difference) {
    BigDecimal points = hundredths(difference).round(new MathContext(3));
    return (points.signum() > 0 ? "+" : "") + points.stripTrailingZeros().toPlainString();
  }

  /** Without the rounding errors of a sum. */
  private static BigDecimal hundredths(double share) {
    return BigDecimal.valueOf(share).movePointRight(2).setScale(11, RoundingMode.HALF_EVEN);
  }

  static String duration(double seconds) {
    return seconds < 1
        ? String.format(Locale.ROOT, "%.1f ms", seconds * 1000)
        : String.format(Locale.ROOT, "%.1f s", seconds);
  }
}
