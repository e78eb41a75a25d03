package dev.nimsum.sample;

import dev.nimsum.error.UsageException;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * An endless, numbered sequence of random positions of one game and one wanted outcome. To find the
 * last few distinct ones, it can go on with a listing of the whole space instead.
 *
 * @param wanted how many rows it has to supply
 * @param listedFrom the number of the first candidate that comes from the listing
 */
record Candidates(
    Space space,
    Outcome outcome,
    @Nullable EdgeCases edgeCases,
    long seed,
    long wanted,
    Listing listing,
    long listedFrom)
    implements Serializable {

  /** What {@link #get} returns for a listed position that has the wrong outcome. */
  static final int NONE = -1;

  private static final int ROWS_AN_EDGE_CASE = 4;
  private static final int FEWEST_TRIES = 200;
  private static final long MOST_ROLLS = 1 << 25;

  enum Outcome {
    ANY(""),
    LOSING("losing "),
    WINNING("winning ");

    final String adjective;

    Outcome(String adjective) {
      this.adjective = adjective;
    }
  }

  Candidates listingFrom(long number) {
    return new Candidates(space, outcome, edgeCases, seed, wanted, listing, number);
  }

  /** Writes a candidate, and returns how many piles it has. */
  int get(long number, long[] piles, SeededDice dice) {
    dice.restart(seed, number, space.size());
    if (number >= listedFrom) {
      int count = listing.get(SeededDice.permute(seed, number - listedFrom, listing.size()), piles);
      if (space.game().form().ignoresOrder()) {
        dice.shuffle(piles, count);
      }
      return fits(piles, count, dice) ? count : NONE;
    }
    boolean isEdgeCase = edgeCases != null && dice.index(ROWS_AN_EDGE_CASE) == 0;
    for (int tries = 0; tries < FEWEST_TRIES || dice.rolls() < MOST_ROLLS; tries++) {
      int count =
          edgeCases != null && isEdgeCase && tries < FEWEST_TRIES / 2
              ? edgeCases.draw(piles, dice)
              : draw(piles, dice);
      if (outcome == Outcome.ANY || fits(piles, count, dice)) {
        return count;
      }
    }
    throw new UsageException(
        "--losing-share cannot be met: %s has no %sposition, or too few to construct one. Widen a range"
            .formatted(space, outcome.adjective));
  }

  private int draw(long[] piles, SeededDice dice) {
    int count = (int) dice.between(space.piles().min(), space.piles().max());
    for (int i = 0; i < count; i++) {
      piles[i] = dice.pile();
    }
    if (outcome != Outcome.ANY && count > 0) {
      space.sampler().steer(piles, count, outcome == Outcome.LOSING, dice);
    }
    return count;
  }

  private boolean fits(long[] piles, int count, SeededDice dice) {
    for (int i = 0; i < count; i++) {
      if (!dice.allows(piles[i])) {
        return false;
      }
    }
    return outcome == Outcome.ANY
        || (space.game().evaluate(piles, 0, count) == 0) == (outcome == Outcome.LOSING);
  }

  UsageException tooFew(String available) {
    return new UsageException(
        "--distinct cannot be met: %s needs %s distinct %spositions, but %s. Lower --rows or widen a range"
            .formatted(space, wanted, outcome.adjective, available));
  }
}
