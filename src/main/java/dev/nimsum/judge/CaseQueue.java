package dev.nimsum.judge;

import dev.nimsum.format.judge.Case;
import dev.nimsum.format.judge.CaseWriter;
import dev.nimsum.format.judge.ListedSet;
import dev.nimsum.format.judge.Protocol;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The cases that wait for the next run. It refuses any that the protocol cannot carry. */
public final class CaseQueue {
  /** Piles and listed moves in one run, unless a single case has more. */
  private static final int MOST_NUMBERS = 1_000_000;

  private final Protocol protocol;
  private @Nullable Case model;
  private List<Case> cases = new ArrayList<>();
  private long numbers;
  private @Nullable Case previous;
  private int sizeOfRules;

  /** The solver is taken to know the rules of the {@code model}, by default the first case. */
  public CaseQueue(Protocol protocol, @Nullable Case model) {
    this.protocol = protocol;
    this.model = model;
  }

  public void add(Case position) {
    if (previous == null || protocol == Protocol.VALUES || !position.listsRulesAs(previous)) {
      model = model == null ? position : model;
      CaseWriter.requireCarried(protocol, position, model);
      sizeOfRules = sizeOfRules(position);
      previous = position;
    }
    cases.add(position);
    numbers += position.piles().length + sizeOfRules;
  }

  public boolean isFull(int batchSize) {
    return cases.size() >= batchSize || numbers >= MOST_NUMBERS;
  }

  /** Empties the queue. */
  public List<Case> take() {
    List<Case> taken = cases;
    cases = new ArrayList<>(taken.size());
    numbers = 0;
    return taken;
  }

  private int sizeOfRules(Case position) {
    long[] set = protocol.listsSet() ? ListedSet.of(position) : null;
    String params = protocol == Protocol.JSONL ? position.listedParams() : null;
    return set != null ? set.length : params != null ? params.length() / 4 : 0;
  }
}
