package dev.nimsum.sample.stress;

import java.io.Serializable;
import java.util.Locale;

/**
 * Generated rows that fill a problem's limits, and so must reach a solver as one input.
 *
 * @param start the id of its first row
 */
public record FullTest(String name, long start, int cases) implements Serializable {
  private static final String NAME = "full test ";

  public static FullTest of(int number, long start, Lengths lengths, String kind) {
    String name =
        String.format(
            Locale.ROOT,
            "%s%d (%,d case%s, %,d piles, %s)",
            NAME,
            number,
            lengths.cases(),
            lengths.cases() == 1 ? "" : "s",
            lengths.piles(),
            kind);
    return new FullTest(name, start, lengths.cases());
  }

  /** Whether the source of some rows is the name of one. */
  public static boolean isName(String source) {
    return source.startsWith(NAME);
  }

  public long end() {
    return start + cases;
  }
}
