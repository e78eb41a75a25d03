package dev.nimsum.judge;

import dev.nimsum.error.Message;
import dev.nimsum.error.Refusal;
import dev.nimsum.error.Setting;
import dev.nimsum.protocol.Capacity;
import dev.nimsum.protocol.Case;
import dev.nimsum.protocol.ListedSet;
import dev.nimsum.protocol.Protocol;
import dev.nimsum.sample.stress.TestLimits;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The cases that wait for the next run. It refuses any that the protocol has no room for. */
public final class CaseQueue {
  /** Of a rule file's answers in one run, unless a single case has more. */
  private static final int MOST_CHARACTERS = 8_000_000;

  private final Protocol protocol;
  private final Capacity capacity;
  private final boolean tellsParams;
  private final int mostCases;
  private final long mostPiles;
  private @Nullable Case model;
  private long piles;
  private List<Case> cases = new ArrayList<>();
  private long numbers;
  private long characters;
  private @Nullable Case previous;
  private int sizeOfRules;

  /** The solver is taken to know the rules of the {@code model}, by default the first case. */
  public CaseQueue(Problem problem, @Nullable Case model) {
    protocol = problem.protocol();
    capacity = problem.protocol().capacity();
    tellsParams = problem.tellsParams();
    mostCases = capacity.mostCases();
    mostPiles = problem.totalPiles();
    this.model = model;
  }

  public void add(Case position) {
    if (previous == null || !position.listsRulesAs(previous)) {
      protocol.checkHolds(position.variant(), position.isBoards());
      model = model == null ? position : model;
      sizeOfRules = capacity.sizeOfRules(position);
      requireKnownRules(position, model);
      previous = position;
    }
    piles += position.piles().length;
    for (long[] column : position.columns().values()) {
      numbers += column.length;
    }
    cases.add(position);
    characters += position.answerLength();
    numbers += position.piles().length + sizeOfRules;
  }

  /** Whether the cases that wait must go before this one can join. */
  public boolean isFull(int batchSize, Case next) {
    return !cases.isEmpty()
        && (cases.size() >= Math.min(batchSize, mostCases)
            || numbers >= TestLimits.MOST_NUMBERS
            || characters >= MOST_CHARACTERS
            || piles + next.piles().length > mostPiles
            || !capacity.mayShareInput(cases.get(0), next));
  }

  /** Empties the queue. */
  public List<Case> take() {
    List<Case> taken = cases;
    cases = new ArrayList<>(taken.size());
    numbers = 0;
    characters = 0;
    piles = 0;
    return taken;
  }

  /** The rules may differ from the model's only in what the protocol tells the solver. */
  private void requireKnownRules(Case position, Case known) {
    boolean sameVariant = position.variant().equals(known.variant());
    boolean sameParams = Objects.equals(position.params(), known.params());
    if (!capacity.namesGame() && !(sameVariant && (sameParams || tellsParams))) {
      boolean setsDiffer = sameVariant && ListedSet.of(known) != null;
      throw Refusal.BAD_SETTING.because(
          "%s does not tell the solver the rules, and the input has both %s and %s; use %s, or verify one game at a time",
          protocol.name().describe(),
          known.rules(),
          position.rules(),
          !protocol.name().isRegistered()
              ? Message.of("a layout with every column that %s names", Setting.VARIANT)
              : setsDiffer ? "single-set, cases-set or jsonl" : "jsonl");
    }
  }
}
