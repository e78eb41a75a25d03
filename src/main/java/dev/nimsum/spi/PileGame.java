package dev.nimsum.spi;

import java.util.List;

/**
 * A game of your own in which a move replaces one pile by smaller ones, and who cannot move loses.
 * List its moves, and nimsum computes its Grundy table and accepts it as a variant everywhere.
 *
 * <p>Name the class in {@code META-INF/services/dev.nimsum.spi.PileGame} and put its jar on the
 * class path, with {@code spark.jars} on Spark. It needs a public constructor without arguments,
 * and is called from several threads.
 */
public interface PileGame {

  /**
   * The variant's name: lower-case letters, digits and hyphens, and not that of another variant.
   */
  String name();

  /**
   * What one move can leave of a pile, the same on every call.
   *
   * @param pile the number of stones, at least 1; an empty pile has no move
   * @return for each move the piles that replace this one, each smaller than it: {@code {3}} leaves
   *     three stones, {@code {1, 2}} two piles, and {@code {}} or {@code {0}} nothing
   */
  List<long[]> options(long pile);

  /** The rule in one line, which {@code nimsum variants} prints. */
  default String rule() {
    return "as " + getClass().getName() + " defines it";
  }
}
