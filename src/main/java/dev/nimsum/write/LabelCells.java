package dev.nimsum.write;

import dev.nimsum.batch.Column;
import dev.nimsum.batch.ColumnTypes;
import dev.nimsum.batch.Leaf;
import dev.nimsum.batch.RepeatedText;
import dev.nimsum.error.Rejection;
import dev.nimsum.game.Label;
import dev.nimsum.game.LabelColumn;
import dev.nimsum.game.LabelColumn.CellWriter;
import dev.nimsum.game.MoveList;
import java.util.List;
import java.util.Objects;
import org.apache.parquet.schema.Type;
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
  public static @Nullable String difference(List<String> lacking, List<String> more) {
    for (LabelColumn column : LabelColumn.values()) {
      String name = column.columnName();
      if (lacking.contains(name) || more.contains(name)) {
        return "%s the column %s. Ask for the same labels as before (--moves), or write to a new output"
            .formatted(
                lacking.contains(name) ? "the new rows lack" : "only the new rows have",
                Rejection.quote(name));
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
    };
  }

  public LabelColumn definition() {
    return definition;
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

  /** Sets some rows of a column that needs no position, from the {@code values} of all rows. */
  public void setByValue(int[] batchRows, int count, long[] values, boolean areGrundy) {
    Label label = new Label();
    for (int i = 0; i < count; i++) {
      set(batchRows[i], label.withValue(values[batchRows[i]], areGrundy));
    }
  }

  /** The memory that the cells take. Lists of moves can dwarf the batch that they come from. */
  public long bytes() {
    Leaf held = lists == null ? leaf : lists.leaf();
    return held.heapSize() + (long) held.size() * Long.BYTES;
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

  private static long store(MoveList moves, int index, Leaf into) {
    return into.store(moves.text(), moves.start(index), moves.end(index) - moves.start(index));
  }
}
