package dev.nimsum.solve;

import dev.nimsum.rules.BoardRules;
import dev.nimsum.rules.FirstOptions;
import dev.nimsum.rules.Move;
import dev.nimsum.rules.Parts;
import dev.nimsum.rules.PositionForm;
import dev.nimsum.rules.Ruleset;
import dev.nimsum.solve.board.BoardGraph;
import dev.nimsum.solve.search.GameGraph;
import dev.nimsum.solve.search.NumberGraph;
import dev.nimsum.solve.search.Search;
import dev.nimsum.solve.search.WholeGraph;
import java.io.Serializable;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One way to find who wins the positions of one game. Thread-safe. The positions are valid, or are
 * what a move has made of a valid one.
 *
 * <p>Only {@link #value} and {@link #explain} must be written. A solver may also be {@link Tabled}
 * or {@link Unproven}, and helps {@code generate} as a {@link Sampler}.
 */
public abstract class GameSolver implements Sampler, Serializable {
  private final GameSpec spec;
  private final SumKind sumKind;
  private transient volatile @Nullable Map<Search.Question, Search> searches;

  protected GameSolver(GameSpec spec, SumKind sumKind) {
    this.spec = spec;
    this.sumKind = sumKind;
  }

  public final GameSpec spec() {
    return spec;
  }

  public final SumKind sumKind() {
    return sumKind;
  }

  /**
   * Is 0 exactly when the player to move loses: the Grundy value if the game has one, else 1 for a
   * win.
   *
   * @throws dev.nimsum.error.Rejection if the position is past a limit
   */
  public abstract long value(long[] piles, int from, int to);

  public final long value(long[] piles) {
    return value(piles, 0, piles.length);
  }

  /** A few lines, however many piles there are, that say why the winner is who it is. */
  public abstract List<String> explain(long[] piles);

  // The rest follows from the options and the values. Override it where theory has a shorter way.

  /**
   * For those who need only the winner. It is 0 exactly when {@link #value} is, but may be 1 for
   * any other. The methods below take it in the place of the value.
   */
  public long winValue(long[] piles, int from, int to) {
    return value(piles, from, to);
  }

  /**
   * A quicker {@link #value} for piles below 256, or null. Any list of such piles must be a
   * position that has a value.
   */
  public @Nullable SmallPiles smallPiles() {
    return null;
  }

  /** Whether a legal move leaves the opponent lost. */
  public boolean wins(long[] piles, Move move) {
    long[] after = spec.rules().play(piles, move);
    return winValue(after, 0, after.length) == 0;
  }

  /** Adds the winning moves of a won position, in their fixed order, until the list is full. */
  public void addWinningMoves(long[] piles, int from, int to, long value, MoveList out) {
    Ruleset rules = spec.rules();
    long[] position = Arrays.copyOfRange(piles, from, to);
    for (int index = rules.nextPlace(position, 0);
        index >= 0 && !out.truncated();
        index = rules.nextPlace(position, index + 1)) {
      for (Move move :
          FirstOptions.of(rules, position, index, out.room(), option -> wins(position, option))) {
        out.add(move, rules.style().takeOf(position, move));
      }
    }
  }

  /** Of a won position, with an empty list that only counts. */
  public long countWinningMoves(long[] piles, int from, int to, long value, MoveList counter) {
    addWinningMoves(piles, from, to, value, counter);
    return counter.count();
  }

  /** Likewise the fewest stones that a winning move takes: 0 if none wins, -1 if no take does. */
  public long leastTake(long[] piles, int from, int to, long value, MoveList counter) {
    addWinningMoves(piles, from, to, value, counter);
    return counter.count() == 0 ? 0 : counter.leastTake();
  }

  /** The length of the game if the winner hurries and the loser delays. */
  public long plies(long[] piles) {
    long[] start = normalized(piles);
    return search(Search.Question.PLIES, this::wholeGraphs).value(start, 0, start.length);
  }

  /** As {@link #winValue}, by a search through whole positions. */
  protected final int searchWhole(long[] piles) {
    long[] start = normalized(piles);
    return search(Search.Question.GRUNDY, this::wholeGraphs).has(start, 0, start.length, 0) ? 0 : 1;
  }

  private long[] normalized(long[] piles) {
    long[] copy = piles.clone();
    return Arrays.copyOf(copy, spec.rules().form().normalize(copy, copy.length));
  }

  private Supplier<GameGraph> wholeGraphs() {
    Ruleset rules = spec.rules();
    if (rules instanceof BoardRules boards) {
      Supplier<GameGraph> regions = BoardGraph.source(boards);
      return () -> new WholeGraph(regions.get());
    }
    PositionForm form = rules.form();
    NumberGraph.Options options =
        (position, out) ->
            rules.listPositions(
                position, (after, count) -> out.accept(after, form.normalize(after, count)));
    return () -> new NumberGraph(options, Parts.WHOLE);
  }

  /** The search for a question, which all threads share. It keeps the graphs it was first given. */
  protected final Search search(Search.Question question, Supplier<Supplier<GameGraph>> graphs) {
    Map<Search.Question, Search> known = searches;
    Search search = known == null ? null : known.get(question);
    return search != null ? search : startSearch(question, graphs);
  }

  /** The map is replaced and never changed, so that it is read with no lock. */
  private synchronized Search startSearch(
      Search.Question question, Supplier<Supplier<GameGraph>> graphs) {
    Map<Search.Question, Search> more = new EnumMap<>(Search.Question.class);
    more.putAll(Objects.requireNonNullElse(searches, Map.of()));
    int limit = spec.limits().maxPositions();
    Search.Task task = new Search.Task(spec.toString(), graphs, question, spec.isMisere(), limit);
    Search search = more.computeIfAbsent(question, first -> new Search(task));
    searches = more;
    return search;
  }
}
