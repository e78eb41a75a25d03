package dev.nimsum.game.file;

import dev.nimsum.solve.Scrutiny;
import java.io.Serializable;

/** Believes every formula. */
final class FormulaCheck implements Serializable {
  FormulaCheck(RuleCalls calls, boolean zeroIsNoPart) {}

  boolean checkRow(long[] piles, int from, int to, Scrutiny scrutiny) {
    return false;
  }
}
