package dev.nimsum.game.file;

import dev.nimsum.solve.Explanations;
import dev.nimsum.solve.GameSpec;
import dev.nimsum.solve.MoveList;
import dev.nimsum.solve.Scrutiny;
import dev.nimsum.solve.SumKind;
import dev.nimsum.solve.SumSolver;
import dev.nimsum.solve.Unproven;
import java.util.Arrays;
import java.util.List;

/** Solves a rule file by its own formula, which it tests against the rules. */
final class FileFormula extends SumSolver implements Unproven {
  private final RuleCalls calls;
  private final boolean zeroIsNoPart;
  private final FormulaCheck check;

  /** The formula of whole positions gives only a winner, so they do not add up. */
  FileFormula(GameSpec spec, RuleCalls calls) {
    super(spec, calls.parts().isWhole() ? SumKind.ALONE : SumKind.XOR);
    this.calls = calls;
    zeroIsNoPart = spec.rules().form().ignoresPadding();
    check = new FormulaCheck(calls, zeroIsNoPart);
  }

  @Override
  protected long partValue(long[] numbers, int from, int to) {
    return zeroIsNoPart && numbers[from] == 0
        ? 0
        : calls.formula(Arrays.copyOfRange(numbers, from, to));
  }

  @Override
  public boolean check(long[] piles, int from, int to, Scrutiny scrutiny) {
    return check.checkRow(piles, from, to, scrutiny);
  }

  @Override
  public void addWinningMoves(long[] piles, int from, int to, long value, MoveList out) {
    super.addWinningMoves(piles, from, to, value, out);
    if (!out.hasFoundAny()) {
      throw calls.noWinningMove(piles, from, to);
    }
  }

  @Override
  protected String explainValues() {
    return "The value g of a %s comes from the formula of its rule file.".formatted(noun());
  }

  @Override
  public List<String> explain(long[] piles) {
    return parts().isWhole()
        ? List.of(
            "The formula of the rule file names the winner.", Explanations.verdict(value(piles)))
        : super.explain(piles);
  }
}
