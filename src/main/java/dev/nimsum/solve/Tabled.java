package dev.nimsum.solve;

import dev.nimsum.theory.GrundyTable;

/** A solver that looks up the values of single piles, in a table that a job can build ahead. */
public interface Tabled {
  GrundyTable table();

  /** Whether a few rows with piles up to this one are reason enough to build the table that far. */
  default boolean wantsTable(long pile, long rows) {
    return true;
  }
}
