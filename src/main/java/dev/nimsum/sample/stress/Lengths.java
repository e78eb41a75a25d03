package dev.nimsum.sample.stress;

import java.io.Serializable;

/** The numbers of piles in the cases of a test: the {@code longCases} come first. */
public record Lengths(int cases, int longCases, int longer, int shorter) implements Serializable {
  public int of(int index) {
    return index < longCases ? longer : shorter;
  }

  public long piles() {
    return (long) longCases * longer + (long) (cases - longCases) * shorter;
  }
}
