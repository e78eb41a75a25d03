package dev.nimsum.write;

import dev.nimsum.batch.Column;
import dev.nimsum.batch.ColumnTypes;
import dev.nimsum.batch.Leaf;
import dev.nimsum.batch.RepeatedText;
import dev.nimsum.error.Message;
import dev.nimsum.error.Rejection;
import dev.nimsum.error.Setting;
import dev.nimsum.label.CellWriter;
import dev.nimsum.label.LabelColumn;
import dev.nimsum.notation.MoveText;
import dev.nimsum.notation.MoveWriter;
import dev.nimsum.play.Label;
import dev.nimsum.play.LegalMove;
import dev.nimsum.solve.MoveList;
import java.util.List;
import java.util.Objects;
import org.apache.parquet.schema.Type;
import org.apache.parquet.schema.Types;
import org.jspecify.annotations.Nullable;

/** The cells of one {@link LabelColumn} in a batch, which may be filled in any order. */
public final class LabelCells implements CellWriter {
  private final LabelColumn definition;
  private final Column column;
  private final Leaf leaf;
  private final RepeatedText words;
  private int rows;
  private int row;

  /** Lists can only be appended, so they wait here. {@code leaf} then has each row's place. */
  private final @Nullable Column lists;

  public LabelCells(LabelColumn definition) {
    this.definition = definition;
    column = new Column(type(definition));
    boolean isList = column.leaf().maxRepetition() > 0;
    lists = isList ? new Column(column.type()) : null;
    words = new RepeatedText(isList ? new Column(ColumnTypes.int64("place")) : column);
    leaf = words.column().leaf();
  }

  public static List<Type> types(List<LabelColumn> definitions) {
    return definitions.stream().map(LabelCells::type).toList();
  }

  /**
   * Why rows cannot join a result, if they lack label columns of it or have more; else null. A null
   * in such a column has a meaning, such as that no move wins, so it cannot stand for "not known".
   */
  public static @Nullable Message difference(List<String> lacking, List<String> more) {
    for (LabelColumn column : LabelColumn.stored()) {
      String name = column.columnName();
      if (lacking.contains(name) || more.contains(name)) {
        return Message.of(
            "%s the column %s. Ask for the same labels as before (%s, %s, %s), or write to a new output",
            lacking.contains(name) ? "the new rows lack" : "only the new rows have",
            Rejection.quote(name),
            Setting.MOVES,
            Setting.ADD,
            Setting.NO_GRUNDY);
      }
    }
    return null;
  }

  private static Type type(LabelColumn column) {
    String name = column.columnName();
    return switch (column.type()) {
      case TEXT -> ColumnTypes.text(name);
      case NUMBER -> ColumnTypes.int64(name);
      case FLAG -> ColumnTypes.bool(name);
      case TEXT_LIST -> ColumnTypes.listOf(ColumnTypes.text(name));
      case MOVE_RECORDS ->
          ColumnTypes.listOf(
              Types.optionalGroup()
                  .addFields(
                      ColumnTypes.text("move"),
                      ColumnTypes.listOf(ColumnTypes.int64("piles")),
                      ColumnTypes.bool("wins"))
                  .named(name));
    };
  }

  /** Starts a batch, in which every cell is null. */
  public void blank(int batchRows) {
    rows = batchRows;
    words.blank(rows);
    if (lists != null) {
      lists.clear();
    }
  }

  public void set(int batchRow, Label label) {
    row = batchRow;
    definition.write(label, this);
  }

  /**
   * Fills the first {@code count} of these rows at once from their values, unless the column has no
   * such short cut. It tells which.
   */
  public boolean setAll(int[] batchRows, int count, long[] values, boolean areGrundy) {
    if (definition == LabelColumn.WINNER) {
      long lost = words.reference(Label.winner(false));
      setEither(batchRows, count, values, lost, words.reference(Label.winner(true)));
    } else if (definition == LabelColumn.GRUNDY && areGrundy) {
      for (int i = 0; i < count; i++) {
        leaf.set(batchRows[i], values[batchRows[i]]);
      }
    }
    return definition == LabelColumn.WINNER || definition == LabelColumn.GRUNDY;
  }

  private void setEither(int[] batchRows, int count, long[] values, long ifZero, long otherwise) {
    for (int i = 0; i < count; i++) {
      long value = values[batchRows[i]];
      // Who wins cannot be foreseen, so this is no branch.
      long unlessZero = (value | -value) >> 63;
      leaf.set(batchRows[i], ifZero ^ ((ifZero ^ otherwise) & unlessZero));
    }
  }

  /** The memory that the cells take. Lists of moves can dwarf the batch that they come from. */
  public long bytes() {
    long bytes = 0;
    for (Leaf held : (lists == null ? column : lists).leaves()) {
      bytes += held.heapSize() + (long) held.size() * Long.BYTES;
    }
    return bytes;
  }

  public Column column() {
    if (lists != null) {
      column.clear();
      for (int each = 0; each < rows; each++) {
        if (leaf.isPresent(each)) {
          column.addRow(lists, (int) leaf.values()[each]);
        } else {
          column.add(null);
        }
      }
    }
    return column;
  }

  @Override
  public void word(String word) {
    words.set(row, word);
  }

  @Override
  public void number(boolean present, long number) {
    if (present) {
      leaf.set(row, number);
    }
  }

  @Override
  public void flag(boolean flag) {
    leaf.set(row, flag ? 1 : 0);
  }

  @Override
  public void firstMove(MoveList moves) {
    if (moves.size() > 0) {
      leaf.set(row, store(moves, 0, leaf));
    }
  }

  @Override
  public void everyMove(boolean present, MoveList moves) {
    Leaf list = Objects.requireNonNull(lists).leaf();
    leaf.set(row, list.rows());
    if (moves.size() == 0) {
      list.add(0, present ? ColumnTypes.EMPTY_LIST : 0, 0);
    }
    for (int i = 0; i < moves.size(); i++) {
      list.add(i == 0 ? 0 : 1, list.maxDefinition(), store(moves, i, list));
    }
  }

  @Override
  public void legalMoves(boolean present, List<LegalMove> moves) {
    List<Leaf> fields = Objects.requireNonNull(lists).leaves();
    Leaf texts = fields.get(0);
    Leaf piles = fields.get(1);
    Leaf wins = fields.get(2);
    leaf.set(row, texts.rows());
    if (moves.isEmpty()) {
      fields.forEach(field -> field.add(0, present ? ColumnTypes.EMPTY_LIST : 0, 0));
    }
    int repetition = 0;
    for (LegalMove move : moves) {
      texts.add(repetition, texts.maxDefinition(), texts.store(MoveText.of(move.move())));
      wins.add(repetition, wins.maxDefinition(), move.wins() ? 1 : 0);
      if (move.isOnBoards()) {
        piles.add(repetition, texts.maxDefinition() - 1, 0);
      } else if (move.piles().length == 0) {
        piles.add(repetition, texts.maxDefinition(), 0);
      }
      for (int i = 0; !move.isOnBoards() && i < move.piles().length; i++) {
        piles.add(i == 0 ? repetition : 2, piles.maxDefinition(), move.piles()[i]);
      }
      repetition = 1;
    }
  }

  private static long store(MoveList moves, int index, Leaf into) {
    MoveWriter text = moves.text(index);
    return into.store(text.bytes(), 0, text.length());
  }
}
