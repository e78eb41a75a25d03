package dev.nimsum.notation;

import dev.nimsum.rules.Move;
import dev.nimsum.rules.MoveStyle;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;

/** What a legal move does, in words. */
public final class MoveWords {
  private MoveWords() {}

  /** A phrase for each pile that it changes. */
  public static List<String> of(MoveStyle style, long[] piles, Move move) {
    return move.after() != null
        ? List.of("the position after it")
        : move.changes().stream().map(each -> of(style, piles[each.index()], each)).toList();
  }

  private static String of(MoveStyle style, long stones, Move change) {
    int pile = change.index() + 1;
    long take = change.takeFrom(stones);
    if (change.points()) {
      return "point at pile " + pile;
    }
    if (change.left() < 0) {
      return Arrays.stream(change.parts())
          .mapToObj(Long::toString)
          .collect(Collectors.joining(" and ", "replace pile " + pile + " by piles of ", ""));
    }
    return switch (take < 0 && style == MoveStyle.TAKES ? MoveStyle.NUMBERS : style) {
      case STEPS -> "move " + take + " from pile " + pile + " one step down";
      case TOKENS -> "move token " + pile + " to node " + change.left();
      case NUMBERS -> "turn number " + pile + " into " + change.left();
      default -> "take " + take + " from pile " + pile;
    };
  }
}
