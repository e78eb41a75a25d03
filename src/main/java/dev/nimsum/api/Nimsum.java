package dev.nimsum.api;

import dev.nimsum.error.Reason;
import dev.nimsum.error.Rejection;
import dev.nimsum.error.UserError;
import dev.nimsum.game.GraphFile;
import dev.nimsum.game.UserRules;
import dev.nimsum.game.catalog.Rulebook;
import dev.nimsum.game.file.RuleFile;
import dev.nimsum.notation.BoardCell;
import dev.nimsum.notation.PileBuffer;
import dev.nimsum.notation.Piles;
import dev.nimsum.play.Game;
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
  private final boolean needsGrundy;

  /** Knows the built-in variants, and each {@link dev.nimsum.spi.PileGame} on the class path. */
  public Nimsum() {
    this(UserRules.NONE, new Rulebook(), true);
  }

  private Nimsum(UserRules user, Rulebook rulebook, boolean needsGrundy) {
    this.user = user;
    this.rulebook = rulebook;
    this.needsGrundy = needsGrundy;
  }

  private Nimsum with(UserRules other) {
    return new Nimsum(other, new Rulebook(other), needsGrundy);
  }

  /**
   * Returns a copy that solves a position for its winner alone, which a search finds far sooner.
   * {@link Solution#grundy} then works the value out when it is asked.
   */
  public Nimsum withoutGrundy() {
    return new Nimsum(user, rulebook, false);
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
      return with(user.with(Limits.of(maxTable, maxPositions)));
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
      return with(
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
      return with(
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
      Game game = rulebook.find(variant, null);
      if (game.form().isBoards()) {
        throw BoardCell.numbers();
      }
      return new Solution(game, own, needsGrundy);
    } catch (UserError error) {
      throw JavaWording.failure(error);
    }
  }

  /**
   * The same for a game of boards.
   *
   * @param board a character for each cell, with {@code /} between rows and {@code +} between
   *     boards, such as {@code ..#/...}
   */
  public Solution solve(String variant, String board) {
    try {
      Game game = rulebook.find(variant, null);
      if (!game.form().isBoards()) {
        throw BoardCell.notPiles(Reason.BAD_PILE, board, game.variant());
      }
      PileBuffer position = new PileBuffer();
      BoardCell.parse(board, position);
      return new Solution(game, position.toArray(), needsGrundy);
    } catch (UserError error) {
      throw JavaWording.failure(error);
    }
  }
}
