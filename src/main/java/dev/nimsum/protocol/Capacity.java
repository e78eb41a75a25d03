package dev.nimsum.protocol;

import dev.nimsum.sample.require.Operand;
import dev.nimsum.sample.require.Term;
import java.io.Serializable;
import java.util.List;

/**
 * What one input of a protocol has room for. By default, that is any cases and just their piles.
 */
public interface Capacity extends Serializable {
  Capacity PILES_ALONE = new Capacity() {};

  default int mostCases() {
    return Integer.MAX_VALUE;
  }

  /** An input with fewer is filled up with copies of its last. */
  default int fewestCases() {
    return mostCases() == Integer.MAX_VALUE ? 1 : mostCases();
  }

  /** Whether two cases agree in all that an input says only once. */
  default boolean mayShareInput(Case one, Case other) {
    return true;
  }

  default boolean holdsPiles() {
    return true;
  }

  default boolean holdsBoards() {
    return false;
  }

  /** Whether a solver is told how wide a board is, and so cannot take that for granted. */
  default boolean tellsWidth() {
    return false;
  }

  /** Whether each case says its variant and params. */
  default boolean namesGame() {
    return false;
  }

  /** Whether each case lists its subtraction set, which is then its only column. */
  default boolean listsSet() {
    return false;
  }

  /** About how many numbers its rules add to a case. Refuses rules that have no room. */
  default int sizeOfRules(Case position) {
    return 0;
  }

  /** The names of the columns that a case has beside its piles. */
  default List<String> columns() {
    return List.of();
  }

  /** Whether one of those holds a list, and not just one number. */
  default boolean isList(String column) {
    return false;
  }

  /** What a requirement can name. */
  default List<Operand> operands() {
    return List.of(new Operand("pile", Term.PILES, true));
  }

  /** A case is drawn with {@link #fixedPiles} piles, plus a multiple of this. */
  default int pileStep() {
    return 1;
  }

  default long fixedPiles() {
    return 0;
  }

  /** Refuses a game whose parts, of so many numbers each, might be put together wrongly. */
  default void checkParts(String game, int width) {}
}
