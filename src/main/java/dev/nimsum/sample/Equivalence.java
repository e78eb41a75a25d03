package dev.nimsum.sample;

import dev.nimsum.rules.BoardRules;
import dev.nimsum.rules.Boards;
import dev.nimsum.rules.PositionForm;
import dev.nimsum.rules.Ruleset;

/**
 * Hashes that are equal for equivalent positions. Others collide once in 2^64, which only groups
 * them too. The splits of data sets depend on them, so they never change.
 */
final class Equivalence {

  private Equivalence() {}

  static long fingerprint(Ruleset rules, long[] position, int count) {
    // Boards, and parts of several numbers, lie side by side in any order.
    long sum = 0;
    if (rules instanceof BoardRules boards) {
      for (char[][] board : Boards.in(position, 0, count)) {
        sum += ofBoard(board, boards.isSymmetric() ? Boards.TURNS : 1);
      }
      return sum;
    }
    PositionForm form = rules.form();
    int width = form.parts().step();
    if (width == 1) {
      return ofNumbers(form, position, 0, count);
    }
    for (int from = 0; from < count; from += width) {
      sum += ofNumbers(form, position, from, Math.min(count, from + width));
    }
    return sum;
  }

  private static long ofNumbers(PositionForm form, long[] position, int from, int to) {
    long sum = 0;
    for (int i = from; i < to; i++) {
      if (position[i] != 0 || !form.ignoresPadding()) {
        sum += SeededDice.mix(form.ignoresOrder() ? 0 : i - from, position[i]);
      }
    }
    return SeededDice.mix(1, sum);
  }

  private static long ofBoard(char[][] board, int turns) {
    long all = 0;
    for (int turn = 0; turn < turns; turn++) {
      char[][] turned = Boards.turned(board, turn);
      long sum = 0;
      for (int row = 0; row < turned.length; row++) {
        for (int column = 0; column < turned[row].length; column++) {
          long place = 1L + (long) row * Boards.MOST_CELLS + column;
          sum += SeededDice.mix(place << 16 | turned[row][column]);
        }
      }
      all += SeededDice.mix(1, sum);
    }
    return SeededDice.mix(2, all);
  }
}
