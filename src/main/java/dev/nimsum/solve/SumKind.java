package dev.nimsum.solve;

/** How rows of a game combine when several make up one position. */
public enum SumKind {
  /** Their Grundy values are XORed, with those of any other game too. */
  XOR,
  /** As {@link #XOR}, but a row may be a single step, of whose number only the parity matters. */
  STAIRCASE,
  /** Their piles are put together, under one rule; the solver is a {@link PooledSolver}. */
  POOLED,
  /** They do not combine. */
  ALONE
}
