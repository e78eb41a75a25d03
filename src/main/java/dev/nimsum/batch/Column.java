package dev.nimsum.batch;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.schema.Type;
import org.jspecify.annotations.Nullable;

/** One top-level field of a batch: its type, and a {@link Leaf} for each primitive inside it. */
public final class Column implements Serializable {
  private final Schema schema;
  private final List<Leaf> leaves = new ArrayList<>(1);

  public Column(Type type) {
    schema = new Schema(List.of(type));
    addLeaves(type, 0, 0);
  }

  private void addLeaves(Type type, int outerRepetition, int outerDefinition) {
    int repetition = outerRepetition + (type.isRepetition(Type.Repetition.REPEATED) ? 1 : 0);
    int definition = outerDefinition + (type.isRepetition(Type.Repetition.REQUIRED) ? 0 : 1);
    if (type.isPrimitive()) {
      leaves.add(new Leaf(type.asPrimitiveType().getPrimitiveTypeName(), repetition, definition));
    } else {
      type.asGroupType().getFields().forEach(field -> addLeaves(field, repetition, definition));
    }
  }

  public Type type() {
    return schema.fields().get(0);
  }

  public String name() {
    return type().getName();
  }

  public List<Leaf> leaves() {
    return leaves;
  }

  public static List<Leaf> leavesOf(List<Column> columns) {
    List<Leaf> all = new ArrayList<>();
    for (Column column : columns) {
      all.addAll(column.leaves);
    }
    return all;
  }

  /** The first leaf, which is the only one of a primitive or a list of primitives. */
  public Leaf leaf() {
    return leaves.get(0);
  }

  public void clear() {
    leaves.forEach(Leaf::clear);
  }

  /**
   * A cell as plain Java: null, a {@code List}, a {@code Map} with text keys (for structs and
   * maps), or one of the {@link Scalars}. Hot loops read the leaves instead.
   */
  public @Nullable Object get(int row) {
    return new CellAssembler(leaves, row).field(type(), 0, 0, 0);
  }

  /** Adds a row to a column made by {@link ColumnTypes}; null fits any nullable column. */
  public void add(@Nullable Object cell) {
    Leaf leaf = leaf();
    if (cell == null) {
      leaves.forEach(Leaf::addNull);
    } else if (leaf.maxRepetition() == 0) {
      leaf.add(Scalars.encode(cell, leaf));
    } else if (((List<?>) cell).isEmpty()) {
      leaves.forEach(each -> each.add(0, ColumnTypes.EMPTY_LIST, 0));
    } else {
      int repetition = 0;
      for (Object element : (List<?>) cell) {
        if (element == null) {
          for (Leaf each : leaves) {
            each.add(repetition, ColumnTypes.NULL_ELEMENT, 0);
          }
        } else {
          leaf.add(repetition, leaf.maxDefinition(), Scalars.encode(element, leaf));
        }
        repetition = 1;
      }
    }
  }

  Column copy() {
    Column copy = new Column(type());
    for (int i = 0; i < leaves.size(); i++) {
      copy.leaves.get(i).copyAll(leaves.get(i));
    }
    return copy;
  }

  /** Copies a row from a column of the same type, which may be required where this is optional. */
  public void addRow(Column source, int row) {
    for (int i = 0; i < leaves.size(); i++) {
      leaves.get(i).addRow(source.leaves.get(i), row);
    }
  }
}
