package dev.nimsum.cli.table;

import dev.nimsum.play.Game;
import dev.nimsum.theory.Period;
import java.util.BitSet;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A scatter plot of Grundy values as SVG. Its size depends on its pixels, not on the table's. */
final class TablePlot {
  private static final int WIDTH = 900;
  private static final int HEIGHT = 360;
  private static final int LEFT = 80;
  private static final int TOP = 64;

  private final Game game;
  private final long lastPile;
  private final long largestValue;
  private final StringBuilder svg = new StringBuilder();

  private TablePlot(Game game, long lastPile) {
    this.game = game;
    this.lastPile = lastPile;
    long largest = 1;
    for (long pile = 0; pile <= lastPile; pile++) {
      largest = Math.max(largest, game.pileValue(pile));
    }
    largestValue = largest;
  }

  /** Draws piles 0 to {@code lastPile}, and shades the first period if one has been proved. */
  static String draw(Game game, long lastPile, @Nullable Period period) {
    return new TablePlot(game, lastPile).draw(period);
  }

  private String draw(@Nullable Period period) {
    add(
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 %d %d' role='img'"
            + " font-family='sans-serif' font-size='13' fill='#333'>",
        LEFT + WIDTH + 40, TOP + HEIGHT + 56);
    String title = "Grundy values of " + escape(game.toString());
    add("<title>%s</title><rect width='100%%' height='100%%' fill='white'/>", title);
    add("<text x='%d' y='26' font-size='18' font-weight='bold'>%s</text>", LEFT, title);
    drawPeriod(period);
    drawAxes();
    drawPoints();
    add("</svg>");
    return svg.toString();
  }

  private void drawPeriod(@Nullable Period period) {
    if (period == null) {
      add("<text x='%d' y='48'>No period is proved within this table.</text>", LEFT);
      return;
    }
    boolean shown = period.preperiod() <= lastPile;
    add(
        "<text x='%d' y='48'>From pile %d on, the values have period %s%s.</text>",
        LEFT,
        period.preperiod(),
        Long.toUnsignedString(period.length()),
        shown ? " (the first is shaded)" : "");
    if (shown) {
      double start = x(period.preperiod() - 0.5);
      double end = x(Math.min(period.preperiod() - 1 + period.length(), lastPile) + 0.5);
      add(
          "<rect id='period' x='%.1f' y='%d' width='%.1f' height='%d' fill='#fdd9a0'/>",
          start, TOP, Math.max(2, end - start), HEIGHT);
    }
  }

  private void drawAxes() {
    for (long value = 0; value <= largestValue; value += tick(largestValue)) {
      add("<path d='M%d %.1fh%d' stroke='#ddd'/>", LEFT, y(value), WIDTH);
      add("<text x='%d' y='%.1f' text-anchor='end'>%,d</text>", LEFT - 8, y(value) + 4, value);
    }
    int bottom = TOP + HEIGHT;
    add("<path d='M%d %dV%dh%d' stroke='#666' fill='none'/>", LEFT, TOP, bottom, WIDTH);
    for (long pile = 0; pile <= lastPile; pile += tick(lastPile)) {
      add("<path d='M%.1f %dv5' stroke='#666'/>", x((double) pile), bottom);
      add(
          "<text x='%.1f' y='%d' text-anchor='middle'>%,d</text>",
          x((double) pile), bottom + 20, pile);
    }
    add("<text x='%d' y='%d' text-anchor='middle'>pile</text>", LEFT + WIDTH / 2, bottom + 44);
  }

  /** The least of 1, 2, 5, 10, 20 and so on that makes at most ten intervals. */
  private static long tick(long largest) {
    for (long power = 1; ; power *= 10) {
      for (int factor : new int[] {1, 2, 5}) {
        if (largest <= 10 * power * factor) {
          return factor * power;
        }
      }
    }
  }

  /** Points that fall on neighbouring pixels of a row become one stroke. */
  private void drawPoints() {
    int stride = LEFT + WIDTH + 2;
    BitSet pixels = new BitSet();
    for (long pile = 0; pile <= lastPile; pile++) {
      pixels.set(
          (int) Math.round(y(game.pileValue(pile))) * stride + (int) Math.round(x((double) pile)));
    }
    svg.append("<path id='values' d='");
    for (int start = pixels.nextSetBit(0); start >= 0; ) {
      int end = pixels.nextClearBit(start);
      svg.append('M').append(start % stride).append(' ').append(start / stride);
      svg.append('h').append(end - 1 - start);
      start = pixels.nextSetBit(end);
    }
    double fitting = Math.min(3, HEIGHT / 3.0 / largestValue);
    double dot = Math.max(Math.max(1.2, fitting), Math.min(6, 70 / Math.cbrt(10.0 * lastPile + 1)));
    add("' stroke='#1f5fa8' stroke-width='%.1f' stroke-linecap='round'/>", dot);
  }

  private double x(double pile) {
    return LEFT + WIDTH * (pile + 0.5) / (lastPile + 1);
  }

  private double y(long value) {
    return TOP + HEIGHT - 8 - (HEIGHT - 16.0) * value / largestValue;
  }

  @SuppressWarnings("AnnotateFormatMethod") // The annotation's library is not a dependency.
  private void add(String format, Object... arguments) {
    svg.append(String.format(Locale.ROOT, format, arguments)).append('\n');
  }

  private static String escape(String text) {
    StringBuilder escaped = new StringBuilder();
    text.codePoints()
        .limit(70)
        .map(
            point ->
                Character.isISOControl(point) || point == 0xfffe || point == 0xffff ? '?' : point)
        .forEach(
            point ->
                escaped.append(
                    "<>&".indexOf(point) < 0 ? Character.toString(point) : "&#" + point + ";"));
    return escaped + (text.codePointCount(0, text.length()) > 70 ? "..." : "");
  }
}
