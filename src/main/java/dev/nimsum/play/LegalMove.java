package dev.nimsum.play;

import dev.nimsum.notation.MoveText;
import dev.nimsum.rules.Counts;
import dev.nimsum.rules.FirstOptions;
import dev.nimsum.rules.Move;
import dev.nimsum.rules.Ruleset;
import dev.nimsum.solve.MoveList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A move that the rules allow.
 *
 * @param piles the position after it
 * @param wins whether it leaves the opponent lost
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared or changed.
public record LegalMove(Move move, long[] piles, boolean wins) {
  /** The first moves of a position, and whether it has more. */
  public record Listing(List<LegalMove> moves, boolean truncated) {}

  /**
   * Ends after {@code limit} moves, or once they take as many bytes as a list of winning moves may.
   */
  static Listing list(Game game, long[] piles, boolean isWon, int limit) {
    int most = Math.min(limit, 1 + MoveList.LONGEST_TEXT / Long.BYTES / (piles.length + 8));
    List<LegalMove> moves = new ArrayList<>();
    Ruleset rules = game.rules();
    for (int index = rules.nextPlace(piles, 0);
        index >= 0;
        index = rules.nextPlace(piles, index + 1)) {
      for (Move move : FirstOptions.of(rules, piles, index, most - moves.size() + 1, any -> true)) {
        if (moves.size() == most) {
          return new Listing(moves, true);
        }
        long[] after = rules.play(piles, move);
        for (long pile : after) {
          // A step of a staircase may have grown past the largest pile.
          long unused = Counts.add(pile, 0);
        }
        moves.add(new LegalMove(move, after, isWon && game.solver().wins(piles, move)));
      }
    }
    return new Listing(moves, false);
  }

  /** If so, the move's text is the position after it, and users are shown no piles. */
  public boolean isOnBoards() {
    return move.code()[0] == Move.BOARDS;
  }

  /** As JSON shows it. */
  public Map<String, @Nullable Object> fields() {
    Map<String, @Nullable Object> fields = new LinkedHashMap<>();
    fields.put("move", MoveText.of(move));
    fields.put("piles", isOnBoards() ? null : Arrays.stream(piles).boxed().toList());
    fields.put("wins", wins);
    return fields;
  }
}
