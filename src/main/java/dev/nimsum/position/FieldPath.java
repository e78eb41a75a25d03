package dev.nimsum.position;

import dev.nimsum.batch.Batch;
import dev.nimsum.batch.Column;
import dev.nimsum.batch.ColumnTypes;
import dev.nimsum.batch.ExtendedType;
import dev.nimsum.batch.Leaf;
import dev.nimsum.batch.Schema;
import dev.nimsum.error.Message;
import dev.nimsum.error.Rejection;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.Type;
import org.apache.parquet.schema.Type.Repetition;
import org.apache.parquet.schema.Types;
import org.jspecify.annotations.Nullable;

/**
 * How far a name such as {@code a.b.c} leads through the structs of a schema. Names may have dots
 * of their own, so each step takes the longest that there is.
 *
 * @param places that of the column in which it starts, and then of each field in its struct
 * @param leaf among the leaves of that column, the first of the {@code type} that it has reached
 * @param rest the end of the name that is left over, or null
 */
public record FieldPath(
    String name, List<Integer> places, int leaf, Type type, @Nullable String rest) {
  /** Null unless the name starts with that of a column, and is no column's own. */
  public static @Nullable FieldPath follow(String name, Schema schema, String source) {
    FieldPath path = step(name, name, schema.ownFields(), source);
    if (path == null || path.rest == null) {
      return null;
    }
    List<Integer> places = new ArrayList<>(path.places);
    int leaf = 0;
    while (path.rest != null && isStruct(path.type)) {
      FieldPath next = step(name, path.rest, path.type.asGroupType().getFields(), source);
      if (next == null) {
        break;
      }
      for (Type before : path.type.asGroupType().getFields().subList(0, next.column())) {
        leaf += new Column(before).leaves().size();
      }
      places.add(next.column());
      path = next;
    }
    return new FieldPath(name, places, leaf, path.type, path.rest);
  }

  private static @Nullable FieldPath step(
      String name, String rest, List<Type> fields, String source) {
    ColumnFinder finder = new ColumnFinder(new Schema(fields), source);
    for (int end = rest.length(); end > 0; end = rest.lastIndexOf('.', end - 1)) {
      String start = rest.substring(0, end);
      if (!finder.matching(start).isEmpty()) {
        int place = finder.named(start, Message.of("the letter case of %s", Rejection.quote(name)));
        return new FieldPath(
            name,
            List.of(place),
            0,
            fields.get(place),
            end < rest.length() ? rest.substring(end + 1) : null);
      }
    }
    return null;
  }

  public int column() {
    return places.get(0);
  }

  /** One of the leaves of what it has reached. */
  public Leaf leafIn(Batch batch, int index) {
    return batch.columns().get(column()).leaves().get(leaf + index);
  }

  private static boolean isStruct(Type type) {
    return !type.isPrimitive()
        && !type.isRepetition(Repetition.REPEATED)
        && type.getLogicalTypeAnnotation() == null
        && ExtendedType.of(type) == ExtendedType.PLAIN;
  }

  /** Whether a name may be that of a field inside this column. */
  public static boolean leadsInto(String name, String column) {
    return ColumnChoices.fold(name).startsWith(ColumnChoices.fold(column) + ".");
  }

  /** What an output calls a field. A dot would need quotes in SQL, and Iceberg refuses it. */
  public static String inOutput(String name) {
    return name.replace('.', '_');
  }

  /** Whether the rest is to be sought in cells that may hold JSON objects. */
  public boolean goesOnInJson() {
    return rest != null && (ColumnTypes.isText(type) || isAlwaysNull());
  }

  public boolean isAlwaysNull() {
    return ColumnTypes.isScalar(type) && ExtendedType.of(type) == ExtendedType.ALWAYS_NULL;
  }

  public boolean isDeadEnd() {
    return rest != null && !goesOnInJson();
  }

  /** The field as a column, which is null where a struct around it is. */
  public Type asColumn() {
    return type.isRepetition(Repetition.REPEATED)
        ? Types.optionalGroup()
            .as(LogicalTypeAnnotation.listType())
            .addField(ColumnTypes.renamed(type, "array"))
            .named(name)
        : ColumnTypes.rebuilt(type, name, Repetition.OPTIONAL);
  }

  /** The start of the name before a {@code rest}, in quotes. */
  public String before(String rest) {
    return Rejection.quote(name.substring(0, name.length() - rest.length() - 1));
  }

  /** Why it ends before this {@code rest}. */
  String obstacle(String rest) {
    if (isStruct(type)) {
      return "the fields of %s are %s"
          .formatted(
              before(rest), ColumnFinder.list(new Schema(type.asGroupType().getFields()).names()));
    }
    return "%s is %s, and only a struct or a JSON object has fields"
        .formatted(
            before(rest),
            type.isRepetition(Repetition.REPEATED) ? "a list" : ColumnTypes.describe(type));
  }
}
