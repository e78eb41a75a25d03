package dev.nimsum.batch;

import com.fasterxml.jackson.databind.DeserializationFeature;
import dev.nimsum.error.Refusal;
import dev.nimsum.error.Rejection;
import dev.nimsum.error.UsageException;
import java.io.IOException;
import java.time.DateTimeException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.Type;
import org.jspecify.annotations.Nullable;

/**
 * Gives cells a type that was settled earlier, such as that of a result that rows are added to.
 * Unlike a {@link CommonType}, it need not hold every value, so each one is tried.
 */
public final class Coercion {
  /** A value that the type cannot hold as it is. */
  static final class Misfit extends RuntimeException {
    Misfit() {
      super(null, null, false, false);
    }
  }

  private final Column converted;
  private final List<Leaf> leaves;
  private final boolean unchanged;

  /** With no {@code source} type, every cell is null. */
  public Coercion(@Nullable Type source, Type target) {
    converted = new Column(target);
    leaves = converted.leaves();
    unchanged = source != null && CommonType.sameLayout(source, target);
  }

  /** Converts the first {@code count} of these rows, which ascend. Good until the next call. */
  public Column apply(@Nullable Column source, int[] rows, int count) {
    if (source != null && unchanged) {
      return source;
    }
    converted.clear();
    for (int i = 0; i < count; i++) {
      while (converted.leaf().rows() < rows[i]) {
        converted.add(null);
      }
      Object cell = source == null ? null : source.get(rows[i]);
      try {
        field(converted.type(), cell, 0, Levels.TOP);
      } catch (Misfit | ArithmeticException | DateTimeException | IllegalArgumentException e) {
        throw refusal(
            converted.type(), cell == null ? "null" : Rejection.quote(Scalars.toText(cell)), e);
      }
    }
    return converted;
  }

  public static UsageException refusal(Type column, String value, @Nullable Exception cause) {
    return Refusal.RESULT_CONFLICT
        .because(
            "the column %s of the existing result is %s, which cannot hold %s. Correct that value, or write to a new output",
            Rejection.quote(column.getName()), ColumnTypes.describe(column), value)
        .causedBy(cause);
  }

  /** The inverse of {@link CellAssembler#field}. */
  private void field(Type type, @Nullable Object value, int first, Levels levels) {
    if (value == null && !type.isRepetition(Type.Repetition.OPTIONAL)) {
      throw new Misfit();
    } else if (value == null) {
      absent(type, first, levels);
    } else if (type.isRepetition(Type.Repetition.REPEATED)) {
      repeated(type, asList(value), first, levels);
    } else {
      content(
          type,
          value,
          first,
          type.isRepetition(Type.Repetition.OPTIONAL) ? levels.defined() : levels);
    }
  }

  private void repeated(Type type, List<?> items, int first, Levels levels) {
    if (items.isEmpty()) {
      absent(type, first, levels);
    }
    for (int i = 0; i < items.size(); i++) {
      if (items.get(i) == null) {
        throw new Misfit();
      }
      content(type, items.get(i), first, levels.item(i));
    }
  }

  private void content(Type type, Object value, int first, Levels levels) {
    if (type.isPrimitive()) {
      Leaf leaf = leaves.get(first);
      long slot = ScalarParser.slot(type.asPrimitiveType(), value, leaf);
      leaf.add(levels.repetition(), levels.definition(), slot);
      return;
    }
    GroupType group = type.asGroupType();
    if (ColumnTypes.isList(group)) {
      List<?> items = asList(value);
      if (ColumnTypes.wrapsElement(group)) {
        items = items.stream().map(item -> struct(group.getType(0), item, null)).toList();
      }
      repeated(group.getType(0), items, first, levels);
    } else if (ColumnTypes.isMap(group)) {
      List<?> pairs =
          asMap(value).entrySet().stream()
              .map(pair -> struct(group.getType(0), pair.getKey(), pair.getValue()))
              .toList();
      repeated(group.getType(0), pairs, first, levels);
    } else {
      Map<?, ?> parts = asMap(value);
      if (!parts.keySet().stream().allMatch(name -> group.containsField(name.toString()))) {
        throw new Misfit();
      }
      int leaf = first;
      for (Type field : group.getFields()) {
        field(field, parts.get(field.getName()), leaf, levels);
        leaf += CellAssembler.leafCount(field);
      }
    }
  }

  private void absent(Type type, int first, Levels levels) {
    for (Leaf leaf : leaves.subList(first, first + CellAssembler.leafCount(type))) {
      leaf.add(levels.repetition(), levels.definition(), 0);
    }
  }

  /** The group in which Parquet wraps an element of a list, or a pair of a map. */
  private static Map<String, @Nullable Object> struct(
      Type wrapper, @Nullable Object one, @Nullable Object other) {
    Map<String, @Nullable Object> parts = new HashMap<>();
    List<Type> fields = wrapper.asGroupType().getFields();
    for (int i = 0; i < fields.size(); i++) {
      parts.put(fields.get(i).getName(), i == 0 ? one : other);
    }
    return parts;
  }

  /** One pile is a position too. */
  private static List<?> asList(Object value) {
    if (nested(value) instanceof List<?> list) {
      return list;
    } else if (value instanceof Long) {
      return List.of(value);
    }
    throw new Misfit();
  }

  private static Map<?, ?> asMap(Object value) {
    if (nested(value) instanceof Map<?, ?> map) {
      return map;
    }
    throw new Misfit();
  }

  /** CSV and rejects hold lists and structs as JSON. */
  private static @Nullable Object nested(Object value) {
    if (!(value instanceof String || value instanceof JsonText)) {
      return value;
    }
    try {
      return Json.MAPPER
          .readerFor(Object.class)
          .with(
              DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS,
              DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .readValue(value.toString());
    } catch (IOException notJson) {
      return value;
    }
  }
}
