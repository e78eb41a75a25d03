package dev.nimsum.play;

import dev.nimsum.error.Refusal;
import dev.nimsum.error.Rejection;
import dev.nimsum.error.Setting;
import dev.nimsum.error.UsageException;
import dev.nimsum.notation.MoveWords;
import dev.nimsum.rules.FirstOptions;
import dev.nimsum.rules.Move;
import dev.nimsum.rules.MoveStyle;
import dev.nimsum.rules.PositionForm;
import dev.nimsum.rules.Ruleset;
import dev.nimsum.solve.Explanations;
import dev.nimsum.solve.GameSolver;
import dev.nimsum.solve.GameSpec;
import dev.nimsum.solve.MoveList;
import dev.nimsum.solve.PileSolver;
import dev.nimsum.solve.Scrutiny;
import dev.nimsum.solve.SolverChoice;
import dev.nimsum.solve.SumKind;
import dev.nimsum.solve.SumSolver;
import dev.nimsum.solve.Tabled;
import dev.nimsum.solve.Unproven;
import dev.nimsum.theory.GrundyTable;
import dev.nimsum.theory.Period;
import java.io.Serializable;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A variant with its canonical params, ready to be asked about: its {@link Ruleset} with a {@link
 * GameSolver}. Thread-safe, and equal by its name. The caller has checked that no pile is negative.
 */
public final class Game implements Serializable {
  private final GameSpec spec;
  private final Ruleset rules;
  private final GameSolver solver;
  private final TakeSet takeSet;
  private final @Nullable Unproven unproven;

  public Game(GameSolver solver) {
    this(solver, TakeSet.NONE);
  }

  public Game(GameSolver solver, TakeSet takeSet) {
    this.solver = solver;
    this.takeSet = takeSet;
    spec = solver.spec();
    rules = spec.rules();
    unproven = solver instanceof Unproven formula ? formula : null;
  }

  /** The same rules, with the player who cannot move winning. */
  public Game inMisere() {
    return new Game(SolverChoice.general(spec.inMisere()), takeSet);
  }

  public String variant() {
    return spec.variant();
  }

  public @Nullable String params() {
    return spec.params();
  }

  public TakeSet takeSet() {
    return takeSet;
  }

  public Ruleset rules() {
    return rules;
  }

  public GameSolver solver() {
    return solver;
  }

  public PositionForm form() {
    return rules.form();
  }

  public boolean hasGrundy() {
    return solver.sumKind() == SumKind.XOR || solver.sumKind() == SumKind.STAIRCASE;
  }

  /** False if the player called {@code first} does not make the first move, so has none to name. */
  public boolean hasMoves() {
    return rules.style() != MoveStyle.UNNAMED;
  }

  /**
   * As {@link GameSolver#value}, for any row.
   *
   * @throws Rejection if the game has no such position, or it is past a limit
   */
  public long evaluate(long[] piles, int from, int to) {
    rules.check(piles, from, to);
    return solver.value(piles, from, to);
  }

  public long evaluate(long[] piles) {
    return evaluate(piles, 0, piles.length);
  }

  /**
   * As {@link #evaluate}, for those who need only the winner, which a search finds far sooner. It
   * may give 1 for any position that is won.
   */
  public long evaluateWinner(long[] piles, int from, int to) {
    rules.check(piles, from, to);
    return solver.winValue(piles, from, to);
  }

  /** Whether the value of a position is the XOR of the values of its numbers. */
  public boolean hasPileValues() {
    return solver instanceof SumSolver && form().parts().areNumbers();
  }

  /** One of those values. The pile need not be a valid position by itself. */
  public long pileValue(long pile) {
    return solver.value(new long[] {pile});
  }

  /** Whether its values come from a formula of the user's. */
  public boolean usesFormula() {
    return unproven != null;
  }

  /** As {@link Unproven#check}, without which no label may be given; false if it has no formula. */
  public boolean checkFormula(long[] piles, int from, int to, Scrutiny scrutiny) {
    return unproven != null && unproven.check(piles, from, to, scrutiny);
  }

  /**
   * What its rule file wants printed for a position.
   *
   * @throws Rejection if that needs a value which is past a limit
   */
  public String answer(long[] piles) {
    String text = rules.answer(piles, this::checkedValue);
    if (text == null) {
      throw lacksAnswer(variant());
    }
    return text;
  }

  /** The position may be what a move has left, and so need not be one that a row could have. */
  private long checkedValue(long[] piles) {
    long value = solver.value(piles);
    checkFormula(piles, 0, piles.length, Scrutiny.SOME_ROWS);
    return value;
  }

  /** Refuses to give the {@link #answer} of a variant that has none. */
  public static UsageException lacksAnswer(String variant) {
    return Refusal.BAD_SETTING.because(
        "{answer} is what a rule file's String answer(long[] piles) returns, and %s has no such method. Add it to a file with part or position, and name that with %s",
        Rejection.quote(variant), Setting.GAME);
  }

  /** The table in which the values of piles are looked up, if there is one. */
  public @Nullable GrundyTable table() {
    return solver instanceof Tabled tabled ? tabled.table() : null;
  }

  /** The period of the values of single piles, if a formula or a table up to this pile shows it. */
  public @Nullable Period periodWithin(long pile) {
    GrundyTable table = table();
    if (table != null) {
      return table.reaching(pile).period();
    }
    return solver instanceof PileSolver formula ? formula.period() : null;
  }

  /** The first legal move that starts at a pile, if there is one. */
  public Optional<Move> firstMoveAt(long[] piles, int index) {
    return rules.nextPlace(piles, index) == index
        ? FirstOptions.of(rules, piles, index, 1, any -> true).stream().findFirst()
        : Optional.empty();
  }

  /** The legal move that someone means, as the game itself writes it; null if there is none. */
  public @Nullable Move find(long[] piles, Move written) {
    return MoveFinder.find(rules, piles, written);
  }

  /** Grades someone's move, or with null their claim that no move wins. */
  public Grade grade(long[] piles, @Nullable Move move) {
    long value = evaluateWinner(piles, 0, piles.length);
    boolean won = value != 0;
    if (move == null) {
      if (!won) {
        return Grade.LOST;
      }
      // In misère play a position with no move at all is won.
      MoveList moves = new MoveList();
      solver.addWinningMoves(piles, 0, piles.length, value, moves);
      return moves.size() == 0 ? Grade.OPTIMAL : Grade.ILLEGAL;
    }
    Move made = find(piles, move);
    if (made == null) {
      return Grade.ILLEGAL;
    }
    if (!won) {
      return Grade.LOST;
    }
    return solver.wins(piles, made) ? Grade.OPTIMAL : Grade.BLUNDER;
  }

  /** What a legal move does, in words. */
  public String describe(long[] piles, Move move) {
    List<String> phrases = MoveWords.of(rules.style(), piles, move);
    return Explanations.list(phrases.size(), ", and ", phrases::get);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Game game
        && variant().equals(game.variant())
        && Objects.equals(params(), game.params());
  }

  @Override
  public int hashCode() {
    return 31 * variant().hashCode() + Objects.hashCode(params());
  }

  @Override
  public String toString() {
    return spec.toString();
  }
}
