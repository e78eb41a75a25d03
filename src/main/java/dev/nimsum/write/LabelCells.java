package dev.nimsum.write;

import dev.nimsum.batch.Column;
import dev.nimsum.batch.ColumnTypes;
import dev.nimsum.batch.Leaf;
import dev.nimsum.game.MoveList;
import dev.nimsum.game.Moves;
import java.util.List;
import org.apache.parquet.schema.Type;

/** The columns that labeling adds, filled a row at a time. */
public final class LabelCells {
  private static final List<Type> TYPES =
      List.of(
          ColumnTypes.text("winner"),
          ColumnTypes.int64("grundy"),
          ColumnTypes.text("move"),
          ColumnTypes.int64("move_pile"),
          ColumnTypes.int64("move_take"),
          ColumnTypes.listOf(ColumnTypes.text("moves")),
          ColumnTypes.bool("moves_truncated"));

  private final List<Column> all = TYPES.stream().map(Column::new).toList();
  private final Leaf winner = all.get(0).leaf();
  private final Leaf grundy = all.get(1).leaf();
  private final Leaf move = all.get(2).leaf();
  private final Leaf movePile = all.get(3).leaf();
  private final Leaf moveTake = all.get(4).leaf();
  private final Leaf everyMove = all.get(5).leaf();
  private final Leaf truncated = all.get(6).leaf();
  private final Moves moves;
  private final List<Column> columns;
  private long first;
  private long second;

  public LabelCells(Moves moves) {
    this.moves = moves;
    columns = all.subList(0, types(moves).size());
    clear();
  }

  public static List<Type> types(Moves moves) {
    return switch (moves) {
      case NONE -> TYPES.subList(0, 2);
      case ONE -> TYPES.subList(0, 5);
      case ALL -> TYPES;
    };
  }

  public List<Column> columns() {
    return columns;
  }

  public void clear() {
    all.forEach(Column::clear);
    first = winner.store("first");
    second = winner.store("second");
  }

  /** The bytes that lists of moves take, which can dwarf the batch that they come from. */
  public long moveBytes() {
    return everyMove.heapSize() + (long) everyMove.size() * Long.BYTES + move.heapSize();
  }

  public void add(long value, boolean isGrundy) {
    winner.add(value == 0 ? second : first);
    grundy.add(0, isGrundy ? 1 : 0, value);
  }

  /** Without {@code named}, the winner has no move of their own to name, and all is null. */
  public void addMoves(MoveList list, boolean named) {
    boolean any = list.size() > 0;
    if (any) {
      move.add(store(list, 0, move));
    } else {
      move.addNull();
    }
    int removal = any && list.pile(0) > 0 ? 1 : 0;
    movePile.add(0, removal, any ? list.pile(0) : 0);
    moveTake.add(0, removal, any ? list.take(0) : 0);
    if (moves == Moves.ALL) {
      if (!any) {
        everyMove.add(0, named ? ColumnTypes.EMPTY_LIST : 0, 0);
      }
      for (int i = 0; i < list.size(); i++) {
        everyMove.add(i == 0 ? 0 : 1, everyMove.maxDefinition(), store(list, i, everyMove));
      }
      truncated.add(list.truncated() ? 1 : 0);
    }
  }

  private static long store(MoveList list, int index, Leaf leaf) {
    return leaf.store(list.text(), list.start(index), list.end(index) - list.start(index));
  }

  /** For a row that will not be written. */
  public void skip() {
    columns.forEach(column -> column.add(null));
  }
}
