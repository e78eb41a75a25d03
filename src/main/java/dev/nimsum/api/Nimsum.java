package dev.nimsum.api;

import dev.nimsum.error.Rejection;
import dev.nimsum.error.UsageException;
import dev.nimsum.game.Graph;
import dev.nimsum.game.catalog.GraphFile;
import dev.nimsum.game.catalog.Rulebook;
import dev.nimsum.position.Piles;
import dev.nimsum.theory.GrundyTable;
import java.io.IOException;
import java.io.InputStream;
import java.util.HashMap;
import java.util.Map;

/**
 * Answers positions one at a time, without Spark.
 *
 * <pre>{@code
 * Solution solution = new Nimsum().solve("subtraction:2,5", 9, 14);
 * }</pre>
 *
 * <p>An instance is thread-safe and remembers the tables that it has computed, so keep and share
 * it.
 */
public final class Nimsum {
  private final int maxTable;
  private final Map<String, Graph> graphs;
  private final Rulebook rulebook;

  /** Knows the built-in variants, and each {@link dev.nimsum.spi.PileGame} on the class path. */
  public Nimsum() {
    this(Rulebook.DEFAULT_MAX_TABLE, Map.of());
  }

  private Nimsum(int maxTable, Map<String, Graph> graphs) {
    this.maxTable = maxTable;
    this.graphs = graphs;
    this.rulebook = new Rulebook(maxTable, graphs);
  }

  /**
   * Returns a copy with another limit on tables, as {@code --max-table} sets.
   *
   * @param piles how far a table with no proved period may grow
   */
  public Nimsum withMaxTable(int piles) {
    if (piles < 1 || piles > GrundyTable.LARGEST_LIMIT) {
      throw new IllegalArgumentException(
          "the limit on tables is " + piles + "; expected 1 to " + GrundyTable.LARGEST_LIMIT);
    }
    return new Nimsum(piles, graphs);
  }

  /**
   * Returns a copy that also knows the variant {@code graph:NAME}, as {@code --graph} does.
   *
   * @param edges lines of {@code from,to}; read to the end, and left for the caller to close
   * @throws IllegalArgumentException if a line is not an edge, or the edges form a cycle
   */
  public Nimsum withGraph(String name, InputStream edges) throws IOException {
    Map<String, Graph> more = new HashMap<>(graphs);
    try {
      more.put(name, GraphFile.read("the graph " + Rejection.quote(name), edges));
    } catch (UsageException unusable) {
      throw new IllegalArgumentException(unusable.getMessage(), unusable);
    }
    return new Nimsum(maxTable, more);
  }

  /**
   * Solves a position exactly.
   *
   * @param variant a name such as {@code nim}, or {@code name:params}
   * @throws BadPositionException wherever the {@code label} job would reject the row
   */
  public Solution solve(String variant, long... piles) {
    long[] own = piles.clone();
    try {
      Piles.checkCount(own.length);
      for (long pile : own) {
        Piles.ofLong(pile);
      }
      return new Solution(rulebook.find(variant, null), own);
    } catch (Rejection rejection) {
      throw new BadPositionException(rejection.reason().code(), rejection.getMessage());
    }
  }
}
