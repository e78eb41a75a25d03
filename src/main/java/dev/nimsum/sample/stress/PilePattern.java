package dev.nimsum.sample.stress;

import dev.nimsum.solve.Dice;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** A kind of case that can have any length. */
public interface PilePattern extends Serializable {
  /** As a report names it. */
  String words();

  /** Sets so many piles, within the range of the dice. */
  void fill(long[] piles, int count, Dice dice);

  /** The outcome to try for; null if any will do. */
  default @Nullable Boolean isLost() {
    return null;
  }
}
