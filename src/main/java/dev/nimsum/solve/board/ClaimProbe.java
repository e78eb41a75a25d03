package dev.nimsum.solve.board;

import dev.nimsum.error.Message;
import dev.nimsum.error.Rejection;
import dev.nimsum.error.UsageException;
import dev.nimsum.rules.BoardRules;
import dev.nimsum.rules.Boards;
import dev.nimsum.rules.Runaway;
import dev.nimsum.solve.search.Keys;
import dev.nimsum.solve.search.OptionKeys;
import dev.nimsum.solve.search.WholeGraph;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Tests the claims of some rules one move deep, for one thread. Splitting, cropping and turning a
 * board and then making each move must give the same positions as making each move first.
 */
final class ClaimProbe {
  /** The hashes of some positions. */
  private static final class Hashes extends OptionKeys {
    long[] hashes = new long[16];
    int count;

    @Override
    public void end(int known) {
      if (count == hashes.length) {
        hashes = Arrays.copyOf(hashes, 2 * count);
      }
      hashes[count++] = fingerprint();
      clear();
    }

    long[] takeSorted() {
      long[] sorted = Arrays.copyOf(hashes, count);
      Arrays.sort(sorted);
      count = 0;
      return sorted;
    }
  }

  private final BoardRules rules;
  private final String source;
  private final String game;
  private final boolean isSymmetric;
  private final BoardGraph regions;
  private final WholeGraph graph;
  private final Keys parts = new Keys();
  private final Keys whole = new Keys();
  private final Hashes options = new Hashes();

  private char @Nullable [][] chosen;
  private long chosenRank;

  ClaimProbe(BoardRules rules, String source, String game) {
    this(rules, source, game, rules.isSymmetric());
  }

  private ClaimProbe(BoardRules rules, String source, String game, boolean isSymmetric) {
    this.rules = rules;
    this.source = source;
    this.game = game;
    this.isSymmetric = isSymmetric;
    regions = new BoardGraph(rules, new Alphabet(rules.dead()), isSymmetric);
    graph = new WholeGraph(regions);
  }

  /**
   * The seed chooses one more way to lay the board, and the option that is returned. That is null
   * if there is none.
   *
   * @throws UsageException if a claim is wrong, or the rules fail on the board as it is
   */
  char @Nullable [][] compare(char[][] board, long seed) {
    chosen = null;
    options.count = 0;
    rules.listBoards(board, next -> choose(next, seed));
    long[] plain = options.takeSorted();
    long[] claimed;
    try {
      claimed = claimedOptions(board);
    } catch (Runaway runaway) {
      throw runaway;
    } catch (UsageException failure) {
      throw wrong(
          board, Message.of("the rules fail once it is %s. %s", changed(), failure.message()));
    }
    if (!isSubset(plain, claimed)) {
      throw wrong(board, lostMove(board, claimed));
    }
    if (!isSubset(claimed, plain)) {
      throw wrong(board, Message.of("it gains a move once it is %s", changed()));
    }
    if (isSymmetric) {
      compareTurned(board, 1 + Math.floorMod(seed >> 8, Boards.TURNS - 1), plain);
    }
    return chosen;
  }

  private void compareTurned(char[][] board, int turn, long[] plain) {
    char[][] turned = Boards.turned(board, turn);
    try {
      rules.listBoards(turned, this::addOption);
    } catch (Runaway runaway) {
      throw runaway;
    } catch (UsageException writtenForOneShape) {
      return;
    }
    long[] others = options.takeSorted();
    if (!isSubset(plain, others) || !isSubset(others, plain)) {
      throw wrong(board, Message.of("it has other moves than %s", Boards.show(turned)));
    }
  }

  /** Takes the option with the least rank, which is known without a count of them. */
  private void choose(char[][] next, long seed) {
    addOption(next);
    long rank = Long.rotateLeft((seed ^ options.count) * 0x9e3779b97f4a7c15L, 32) * seed;
    if (chosen == null || rank < chosenRank) {
      chosen = Boards.copyOf(next);
      chosenRank = rank;
    }
  }

  private void addOption(char[][] next) {
    join(next, options);
    options.end(0);
  }

  private void join(char[][] board, Keys out) {
    parts.clear();
    regions.split(board, parts);
    out.clear();
    graph.join(parts, out);
  }

  private long[] claimedOptions(char[][] board) {
    join(board, whole);
    graph.listOptions(whole.words(), 0, options);
    return options.takeSorted();
  }

  private static boolean isSubset(long[] some, long[] all) {
    int at = 0;
    for (long hash : some) {
      while (at < all.length && all[at] < hash) {
        at++;
      }
      if (at == all.length || all[at] != hash) {
        return false;
      }
    }
    return true;
  }

  private Message lostMove(char[][] board, long[] claimed) {
    String[] lost = {""};
    rules.listBoards(
        board,
        next -> {
          addOption(next);
          if (lost[0].isEmpty() && !isSubset(options.takeSorted(), claimed)) {
            lost[0] = Boards.show(next);
          }
        });
    return Message.of("its move to %s is lost once it is %s", lost[0], changed());
  }

  private String changed() {
    return isSymmetric ? "turned or mirrored" : "cut into regions";
  }

  private UsageException wrong(char[][] board, Message why) {
    if (isSymmetric && !rules.dead().isEmpty()) {
      // This throws if the other claim is to blame.
      var unused = new ClaimProbe(rules, source, game, false).compare(board, 0);
    }
    String claim = isSymmetric ? "symmetric" : "dead";
    return new WrongClaim(
        Message.of(
            "%s: %s is wrong for %s, as the board %s shows: %s. Correct the rules, or leave %s out",
            source, claim, Rejection.quote(game), Boards.show(board), why, claim));
  }
}
