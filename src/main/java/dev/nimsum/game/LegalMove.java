package dev.nimsum.game;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A move that the rules allow.
 *
 * @param piles the position after it
 * @param wins whether it leaves the opponent lost
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared or changed.
public record LegalMove(String move, long[] piles, boolean wins) {
  /** The first moves of a position, and whether it has more. */
  public record Listing(List<LegalMove> moves, boolean truncated) {}

  /**
   * Ends after {@code limit} moves, or once they take as many bytes as a list of winning moves may.
   */
  static Listing list(Game game, long[] piles, boolean isWon, int limit) {
    int most = Math.min(limit, 1 + MoveList.LONGEST_TEXT / Long.BYTES / (piles.length + 8));
    List<LegalMove> moves = new ArrayList<>();
    for (int index = game.nextPlace(piles, 0);
        index < game.places(piles);
        index = game.nextPlace(piles, index + 1)) {
      for (Move move : FirstOptions.of(game, piles, index, most - moves.size() + 1, any -> true)) {
        if (moves.size() == most) {
          return new Listing(moves, true);
        }
        long[] after = game.play(piles, move);
        for (long pile : after) {
          // A step of a staircase may have grown past the largest pile.
          long unused = Counts.add(pile, 0);
        }
        moves.add(new LegalMove(move.toString(), after, isWon && game.wins(piles, move)));
      }
    }
    return new Listing(moves, false);
  }

  /** As JSON shows it. */
  public Map<String, Object> fields() {
    Map<String, Object> fields = new LinkedHashMap<>();
    fields.put("move", move);
    fields.put("piles", Arrays.stream(piles).boxed().toList());
    fields.put("wins", wins);
    return fields;
  }
}
