package dev.nimsum.sample;

import dev.nimsum.play.Game;
import dev.nimsum.sample.require.PileRepair;
import dev.nimsum.sample.stress.PilePattern;
import java.util.Arrays;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A position while it is being made, for one thread. */
public class Draft {
  final SeededDice dice = new SeededDice();
  Space space;
  long[] piles;
  int count;

  Draft(Space space) {
    this.space = space;
    piles = new long[0];
    use(space);
  }

  /** Goes on in this space, with room for its longest position. */
  final void use(Space next) {
    space = next;
    if (piles.length < next.piles().max()) {
      piles = new long[(int) next.piles().max()];
    }
    dice.setPiles(next.size().min(), next.size().max());
  }

  final void set(long[] position) {
    count = position.length;
    piles = piles.length < count ? new long[count] : piles;
    System.arraycopy(position, 0, piles, 0, count);
  }

  final void drawAs(PilePattern pattern, int length) {
    count = length;
    pattern.fill(piles, count, dice);
    for (int i = 0; i < space.board().size(); i++) {
      piles[i] = Math.min(piles[i], space.board().get(i));
    }
  }

  /** Draws the number of piles, and then each pile. */
  final void drawAny() {
    count = space.fitting(dice.between(space.piles().min(), space.piles().max()));
    for (int i = 0; i < count; i++) {
      piles[i] = space.board().isEmpty() ? dice.pile() : dice.between(0, space.board().get(i));
    }
  }

  final void steer(boolean losing) {
    // A repair after the steering would undo it.
    repair();
    if (count > 0) {
      space.sampler().steer(piles, count, losing, dice);
    }
  }

  final boolean isInRange() {
    for (int i = 0; i < count; i++) {
      if (!space.allows(i, piles[i])) {
        return false;
      }
    }
    return true;
  }

  /** Whether the piles are as the problem requires. */
  final boolean isAllowed() {
    return space.repair() == null || space.repair().allows(Arrays.copyOf(piles, count));
  }

  /** Tries to make it {@link #isAllowed allowed}, and returns whether it was so already. */
  private boolean repair() {
    return space.repair() == null || repairWith(space.repair());
  }

  private boolean repairWith(PileRepair repair) {
    long[] given = Arrays.copyOf(piles, count);
    long[] repaired = repair.repaired(given);
    if (repaired != null) {
      set(repaired);
      if (!isInRange()) {
        set(given);
      }
    }
    return Arrays.equals(given, repaired);
  }

  /**
   * Makes a valid position of it, and returns whether it was one, and allowed too. If not, it may
   * still not be {@link #isAllowed allowed}.
   */
  final boolean legalize() {
    boolean wasAllowed = repair();
    if (game().form().takesAnyList()) {
      return wasAllowed;
    }
    long[] given = Arrays.copyOf(piles, count);
    long[] legal = game().rules().legalize(given.clone());
    set(legal);
    return wasAllowed && Arrays.equals(given, legal);
  }

  final boolean isLost() {
    return game().evaluateWinner(piles, 0, count) == 0;
  }

  /** Whether it is in range and, once it is valid, is allowed and has this outcome. */
  final boolean settlesAs(boolean losing) {
    if (!isInRange()) {
      return false;
    }
    return (legalize() || isAllowed()) && isLost() == losing;
  }

  /**
   * Adds to one pile and to another, and keeps that only if it gives a valid position that is won.
   */
  final boolean winsAfter(int one, long gain, int other, long otherGain) {
    long[] before = Arrays.copyOf(piles, count);
    piles[one] += gain;
    piles[other] += otherGain;
    if (space.allows(one, piles[one])
        && space.allows(other, piles[other])
        && legalize()
        && !isLost()) {
      return true;
    }
    count = before.length;
    System.arraycopy(before, 0, piles, 0, count);
    return false;
  }

  public final Game game() {
    return space.game();
  }

  /** Its params, with a set in the order in which it was drawn. */
  public final @Nullable String listedParams() {
    return space.listedParams();
  }

  /** What has been drawn for each {@link Param}, by its name in small letters. */
  public final Map<String, long[]> columns() {
    return space.columns();
  }

  /** The first {@link #count} entries are the position. */
  public final long[] piles() {
    return piles;
  }

  public final int count() {
    return count;
  }

  /** Equal for equivalent positions. */
  public final long fingerprint() {
    return space.fingerprint(piles, count);
  }
}
