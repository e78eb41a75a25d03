package dev.nimsum.sample;

import dev.nimsum.error.Refusal;
import dev.nimsum.error.Setting;
import dev.nimsum.error.UsageException;
import dev.nimsum.sample.Space.Census;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * An endless, numbered sequence of random positions of one variant and one wanted outcome. To find
 * the last few distinct ones, it can go on with a listing of the whole space instead.
 *
 * @param wanted how many rows it has to supply
 * @param listedFrom the number of the first candidate that comes from the listing
 */
record Candidates(
    Family family,
    Outcome outcome,
    Favourites favourites,
    long seed,
    long wanted,
    Census listing,
    long listedFrom)
    implements Serializable {
  private static final int ROWS_AN_EDGE_CASE = 4;
  private static final int FEWEST_TRIES = 200;
  private static final long MOST_ROLLS = 1 << 25;
  private static final int MOST_GAMES = 5000;
  static final int TRIES_A_GAME = 20;

  /** In a thorough set, so many rows in a line share their params, and so form a group. */
  private static final int ROWS_A_GAME = 3;

  private static final int MOST_MOVED = 3;

  enum Outcome {
    ANY(""),
    LOSING("losing "),
    WINNING("winning "),
    /** Won, and made from a lost position. */
    NEAR_MISS("nearly losing ");

    final String adjective;

    Outcome(String adjective) {
      this.adjective = adjective;
    }
  }

  /** The rows that are mixed in with those that are drawn from ranges. */
  record Favourites(@Nullable EdgeCases edgeCases, @Nullable Thorough thorough)
      implements Serializable {}

  Candidates listingFrom(long number) {
    return new Candidates(family, outcome, favourites, seed, wanted, listing, number);
  }

  /** How many a listing would give, if it can stand in for the draws, as {@link Census#size}. */
  long listable(long most) {
    return family.varies() || outcome == Outcome.NEAR_MISS ? Census.UNCOUNTED : listing.size(most);
  }

  /** Writes a candidate. Returns false for a listed one that has the wrong outcome. */
  boolean get(long number, Draft draft) {
    SeededDice dice = draft.dice;
    Thorough thorough = favourites.thorough;
    if (family.varies()) {
      dice.restart(
          ~seed, family.style().thorough() ? number / ROWS_A_GAME : number, family.first.size());
    }
    draft.use(family.draw(dice));
    dice.restart(seed, number, draft.space.size());
    if (number >= listedFrom) {
      listing.get(SeededDice.permute(seed, number - listedFrom, listable(0)), draft);
      dice.shuffle(draft.piles, listing.isAscending() ? draft.count : 0);
      return draft.space.fitting(draft.count) == draft.count && fits(draft);
    }
    if (draft.space.isPlayed()) {
      PlayedDraws.draw(number, outcome, family, draft);
      return true;
    }
    boolean isEdgeCase = favourites.edgeCases != null && dice.index(ROWS_AN_EDGE_CASE) == 0;
    boolean isCostly = family.varies() || draft.space.repair() != null;
    boolean anyAllowed = false;
    for (int tries = 0;
        tries < FEWEST_TRIES
            || (dice.rolls() < MOST_ROLLS && (!isCostly || tries < MOST_GAMES * TRIES_A_GAME));
        tries++) {
      if (tries % TRIES_A_GAME == TRIES_A_GAME - 1) {
        draft.use(family.draw(dice));
      }
      if (thorough != null && tries < FEWEST_TRIES / 2) {
        if (tries > 0 || !thorough.drawSmall(number, draft)) {
          thorough.draw(number, draft);
        }
      } else if (favourites.edgeCases != null && isEdgeCase && tries < FEWEST_TRIES / 2) {
        (family.varies() ? new EdgeCases(draft.space, false) : favourites.edgeCases).draw(draft);
      } else {
        draft.drawAny();
        if (outcome != Outcome.ANY) {
          draft.steer(outcome != Outcome.WINNING);
        }
      }
      if (fits(draft)) {
        return true;
      }
      anyAllowed = anyAllowed || draft.isAllowed();
    }
    if (!anyAllowed) {
      throw family.unmet(family.first);
    }
    throw Refusal.PAST_LIMIT.because(
        "%s cannot be met: %s has no %sposition, or too few to construct one. %s",
        Setting.LOSING_SHARE,
        family.first.describe(),
        outcome.adjective,
        Scarcity.explain(family.first, outcome != Outcome.WINNING));
  }

  private boolean fits(Draft draft) {
    if (outcome == Outcome.ANY) {
      return draft.legalize() || draft.isAllowed();
    }
    return draft.settlesAs(outcome != Outcome.WINNING)
        && (outcome != Outcome.NEAR_MISS || miss(draft));
  }

  /**
   * Moves a few stones between two piles, which keeps the total, or else changes one pile a little.
   */
  private static boolean miss(Draft draft) {
    SeededDice dice = draft.dice;
    int count = draft.count;
    for (int tries = 0; tries < 4 * TRIES_A_GAME && count > 1; tries++) {
      int from = dice.index(count);
      long stones = dice.between(1, MOST_MOVED);
      if (draft.winsAfter(from, -stones, (from + 1 + dice.index(count - 1)) % count, stones)) {
        return true;
      }
    }
    for (long stones = 1;
        count > 0 && stones > 0 && stones <= draft.space.size().max();
        stones += 1 + stones / 8) {
      int start = dice.index(count);
      long gain = dice.index(2) == 0 ? stones : -stones;
      for (int i = 0; i < 2 * Math.min(count, TRIES_A_GAME); i++) {
        if (draft.winsAfter((start + i / 2) % count, i % 2 == 0 ? gain : -gain, start, 0)) {
          return true;
        }
      }
    }
    return false;
  }

  UsageException tooFew(String available) {
    return Refusal.PAST_LIMIT.because(
        "%s cannot be met: %s needs %s distinct %spositions, but %s. Lower %s or %s",
        Setting.DISTINCT,
        family.first.describe(),
        wanted,
        outcome.adjective,
        available,
        Setting.ROWS,
        family.first.isPlayed() ? "add a start" : "widen a range");
  }
}
