package dev.nimsum.format.judge;

import dev.nimsum.error.UsageException;
import java.util.List;
import java.util.Objects;

/** Lays out cases as a solver reads them. */
public final class CaseWriter {
  private CaseWriter() {}

  /**
   * Refuses a case that the solver could not understand: the protocol has no room for its rules, or
   * for how they differ from those of {@code other}.
   */
  public static void requireCarried(Protocol protocol, Case position, Case other) {
    if (protocol == Protocol.JSONL) {
      return;
    }
    boolean sameRules = position.hasRulesOf(other);
    boolean sameVariant = position.variant().equals(other.variant());
    if (protocol.listsSet() && ListedSet.of(position) == null) {
      throw new UsageException(
          String.format(
              "--protocol %s lists a subtraction set of up to %d moves, and %s has none; use"
                  + " single, cases or jsonl",
              protocol, ListedSet.MOST_MOVES, position));
    }
    if (!sameRules && !(protocol.listsSet() && sameVariant)) {
      throw new UsageException(
          String.format(
              "--protocol %s does not tell the solver the rules, and the input has both %s and %s;"
                  + " use %s, or verify one game at a time",
              protocol,
              other.rules(),
              position.rules(),
              sameVariant && ListedSet.of(other) != null
                  ? "single-set, cases-set or jsonl"
                  : "jsonl"));
    }
    if (protocol == Protocol.VALUES && position.piles().length != 1) {
      throw new UsageException(
          "--protocol values carries one pile a case, but the input has "
              + position
              + "; use cases or lines");
    }
  }

  public static String write(Protocol protocol, List<Case> cases) {
    StringBuilder text = new StringBuilder(16 * cases.size());
    if (protocol.countsCases()) {
      text.append(cases.size()).append('\n');
    }
    Case previous = null;
    String rules = "";
    for (Case position : cases) {
      if (previous == null || !position.listsRulesAs(previous)) {
        rules = rules(protocol, position);
        previous = position;
      }
      text.append(rules);
      long[] piles = position.piles();
      if (protocol == Protocol.LINES) {
        text.append(piles.length).append(piles.length == 0 ? "" : " ");
      } else if (protocol != Protocol.VALUES && protocol != Protocol.JSONL) {
        text.append(piles.length).append('\n');
      }
      for (int i = 0; i < piles.length; i++) {
        if (i > 0) {
          text.append(protocol == Protocol.JSONL ? ',' : ' ');
        }
        text.append(piles[i]);
      }
      text.append(protocol == Protocol.JSONL ? "]}\n" : "\n");
    }
    return text.toString();
  }

  /** What a correct solver prints. */
  public static String answers(Protocol protocol, WinnerWords words, List<Case> cases) {
    StringBuilder text = new StringBuilder();
    for (Case position : cases) {
      String word = words.word(position.firstWins());
      text.append(protocol == Protocol.JSONL ? "{\"winner\":" + JsonLine.quote(word) + "}" : word);
      text.append('\n');
    }
    return text.toString();
  }

  private static String rules(Protocol protocol, Case position) {
    if (protocol == Protocol.JSONL) {
      String params = position.listedParams();
      return "{\"variant\":"
          + JsonLine.quote(position.variant())
          + ",\"params\":"
          + (params == null ? "null" : JsonLine.quote(params))
          + ",\"piles\":[";
    }
    if (protocol.listsSet()) {
      long[] set = Objects.requireNonNull(ListedSet.of(position));
      return set.length + "\n" + ListedSet.join(set, " ") + "\n";
    }
    return "";
  }
}
