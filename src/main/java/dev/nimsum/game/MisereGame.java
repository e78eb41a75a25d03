package dev.nimsum.game;

import dev.nimsum.game.search.Rules;
import dev.nimsum.game.search.Search;
import java.util.Arrays;
import java.util.List;

/**
 * Any game, with the player who cannot move winning. Its piles have no values, so it is searched
 * whole.
 */
public final class MisereGame extends Game implements Sampler {
  public static final String PREFIX = "misere-";

  private final Game normal;
  private final int maxPositions;

  public MisereGame(Game normal, int maxPositions) {
    super(PREFIX + normal.variant(), normal.params(), SumKind.ALONE, normal.form());
    this.normal = normal;
    this.maxPositions = maxPositions;
  }

  @Override
  public long evaluate(long[] piles, int from, int to) {
    long[] position = Arrays.copyOfRange(piles, from, to);
    normal.checkPosition(position);
    return search(Search.Question.WINNER, position, maxPositions);
  }

  /** What the rules lead to need not be valid as a row. */
  @Override
  protected boolean wins(long[] piles, Move move) {
    return search(Search.Question.WINNER, play(piles, move), maxPositions) == 0;
  }

  @Override
  public List<String> explain(long[] piles) {
    long value = evaluate(piles);
    return List.of(
        "A position wins if it has no move, or a move to a position that loses.",
        value == 0
            ? "A search shows that there is a move, and that each leaves a winning position."
            : "A search shows that one of the two holds.",
        Explanations.verdict(value));
  }

  @Override
  public boolean isMisere() {
    return true;
  }

  @Override
  public long usualLargestPile() {
    return Sampler.LARGEST_SEARCHED;
  }

  @Override
  public int usualMostPiles() {
    return Sampler.MOST_SEARCHED;
  }

  @Override
  protected void listOptions(long[] piles, int index, PositionOptions out) {
    normal.listOptions(piles, index, out);
  }

  @Override
  protected void listPositions(long[] piles, Rules.Sink out) {
    normal.listPositions(piles, out);
  }

  @Override
  protected int places(long[] piles) {
    return normal.places(piles);
  }

  @Override
  protected int nextPlace(long[] piles, int from) {
    return normal.nextPlace(piles, from);
  }

  @Override
  protected int normalize(long[] piles, int count) {
    return normal.normalize(piles, count);
  }

  @Override
  public boolean takesAnyList() {
    return normal.takesAnyList();
  }

  @Override
  public int pileStep() {
    return normal instanceof Sampler sampler ? sampler.pileStep() : 1;
  }

  @Override
  public long[] legalize(long[] piles) {
    return normal.legalize(piles);
  }

  @Override
  protected long countMoves(long[] piles, int from, int to, int limit) {
    return normal.countMoves(piles, from, to, limit);
  }

  @Override
  protected boolean isLegal(long[] piles, Move move) {
    return normal.isLegal(piles, move);
  }

  @Override
  public long[] play(long[] piles, Move move) {
    return normal.play(piles, move);
  }

  @Override
  public String describe(long[] piles, Move move) {
    return normal.describe(piles, move);
  }

  @Override
  protected long takeOf(long[] piles, Move move) {
    return normal.takeOf(piles, move);
  }

  @Override
  public boolean takesStones() {
    return normal.takesStones();
  }

  @Override
  protected boolean writesPositions() {
    return normal.writesPositions();
  }

  @Override
  public TakeSet takeSet() {
    return normal.takeSet();
  }
}
