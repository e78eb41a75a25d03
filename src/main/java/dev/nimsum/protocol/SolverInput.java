package dev.nimsum.protocol;

import dev.nimsum.game.catalog.Rulebook;
import java.util.BitSet;
import java.util.List;

/**
 * The text that a solver reads in one run.
 *
 * @param cases those that were given, and any that fill the input up
 * @param groupStarts the indexes of the cases that come first in their group
 */
public record SolverInput(String text, List<Case> cases, BitSet groupStarts) {
  /** For cases that are all one group. */
  public static SolverInput of(String text, List<Case> cases) {
    return new SolverInput(text, cases, BitSet.valueOf(new long[] {1}));
  }

  /** What a correct solver prints for it, with these words where an answer is just a winner. */
  public String answers(Protocol protocol, WinnerWords words, Rulebook rulebook) {
    StringBuilder answers = new StringBuilder();
    for (int i = 0; i < cases.size(); i++) {
      answers
          .append(i == 0 ? "" : protocol.format().joint(groupStarts.get(i)))
          .append(protocol.answer(cases.get(i).label(rulebook), i + 1L, words));
    }
    return answers.append('\n').toString();
  }
}
