package dev.nimsum.api;

import dev.nimsum.error.Rejection;
import dev.nimsum.error.UserError;
import dev.nimsum.game.GraphFile;
import dev.nimsum.game.UserRules;
import dev.nimsum.game.catalog.Rulebook;
import dev.nimsum.game.file.RuleFile;
import dev.nimsum.notation.Piles;
import dev.nimsum.solve.Limits;
import java.io.IOException;
import java.io.InputStream;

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
  private final UserRules user;
  private final Rulebook rulebook;

  /** Knows the built-in variants, and each {@link dev.nimsum.spi.PileGame} on the class path. */
  public Nimsum() {
    this(UserRules.NONE);
  }

  private Nimsum(UserRules user) {
    this.user = user;
    this.rulebook = new Rulebook(user);
  }

  /**
   * Returns a copy with another limit on tables.
   *
   * @param piles how far a table with no proved period may grow
   */
  public Nimsum withMaxTable(int piles) {
    return with(piles, user.limits().maxPositions());
  }

  /** Returns a copy with another limit on searches. */
  public Nimsum withMaxPositions(int positions) {
    return with(user.limits().maxTable(), positions);
  }

  private Nimsum with(int maxTable, int maxPositions) {
    try {
      return new Nimsum(user.with(Limits.of(maxTable, maxPositions)));
    } catch (UserError unusable) {
      throw JavaWording.failure(unusable);
    }
  }

  /**
   * Returns a copy that also knows the game of a rule file. It needs a JDK.
   *
   * @param rules the text of the file, which is Java code and runs in this JVM
   * @throws IllegalArgumentException if it does not compile, defines no game, or the name is taken
   */
  public Nimsum withGame(String name, String rules) {
    try {
      return new Nimsum(
          user.withGame(name, RuleFile.compile("the rules of " + Rejection.quote(name), rules)));
    } catch (UserError unusable) {
      throw JavaWording.failure(unusable);
    }
  }

  /**
   * Returns a copy that also knows the variant {@code graph:NAME}.
   *
   * @param edges lines of {@code from,to}; read to the end, and left for the caller to close
   * @throws IllegalArgumentException if a line is not an edge, or the edges form a cycle
   */
  public Nimsum withGraph(String name, InputStream edges) throws IOException {
    try {
      return new Nimsum(
          user.withGraph(name, GraphFile.read("the graph " + Rejection.quote(name), edges)));
    } catch (UserError unusable) {
      throw JavaWording.failure(unusable);
    }
  }

  /**
   * Solves a position exactly.
   *
   * @param variant a name such as {@code nim}, or {@code name:params}
   * @throws BadPositionException wherever the {@code label} job would reject the row
   * @throws IllegalArgumentException if a game of your own fails, or has a cycle or a wrong formula
   */
  public Solution solve(String variant, long... piles) {
    long[] own = piles.clone();
    try {
      Piles.checkCount(own.length);
      for (long pile : own) {
        Piles.ofLong(pile);
      }
      return new Solution(rulebook.find(variant, null), own);
    } catch (UserError error) {
      throw JavaWording.failure(error);
    }
  }
}
