package dev.nimsum.batch;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.apache.parquet.schema.Type;

/**
 * The top-level fields of a file or batch. Unlike Parquet's types, it can be sent to a task.
 *
 * @param own how many of them the rows have themselves. Each of the others repeats a field inside
 *     one of those, under a name such as {@code a.b}.
 */
public record Schema(List<Type> fields, int own) implements Serializable {
  public Schema {
    fields = List.copyOf(fields);
  }

  public Schema(List<Type> fields) {
    this(fields, fields.size());
  }

  public Schema withNested(List<Type> nested) {
    return new Schema(Stream.concat(fields.stream(), nested.stream()).toList(), own);
  }

  public List<Type> ownFields() {
    return fields.subList(0, own);
  }

  /** Whether the column in a place repeats a field of another. */
  public boolean isNested(int place) {
    return place >= own;
  }

  public MessageType toParquet() {
    return new MessageType("schema", fields);
  }

  public List<String> names() {
    return fields.stream().map(Type::getName).toList();
  }

  /** The first place of a column, in any letter case and with any outer spaces; or -1. */
  public int placeOf(String name) {
    for (int place = 0; place < fields.size(); place++) {
      if (fields.get(place).getName().strip().equalsIgnoreCase(name.strip())) {
        return place;
      }
    }
    return -1;
  }

  /** The types that a column has in those of the schemas that have it. */
  public static List<Type> typesOf(String name, Collection<Schema> schemas) {
    return schemas.stream()
        .filter(schema -> schema.placeOf(name) >= 0)
        .map(schema -> schema.fields.get(schema.placeOf(name)))
        .toList();
  }

  /** An empty column for each field. */
  public List<Column> newColumns() {
    return fields.stream().map(Column::new).toList();
  }

  /** Parquet's schema text cannot hold names with spaces or commas, so names travel beside it. */
  private Object writeReplace() {
    List<String> names = new ArrayList<>();
    List<Type> nameless =
        renamed(
            fields,
            name -> {
              names.add(name);
              return "f" + names.size();
            });
    return new Text(new Schema(nameless).toParquet().toString(), names, own);
  }

  private record Text(String nameless, List<String> names, int own) implements Serializable {
    private Object readResolve() {
      Iterator<String> next = names.iterator();
      List<Type> fields = MessageTypeParser.parseMessageType(nameless).getFields();
      return new Schema(renamed(fields, name -> next.next()), own);
    }
  }

  private static List<Type> renamed(List<Type> fields, UnaryOperator<String> rename) {
    List<Type> renamed = new ArrayList<>();
    for (Type field : fields) {
      Type type = ColumnTypes.renamed(field, rename.apply(field.getName()));
      renamed.add(
          type.isPrimitive()
              ? type
              : type.asGroupType().withNewFields(renamed(type.asGroupType().getFields(), rename)));
    }
    return renamed;
  }
}
