package dev.nimsum.protocol;

import dev.nimsum.game.catalog.Rulebook;
import dev.nimsum.label.BatchOfOne;
import dev.nimsum.play.Game;
import dev.nimsum.play.Label;
import dev.nimsum.play.TakeSet;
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
 * @param grundy null if the game has none
 * @param columns those of its row that a layout or the variant names, by their names in small
 *     letters
 */
@SuppressWarnings("ArrayRecordComponent") // Compared by SIMPLEST_FIRST, and never changed.
public record Case(
    String variant,
    @Nullable String params,
    @Nullable String listedParams,
    TakeSet takeSet,
    long[] piles,
    boolean firstWins,
    String winner,
    @Nullable Long grundy,
    boolean byFormula,
    Map<String, long[]> columns)
    implements Serializable {

  /** Fewer piles, then smaller piles, then shorter rules. */
  public static final Comparator<Case> SIMPLEST_FIRST =
      Comparator.<Case>comparingInt(position -> position.piles.length)
          .thenComparingLong(Case::largestPile)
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
        label.firstWins(),
        label.winner(),
        label.grundy(),
        game.usesFormula(),
        columns);
  }

  public Game game(Rulebook rulebook) {
    return rulebook.find(variant, params);
  }

  /** Its label, with no move looked for yet. */
  public Label label(Rulebook rulebook) {
    return BatchOfOne.labelOf(game(rulebook), piles);
  }

  /** Such as {@code subtraction:2,5}. */
  public String rules() {
    return listedParams == null ? variant : variant + ":" + listedParams;
  }

  /** Whether the two tell a solver their rules in the same words. */
  public boolean listsRulesAs(Case other) {
    return variant.equals(other.variant) && Objects.equals(listedParams, other.listedParams);
  }

  public long largestPile() {
    long largest = 0;
    for (long pile : piles) {
      largest = Math.max(largest, pile);
    }
    return largest;
  }

  /** The rules and the first piles, such as {@code nim [1, 2, 3]}. */
  @Override
  public String toString() {
    int shown = Math.min(piles.length, 20);
    String end = shown < piles.length ? ", ... " + piles.length + " piles]" : "]";
    String rules = rules().length() > 80 ? rules().substring(0, 80) + "..." : rules();
    return Arrays.stream(piles, 0, shown)
        .mapToObj(Long::toString)
        .collect(Collectors.joining(", ", rules + " [", end));
  }
}
