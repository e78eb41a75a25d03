package dev.nimsum.protocol;

import dev.nimsum.game.catalog.Rulebook;
import dev.nimsum.label.BatchOfOne;
import dev.nimsum.play.Game;
import dev.nimsum.play.Label;
import dev.nimsum.play.TakeSet;
import dev.nimsum.rules.BoardRules;
import dev.nimsum.rules.Boards;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A position with its true answer. It names its game rather than holding it, so that a long list of
 * cases keeps no rules alive.
 *
 * @param params canonical, so they tell whether two cases have the same rules
 * @param listedParams what a solver is given: the params with a set in the order of its row
 * @param piles or the numbers of its {@link Boards}
 * @param dead the characters of cells that play no part; null if it is no game of boards
 * @param knownGrundy null if the game has none, or if it was not needed to find the winner
 * @param columns those of its row that a layout or the variant names, by their names in small
 *     letters
 * @param knownAnswer null unless {@link #withAnswer} has worked it out
 */
@SuppressWarnings("ArrayRecordComponent") // Compared by SIMPLEST_FIRST, and never changed.
public record Case(
    String variant,
    @Nullable String params,
    @Nullable String listedParams,
    TakeSet takeSet,
    long[] piles,
    @Nullable String dead,
    boolean firstWins,
    String winner,
    boolean hasGrundy,
    @Nullable Long knownGrundy,
    boolean byFormula,
    Map<String, long[]> columns,
    @Nullable KnownAnswer knownAnswer)
    implements Serializable {
  private static final int LONGEST_KEPT = 4096;

  /** A long text is not kept, since a task holds thousands of cases. */
  record KnownAnswer(int length, @Nullable String text) implements Serializable {}

  /** Fewer piles or cells, then a smaller size, then shorter rules. */
  public static final Comparator<Case> SIMPLEST_FIRST =
      Comparator.<Case>comparingInt(position -> position.piles.length)
          .thenComparingLong(Case::size)
          .thenComparing(Case::piles, Arrays::compare)
          .thenComparingInt(position -> position.rules().length())
          .thenComparing(Case::rules);

  /** From a label that has been solved, with the params as its row lists them. */
  public static Case of(Label label, @Nullable String listedParams, Map<String, long[]> columns) {
    Game game = label.game();
    return new Case(
        game.variant(),
        game.params(),
        listedParams,
        game.takeSet(),
        label.piles(),
        game.rules() instanceof BoardRules boards ? boards.dead() : null,
        label.firstWins(),
        label.winner(),
        label.hasGrundy(),
        label.knownGrundy(),
        game.usesFormula(),
        columns,
        null);
  }

  /** Works out its {@link Game#answer}, once for all solvers. */
  Case withAnswer(Game game) {
    String text = game.answer(piles);
    return new Case(
        variant,
        params,
        listedParams,
        takeSet,
        piles,
        dead,
        firstWins,
        winner,
        hasGrundy,
        knownGrundy,
        byFormula,
        columns,
        new KnownAnswer(text.length(), text.length() <= LONGEST_KEPT ? text : null));
  }

  /** As {@link Game#answer}. */
  String answer(Rulebook rulebook) {
    String kept = knownAnswer == null ? null : knownAnswer.text();
    return kept != null ? kept : game(rulebook).answer(piles);
  }

  /**
   * The length of its {@link Game#answer}; 0 unless a format has {@link AnswerFormat#prepared} it.
   */
  public int answerLength() {
    return knownAnswer == null ? 0 : knownAnswer.length();
  }

  public Game game(Rulebook rulebook) {
    return rulebook.find(variant, params);
  }

  /** Its label, with no move looked for yet. */
  public Label label(Rulebook rulebook) {
    return BatchOfOne.winnerOf(game(rulebook), piles);
  }

  /** In a game that has them. It may turn out to be past a limit. */
  public long grundy(Rulebook rulebook) {
    return knownGrundy != null ? knownGrundy : label(rulebook).value();
  }

  /** Such as {@code subtraction:2,5}. */
  public String rules() {
    return listedParams == null ? variant : variant + ":" + listedParams;
  }

  /** Whether the two tell a solver their rules in the same words. */
  public boolean listsRulesAs(Case other) {
    return variant.equals(other.variant) && Objects.equals(listedParams, other.listedParams);
  }

  public boolean isBoards() {
    return dead != null;
  }

  /** The largest pile, or the number of cells that are still in play. */
  public long size() {
    if (dead != null) {
      return Arrays.stream(piles)
          .filter(cell -> Boards.isCell((char) cell) && dead.indexOf((int) cell) < 0)
          .count();
    }
    long largest = 0;
    for (long pile : piles) {
      largest = Math.max(largest, pile);
    }
    return largest;
  }

  /** Its boards with a line for each row, and an empty one between them; empty if it has piles. */
  public String grid() {
    return isBoards()
        ? Boards.text(piles).replace(Boards.NEXT_ROW, '\n').replace("" + Boards.NEXT_BOARD, "\n\n")
        : "";
  }

  /** The rules and the first piles, such as {@code nim [1, 2, 3]} or {@code cram ../.#}. */
  @Override
  public String toString() {
    String rules = rules().length() > 80 ? rules().substring(0, 80) + "..." : rules();
    if (isBoards()) {
      String text = Boards.text(piles);
      return rules + " " + (text.length() > 200 ? text.substring(0, 200) + "..." : text);
    }
    int shown = Math.min(piles.length, 20);
    String end = shown < piles.length ? ", ... " + piles.length + " piles]" : "]";
    return Arrays.stream(piles, 0, shown)
        .mapToObj(Long::toString)
        .collect(Collectors.joining(", ", rules + " [", end));
  }
}
