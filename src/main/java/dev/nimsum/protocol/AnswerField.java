package dev.nimsum.protocol;

import dev.nimsum.error.Rejection;
import dev.nimsum.error.UsageException;
import dev.nimsum.play.Label;
import dev.nimsum.rules.Move;
import java.util.Locale;
import java.util.Optional;

/** What may stand in braces in the text of an answer, beside the winner. */
public enum AnswerField {
  CASE,
  GRUNDY,
  WINNING_COUNT,
  LEAST_TAKE,
  MOVE_PILE,
  MOVE_TAKE,
  AFTER;

  private static final int MOST_MOVES = 100_000;

  /** As it stands in a format. */
  public String placeholder() {
    return "{" + name().toLowerCase(Locale.ROOT) + "}";
  }

  /** Whether it tells a move, so that other values than ours may be right too. */
  public boolean isMove() {
    return compareTo(MOVE_PILE) >= 0;
  }

  /** Its right value. Where no move wins, a take or a pile is 0, and the piles stay as they are. */
  public String of(Label label, long caseNumber) {
    return switch (this) {
      case CASE -> Long.toString(caseNumber);
      case GRUNDY -> known(label.hasGrundy() ? label.value() : -1, label, "has no Grundy value");
      case WINNING_COUNT -> Long.toString(label.winningCount());
      case LEAST_TAKE ->
          known(label.leastTake(), label, "has no winning move that just takes from one pile");
      case MOVE_PILE, MOVE_TAKE -> {
        Optional<Take> take = winningTake(label);
        yield known(
            take.map(found -> this == MOVE_PILE ? found.index() + 1L : found.stones())
                .orElse(label.moves().size() == 0 ? 0L : -1L),
            label,
            "is won by a move that is no take from one pile");
      }
      case AFTER -> {
        long[] piles = label.piles();
        Move move =
            winningTake(label)
                .map(take -> take.asMove(piles))
                .orElse(label.moves().size() == 0 ? null : label.moves().move(0));
        yield ListedSet.join(move == null ? piles : label.game().play(piles, move), " ");
      }
    };
  }

  /** Nearly always the first winning move is one. */
  private static Optional<Take> winningTake(Label label) {
    return Take.winning(label, 1).findFirst().or(() -> Take.winning(label, MOST_MOVES).findFirst());
  }

  private String known(long value, Label label, String otherwise) {
    if (value < 0) {
      throw new UsageException(
          "%s cannot be given: %s %s %s"
              .formatted(
                  placeholder(),
                  Rejection.quote(label.game().toString()),
                  Rejection.show(label.piles()),
                  otherwise));
    }
    return Long.toString(value);
  }
}
