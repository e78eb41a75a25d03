package dev.nimsum.sample;

import dev.nimsum.sample.stress.PilePattern;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.LongFunction;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * The rows most likely to break a solver. The first quarter are the smallest positions. The others
 * have any magnitude, and most of them are lost or next to a lost one, where a rule is really
 * tested.
 */
final class Thorough implements Serializable {
  private static final int SMALL_LENGTHS = 5;
  private static final int USUAL_PILES = 256;
  private static final int TRIES = 64;

  private final List<Listing> smallest = new ArrayList<>();

  /** So many rows lie between two with the most piles, which are costly. */
  private final long spacing;

  private final @Nullable EdgeCases edgeCases;
  private final List<PilePattern> trees;

  Thorough(Family family, long rows) {
    Space space = family.first;
    edgeCases = family.varies() ? null : new EdgeCases(space, true);
    trees = space.trees();
    spacing = Math.max(50, rows / 200);
    long[] lengths =
        LongStream.iterate(
                space.piles().min(),
                count -> count <= space.piles().max(),
                count -> count + space.step())
            .limit(SMALL_LENGTHS)
            .toArray();
    for (int i = 0; i < lengths.length && space.board().isEmpty(); i++) {
      smallest.add(
          largestWithin(
              space, new Range(lengths[i], lengths[i]), Math.max(1, rows / 4 / lengths.length)));
    }
  }

  private static Listing largestWithin(Space space, Range piles, long rows) {
    LongFunction<Listing> upTo =
        sizes ->
            new Listing(
                space.with(piles, new Range(space.size().min(), space.size().min() + sizes)), true);
    long low = 0;
    for (long high = Math.min(rows, space.size().max() - space.size().min()); low < high; ) {
      long middle = (low + high + 1) / 2;
      if (upTo.apply(middle).size() <= rows) {
        low = middle;
      } else {
        high = middle - 1;
      }
    }
    return upTo.apply(low);
  }

  /** Returns false if the row of this number is not one of the smallest. */
  boolean drawSmall(long number, Draft draft) {
    Space space = draft.space;
    long rest = number;
    for (Listing listing : smallest) {
      if (rest < listing.size()) {
        listing.get(rest, draft);
        draft.use(space);
        draft.dice.shuffle(draft.piles, listing.isAscending() ? draft.count : 0);
        return true;
      }
      rest -= listing.size();
    }
    return false;
  }

  /** Leaves a position that is in range. */
  void draw(long number, Draft draft) {
    Space space = draft.space;
    SeededDice dice = draft.dice;
    EdgeCases edges = Objects.requireNonNullElseGet(edgeCases, () -> new EdgeCases(space, true));
    int count = space.fitting(number % spacing == 0 ? space.piles().max() : anyCount(space, dice));
    if (!trees.isEmpty()) {
      // The longest rows take turns, so that each shape is sure to be among them.
      int turns = trees.size() + 1;
      int shape = number % spacing == 0 ? (int) (number / spacing % turns) : dice.index(2 * turns);
      if (shape < trees.size()) {
        draft.drawAs(trees.get(shape), count);
        return;
      }
    }
    long largest = dice.index(3) == 0 ? space.size().max() : dice.anyMagnitude(space.size());
    long least =
        dice.index(4) == 0
            ? Math.max(space.size().min(), largest - dice.anyMagnitude(new Range(0, largest)))
            : space.size().min();
    boolean isEdgeCase = dice.index(3) == 0;
    boolean wantsLost = dice.index(4) > 0;
    for (int tries = wantsLost ? 4 + TRIES * USUAL_PILES / (count + USUAL_PILES) : 0; ; tries--) {
      draft.count = count;
      dice.setPiles(least, largest);
      if (isEdgeCase) {
        edges.fill(draft);
      }
      for (int i = 0; i < count && !isEdgeCase; i++) {
        draft.piles[i] =
            space.board().isEmpty() ? dice.pile() : dice.between(0, space.board().get(i));
      }
      if (tries == 0) {
        break;
      }
      // An edge case often stays one if it is lost as it stands.
      if (tries % 4 != 0) {
        draft.steer(true);
      }
      if (draft.settlesAs(true)) {
        if (dice.index(2) == 0) {
          nudge(draft);
        }
        break;
      }
    }
    draft.use(space);
  }

  /** Long rows are rare in proportion to their length. */
  private static long anyCount(Space space, SeededDice dice) {
    long count = dice.anyMagnitude(space.piles());
    while (dice.between(0, count - space.piles().min()) > USUAL_PILES) {
      count = dice.anyMagnitude(space.piles());
    }
    return count;
  }

  /** Makes a won neighbour: a stone or two more or less in one pile or two, or one bit flipped. */
  private static void nudge(Draft draft) {
    SeededDice dice = draft.dice;
    for (int tries = 0; tries < 8 && draft.count > 0; tries++) {
      int one = dice.index(3) == 0 ? draft.count - 1 : dice.index(draft.count);
      long pile = draft.piles[one];
      long bit =
          1L << dice.index(Long.SIZE - Long.numberOfLeadingZeros(draft.space.size().max() | 1));
      long step = (dice.index(4) == 0 ? 2 : 1) * (dice.index(2) == 0 ? 1L : -1L);
      int style = dice.index(4);
      if (draft.winsAfter(
          one,
          style == 0 ? (pile ^ bit) - pile : step,
          dice.index(draft.count),
          style == 1 ? step : 0)) {
        return;
      }
    }
  }
}
