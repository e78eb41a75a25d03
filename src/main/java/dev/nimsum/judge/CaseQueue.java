package dev.nimsum.judge;

import dev.nimsum.error.UsageException;
import dev.nimsum.protocol.Case;
import dev.nimsum.protocol.CaseWriter;
import dev.nimsum.protocol.InputLayout;
import dev.nimsum.protocol.ListedSet;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The cases that wait for the next run. It refuses any that the layout has no room for. */
public final class CaseQueue {
  /** Piles and listed moves in one run, unless a single case has more. */
  private static final int MOST_NUMBERS = 1_000_000;

  private final InputLayout layout;
  private final boolean tellsParams;
  private final long mostPiles;
  private @Nullable Case model;
  private long piles;
  private List<Case> cases = new ArrayList<>();
  private long numbers;
  private @Nullable Case previous;
  private int sizeOfRules;

  /** The solver is taken to know the rules of the {@code model}, by default the first case. */
  public CaseQueue(Problem problem, @Nullable Case model) {
    layout = problem.layout();
    tellsParams = problem.tellsParams();
    mostPiles = problem.totalPiles();
    this.model = model;
  }

  public void add(Case position) {
    if (previous == null || !position.listsRulesAs(previous)) {
      model = model == null ? position : model;
      sizeOfRules = sizeOfRules(position);
      requireKnownRules(position, model);
      previous = position;
    }
    piles += position.piles().length;
    for (long[] column : position.columns().values()) {
      numbers += column.length;
    }
    cases.add(position);
    numbers += position.piles().length + sizeOfRules;
  }

  /** Whether the cases that wait must go before this one can join. */
  public boolean isFull(int batchSize, Case next) {
    return !cases.isEmpty()
        && (cases.size() >= Math.min(batchSize, layout.mostCases())
            || numbers >= MOST_NUMBERS
            || piles + next.piles().length > mostPiles
            || (layout.hasSharedHeader() && !CaseWriter.mayShareInput(layout, cases.get(0), next)));
  }

  /** Empties the queue. */
  public List<Case> take() {
    List<Case> taken = cases;
    cases = new ArrayList<>(taken.size());
    numbers = 0;
    piles = 0;
    return taken;
  }

  /** About how many numbers the rules add to each case. */
  private int sizeOfRules(Case position) {
    if (!layout.listsSet()) {
      String params = position.listedParams();
      return layout.isJson() && params != null ? params.length() / 4 : 0;
    }
    long[] set = ListedSet.of(position);
    if (set == null) {
      throw new UsageException(
          String.format(
              "--protocol %s lists a subtraction set of up to %d moves, and %s has none; use"
                  + " single, cases or jsonl",
              layout, ListedSet.MOST_MOVES, position));
    }
    return set.length;
  }

  /** The rules may differ from the model's only in what the layout tells the solver. */
  private void requireKnownRules(Case position, Case known) {
    boolean sameVariant = position.variant().equals(known.variant());
    boolean sameParams = Objects.equals(position.params(), known.params());
    if (!layout.isJson() && !(sameVariant && (sameParams || tellsParams))) {
      boolean setsDiffer = sameVariant && ListedSet.of(known) != null;
      throw new UsageException(
          String.format(
              "%s does not tell the solver the rules, and the input has both %s and %s;"
                  + " use %s, or verify one game at a time",
              layout.describe(),
              known.rules(),
              position.rules(),
              !layout.isProtocol()
                  ? "a layout with every column that --variant names"
                  : setsDiffer ? "single-set, cases-set or jsonl" : "jsonl"));
    }
  }
}
