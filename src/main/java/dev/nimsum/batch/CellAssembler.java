package dev.nimsum.batch;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.Type;
import org.apache.parquet.schema.Type.Repetition;
import org.jspecify.annotations.Nullable;

/** Rebuilds one nested cell from the levels of its leaves. */
final class CellAssembler {
  private final List<Leaf> leaves;
  private final int row;
  private final int[] cursors;

  CellAssembler(List<Leaf> leaves, int row) {
    this.leaves = leaves;
    this.row = row;
    cursors = new int[leaves.size()];
    for (int i = 0; i < cursors.length; i++) {
      cursors[i] = leaves.get(i).start(row);
    }
  }

  /** Reads a field whose first leaf is {@code first}, given the levels of its parent. */
  @Nullable Object field(Type type, int first, int outerRepetition, int outerDefinition) {
    if (type.isRepetition(Repetition.REPEATED)) {
      return repeated(type, first, outerRepetition + 1, outerDefinition + 1);
    }
    int definition = outerDefinition + (type.isRepetition(Repetition.OPTIONAL) ? 1 : 0);
    return skipIfAbsent(type, first, definition)
        ? null
        : content(type, first, outerRepetition, definition);
  }

  private List<Object> repeated(Type type, int first, int repetition, int definition) {
    List<Object> items = new ArrayList<>();
    if (!skipIfAbsent(type, first, definition)) {
      Leaf leaf = leaves.get(first);
      do {
        items.add(content(type, first, repetition, definition));
      } while (cursors[first] < leaf.start(row + 1)
          && leaf.repetitions()[cursors[first]] == repetition);
    }
    return items;
  }

  private Object content(Type type, int first, int repetition, int definition) {
    if (type.isPrimitive()) {
      return Scalars.decode(type.asPrimitiveType(), leaves.get(first), cursors[first]++);
    }
    GroupType group = type.asGroupType();
    if (ColumnTypes.isList(group)) {
      List<Object> items = repeated(group.getType(0), first, repetition + 1, definition + 1);
      return ColumnTypes.wrapsElement(group) ? items.stream().map(i -> part(i, 0)).toList() : items;
    }
    Map<String, @Nullable Object> parts = new LinkedHashMap<>();
    if (ColumnTypes.isMap(group)) {
      for (Object pair : repeated(group.getType(0), first, repetition + 1, definition + 1)) {
        parts.put(Scalars.toText(part(pair, 0)), part(pair, 1));
      }
      return parts;
    }
    int leaf = first;
    for (Type field : group.getFields()) {
      parts.put(field.getName(), field(field, leaf, repetition, definition));
      leaf += leafCount(field);
    }
    return parts;
  }

  /** An absent field still takes one entry in each of its leaves. */
  private boolean skipIfAbsent(Type type, int first, int definition) {
    if (leaves.get(first).definitions()[cursors[first]] >= definition) {
      return false;
    }
    for (int i = first + leafCount(type) - 1; i >= first; i--) {
      cursors[i]++;
    }
    return true;
  }

  private static @Nullable Object part(Object struct, int index) {
    Object[] parts = ((Map<?, ?>) struct).values().toArray();
    return index < parts.length ? parts[index] : null;
  }

  static int leafCount(Type type) {
    return type.isPrimitive()
        ? 1
        : type.asGroupType().getFields().stream().mapToInt(CellAssembler::leafCount).sum();
  }
}
