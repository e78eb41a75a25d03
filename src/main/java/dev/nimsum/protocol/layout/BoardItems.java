package dev.nimsum.protocol.layout;

import dev.nimsum.protocol.layout.Item.Block;
import dev.nimsum.protocol.layout.Item.Count;
import dev.nimsum.protocol.layout.Item.Repeat;
import java.io.Serializable;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How the rows of a layout make up boards, and what its counts say of them.
 *
 * @param several what repeats a whole board; null if a case has just one
 * @param height how many rows a board has
 * @param width the count that repeats nothing, if there is one
 */
record BoardItems(@Nullable Repeat several, Length height, @Nullable Count width)
    implements Serializable {

  /** Throws a {@code mistake} if the layout leaves open where a board ends. */
  static BoardItems of(
      Block root, @Nullable Count width, Function<String, RuntimeException> mistake) {
    Repeat several = repeatsOfRows(root).filter(BoardItems::repeatsBoard).findFirst().orElse(null);
    Item board = several == null ? root : several.item();
    if (repeatsOfRows(board).count() > 1
        || repeatsOfRows(board).anyMatch(BoardItems::repeatsBoard)
        || rowsIn(board) < rowsIn(root)) {
      throw mistake.apply(
          "it is not clear where a board ends; write one, and repeat it as in {k / (n m / (row /)*n)*k}");
    }
    return new BoardItems(several, Length.ofRows(board), width);
  }

  private static boolean repeatsBoard(Repeat repeat) {
    return repeatsOfRows(repeat.item()).findAny().isPresent()
        || repeat.own().anyMatch(Count.class::isInstance);
  }

  /** Those inside the case, the outermost first. */
  private static Stream<Repeat> repeatsOfRows(Item item) {
    return within(item)
        .filter(each -> each instanceof Repeat && !each.holdsCase() && rowsIn(each) > 0)
        .map(Repeat.class::cast);
  }

  private static long rowsIn(Item item) {
    return within(item).filter(Item.Row.class::isInstance).count();
  }

  private static Stream<Item> within(Item item) {
    List<Item> parts =
        item instanceof Block block
            ? block.items()
            : item instanceof Repeat repeat ? List.of(repeat.item()) : List.of();
    return Stream.concat(Stream.of(item), parts.stream().flatMap(BoardItems::within));
  }

  /** Whether a count gives the number of boards, or the height or the width of one. */
  boolean tells(Count count) {
    return count.equals(width)
        || count.slot() == height.slot()
        || (several != null && count.equals(several.by()));
  }

  /** What such a count is for these boards, where it stands before the one at this index. */
  long valueOf(Count count, List<char[][]> boards, int index) {
    if (several != null && count.equals(several.by())) {
      return Math.max(0, boards.size() - several.more());
    }
    char[][] board = index < boards.size() ? boards.get(index) : new char[0][];
    if (count.equals(width)) {
      return board.length == 0 ? 0 : board[0].length;
    }
    return Math.max(0, (board.length - height.fixed()) / height.step());
  }
}
