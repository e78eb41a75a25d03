package dev.nimsum.solve;

/** Chooses among the solvers that need nothing but the rules. */
public final class SolverChoice {
  private SolverChoice() {}

  /** For a game whose variant names no solver. In normal play its rules are {@link PartRules}. */
  public static GameSolver general(GameSpec spec) {
    if (spec.isMisere()) {
      return new MisereSearch(spec);
    }
    return spec.rules().form().parts().areNumbers() ? new MexTable(spec) : new PartSearch(spec);
  }
}
