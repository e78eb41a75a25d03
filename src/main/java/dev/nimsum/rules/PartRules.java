package dev.nimsum.rules;

import java.util.Arrays;
import java.util.function.BiConsumer;

/** Rules in which a move replaces one part of a position, whatever the other parts are. */
public abstract class PartRules extends Ruleset {
  protected PartRules(PositionForm form, MoveStyle style) {
    super(form, style);
  }

  /** Gives the parts that one move can leave of a part, perhaps twice. It may change the array. */
  public abstract void listParts(long[] part, OptionSink out);

  @Override
  public void listOptions(long[] piles, int index, PositionOptions out) {
    listMoves(piles, index, (option, count) -> true, (move, option) -> out.add(move));
  }

  /** Says which options are wanted, before a move is made of each. */
  @FunctionalInterface
  public interface Filter {
    boolean wants(long[] option, int count);
  }

  /** Gives the wanted moves of one part, perhaps twice, each with the parts that it leaves. */
  public final void listMoves(
      long[] piles, int index, Filter filter, BiConsumer<Move, long[]> out) {
    // Dropping either of two equal neighbours gives one position, which is one move as written.
    boolean isTwin = style().writesPositions() && form().parts().equalsPrevious(piles, index);
    listParts(
        form().parts().get(piles, index),
        (option, count) -> {
          if (filter.wants(option, count) && !(isTwin && count == 0)) {
            long[] parts = Arrays.copyOf(option, count);
            out.accept(move(piles, index, parts), parts);
          }
        });
  }

  private Move move(long[] piles, int index, long[] option) {
    if (style() == MoveStyle.BOARDS) {
      return Move.toBoards(option);
    }
    if (style() != MoveStyle.POSITIONS) {
      Arrays.sort(option);
      boolean keepsEveryZero = option.length == 1 || (option.length > 0 && option[0] > 0);
      if (keepsEveryZero || !style().writesPositions()) {
        return Move.replacing(index, option);
      }
    }
    return Move.to(form().parts().replace(piles, index, option, option.length));
  }

  @Override
  public long countMoves(long[] piles, int from, int to) {
    return -1;
  }

  @Override
  public void listPositions(long[] piles, OptionSink out) {
    Parts parts = form().parts();
    for (int i = 0; i < parts.countIn(piles.length); i++) {
      int index = i;
      if (!parts.equalsPrevious(piles, index)) {
        listParts(
            parts.get(piles, index),
            (option, count) -> {
              long[] after = parts.replace(piles, index, option, count);
              out.accept(after, after.length);
            });
      }
    }
  }
}
