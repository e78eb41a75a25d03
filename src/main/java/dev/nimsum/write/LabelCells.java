package dev.nimsum.write;

import dev.nimsum.batch.Column;
import dev.nimsum.batch.ColumnTypes;
import dev.nimsum.batch.Leaf;
import dev.nimsum.batch.RepeatedText;
import dev.nimsum.game.Label;
import dev.nimsum.game.LabelColumn;
import dev.nimsum.game.LabelColumn.CellWriter;
import dev.nimsum.game.MoveList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.parquet.schema.Type;

/** The {@link LabelColumn}s of one batch, filled a row at a time. */
public final class LabelCells {
  private final Cells[] cells;
  private final List<Column> columns;

  public LabelCells(List<LabelColumn> definitions) {
    cells = definitions.stream().map(Cells::new).toArray(Cells[]::new);
    columns = Stream.of(cells).map(each -> each.column).toList();
  }

  public static List<Type> types(List<LabelColumn> definitions) {
    return definitions.stream().map(LabelCells::type).toList();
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

  public List<Column> columns() {
    return columns;
  }

  public void clear() {
    Stream.of(cells).forEach(each -> each.words.clear());
  }

  public void add(Label label) {
    for (Cells each : cells) {
      each.definition.write(label, each);
    }
  }

  /** For a row that will not be written. */
  public void skip() {
    columns.forEach(column -> column.add(null));
  }

  /** The memory that the cells take. Lists of moves can dwarf the batch that they come from. */
  public long bytes() {
    long bytes = 0;
    for (Cells each : cells) {
      bytes += each.leaf.heapSize() + (long) each.leaf.size() * Long.BYTES;
    }
    return bytes;
  }

  private static final class Cells implements CellWriter {
    final LabelColumn definition;
    final Column column;
    final Leaf leaf;
    final RepeatedText words;

    Cells(LabelColumn definition) {
      this.definition = definition;
      column = new Column(type(definition));
      leaf = column.leaf();
      words = new RepeatedText(column);
    }

    @Override
    public void word(String word) {
      words.add(word);
    }

    @Override
    public void number(boolean present, long number) {
      leaf.add(0, present ? 1 : 0, number);
    }

    @Override
    public void flag(boolean flag) {
      leaf.add(flag ? 1 : 0);
    }

    @Override
    public void firstMove(MoveList moves) {
      if (moves.size() > 0) {
        leaf.add(store(moves, 0));
      } else {
        leaf.addNull();
      }
    }

    @Override
    public void everyMove(boolean present, MoveList moves) {
      if (moves.size() == 0) {
        leaf.add(0, present ? ColumnTypes.EMPTY_LIST : 0, 0);
      }
      for (int i = 0; i < moves.size(); i++) {
        leaf.add(i == 0 ? 0 : 1, leaf.maxDefinition(), store(moves, i));
      }
    }

    private long store(MoveList moves, int index) {
      return leaf.store(moves.text(), moves.start(index), moves.end(index) - moves.start(index));
    }
  }
}
