package dev.nimsum.sample.stress;

import dev.nimsum.error.Rejection;
import dev.nimsum.error.UsageException;
import dev.nimsum.play.Game;
import dev.nimsum.solve.Dice;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * A tree of a shape that random numbers next to never make.
 *
 * @param root the number of the first node
 */
public record TreePattern(Shape shape, Spelling spelling, int root) implements PilePattern {
  /** So many numbers show whether a game is played on trees, and fewer than the least cannot. */
  public static final int PROBED = 12;

  private static final int LEAST_PROBED = 4;

  enum Shape {
    PATH,
    STAR,
    CATERPILLAR,
    BINARY
  }

  /** Edges would pass for parents, so those are tried first. */
  enum Spelling {
    PARENTS,
    /** The root has the parent 0. */
    ROOT_AND_PARENTS,
    EDGES_FROM_PARENT,
    EDGES_FROM_CHILD
  }

  /**
   * One of each shape, if the game is played on trees; else none. It is if, in some usual spelling,
   * its {@code legalize} takes these trees as they are, but not a node that is its own parent.
   */
  public static List<PilePattern> of(Game game, int count, Dice dice) {
    long[] piles = new long[count];
    Arrays.fill(piles, dice.largestPile());
    if (count < LEAST_PROBED || game.form().takesAnyList() || isLegal(game, piles)) {
      return List.of();
    }
    for (Spelling spelling : Spelling.values()) {
      for (int root = (int) Math.min(dice.smallestPile(), 2); root < 2; root++) {
        List<PilePattern> trees = ofAllShapes(spelling, root);
        if (trees.stream()
            .allMatch(
                tree -> {
                  tree.fill(piles, count, dice);
                  return isLegal(game, piles);
                })) {
          return trees;
        }
      }
    }
    return List.of();
  }

  private static List<PilePattern> ofAllShapes(Spelling spelling, int root) {
    return Stream.of(Shape.values())
        .<PilePattern>map(shape -> new TreePattern(shape, spelling, root))
        .toList();
  }

  private static boolean isLegal(Game game, long[] piles) {
    try {
      return Arrays.equals(piles, game.rules().legalize(piles.clone()));
    } catch (Rejection | UsageException notTaken) {
      return false;
    }
  }

  @Override
  public String words() {
    return shape == Shape.BINARY ? "binary tree" : shape.name().toLowerCase(Locale.ROOT);
  }

  @Override
  public void fill(long[] piles, int count, Dice dice) {
    boolean hasEdges =
        spelling == Spelling.EDGES_FROM_PARENT || spelling == Spelling.EDGES_FROM_CHILD;
    int nodes = hasEdges ? count / 2 : count;
    long spine = dice.between(nodes / 3, 2L * nodes / 3);
    for (int i = 0; i < count; i++) {
      int node = hasEdges ? i / 2 + 1 : spelling == Spelling.PARENTS ? i + 1 : i;
      boolean isChild = hasEdges && (i % 2 == 0) == (spelling == Spelling.EDGES_FROM_CHILD);
      long number = node == 0 ? 0 : root + (isChild ? node : parent(node, spine, dice));
      piles[i] = Math.max(dice.smallestPile(), Math.min(number, dice.largestPile()));
    }
  }

  /** With the nodes counted from 0. */
  private long parent(int node, long spine, Dice dice) {
    return switch (shape) {
      case PATH -> node - 1;
      case STAR -> 0;
      case CATERPILLAR -> node <= spine ? node - 1 : dice.between(0, spine);
      case BINARY -> (node - 1) / 2;
    };
  }
}
