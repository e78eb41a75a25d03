package dev.nimsum.batch;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.apache.parquet.schema.Type;

/** The top-level fields of a file or batch. Unlike Parquet's types, it can be sent to a task. */
public record Schema(List<Type> fields) implements Serializable {
  public Schema {
    fields = List.copyOf(fields);
  }

  public MessageType toParquet() {
    return new MessageType("schema", fields);
  }

  public List<String> names() {
    return fields.stream().map(Type::getName).toList();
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
    return new Text(new Schema(nameless).toParquet().toString(), names);
  }

  private record Text(String nameless, List<String> names) implements Serializable {
    private Object readResolve() {
      Iterator<String> next = names.iterator();
      List<Type> fields = MessageTypeParser.parseMessageType(nameless).getFields();
      return new Schema(renamed(fields, name -> next.next()));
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
