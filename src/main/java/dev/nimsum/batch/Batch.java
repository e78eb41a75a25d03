package dev.nimsum.batch;

import dev.nimsum.error.Rejection;
import java.io.Serializable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Some consecutive rows of one input, few enough to stay in the processor's cache. Readers reuse
 * the columns, so a batch is good only until the next one is read; {@link #copy} outlives that.
 *
 * @param columns one for each field of the schema, each holding {@code rows} rows
 * @param unreadable by row, those that could not be cut into cells; they are null in every column
 */
public record Batch(
    Schema schema,
    List<Column> columns,
    int rows,
    Origin origin,
    Map<Integer, Unreadable> unreadable)
    implements Serializable {

  /** Knows what the text of a broken row may still show. */
  public interface Syntax extends Serializable {
    /** See {@link Unreadable#possibleCells}. */
    Set<String> possibleCells(String row, int column);
  }

  /**
   * A row that is only raw text, and what is wrong with it.
   *
   * @param syntax null if the text is only the start of the row
   */
  public record Unreadable(String text, Rejection rejection, @Nullable Syntax syntax)
      implements Serializable {
    /** Texts among which the row's cell must be, or none if the cell could be anything. */
    public Set<String> possibleCells(int column) {
      Set<String> cells = syntax == null ? Set.of() : syntax.possibleCells(text, column);
      boolean mangled = cells.stream().anyMatch(cell -> cell.indexOf('\ufffd') >= 0);
      return mangled ? Set.of() : cells;
    }
  }

  /** About the memory that a copy of its cells takes up. */
  public long expandedBytes() {
    return columns.stream()
        .flatMap(column -> column.leaves().stream())
        .mapToLong(leaf -> leaf.expandedBytes(0, leaf.size()))
        .sum();
  }

  /** All rows, fit to keep. */
  public Batch copy() {
    List<Column> copies = columns.stream().map(Column::copy).toList();
    long[] positions = IntStream.range(0, rows).mapToLong(origin::position).toArray();
    Origin copied = Origin.at(origin.source(), origin.unit(), positions);
    return new Batch(schema, copies, rows, copied, Map.copyOf(unreadable));
  }

  /** A compact batch of the first {@code count} of the selected rows, fit to keep or to shuffle. */
  public Batch copy(int[] selected, int count) {
    List<Column> copies = schema.newColumns();
    long[] positions = new long[count];
    Map<Integer, Unreadable> stillUnreadable = new HashMap<>();
    for (int i = 0; i < count; i++) {
      for (int column = 0; column < copies.size(); column++) {
        copies.get(column).addRow(columns.get(column), selected[i]);
      }
      positions[i] = origin.position(selected[i]);
      Unreadable row = unreadable.get(selected[i]);
      if (row != null) {
        stillUnreadable.put(i, row);
      }
    }
    Origin copied = Origin.at(origin.source(), origin.unit(), positions);
    return new Batch(schema, copies, count, copied, stillUnreadable);
  }
}
