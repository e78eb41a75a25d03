package dev.nimsum.write.schema;

import dev.nimsum.error.Message;
import dev.nimsum.error.Rejection;
import dev.nimsum.label.LabelColumn;
import dev.nimsum.position.ColumnChoices;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.parquet.schema.Type;

/** Keeps the names of an output's columns apart, in any letter case, as Spark SQL needs them. */
public final class UniqueNames {
  private final Set<String> taken = new HashSet<>(List.of("variant", "params"));
  private final Set<String> inInput = new HashSet<>();

  private final Consumer<Message> warn;

  public UniqueNames(
      Collection<List<Type>> inputColumns, List<Type> added, Consumer<Message> warn) {
    this.warn = warn;
    added.forEach(type -> taken.add(type.getName()));
    // Even where the Grundy value is left out, an input's own must not pass for it.
    if (taken.contains(LabelColumn.WINNER.columnName())) {
      taken.add(LabelColumn.GRUNDY.columnName());
    }
    inputColumns.forEach(
        types -> types.forEach(type -> inInput.add(ColumnChoices.fold(type.getName()))));
  }

  /** An input column's own name if that is free, else one that no other column has. */
  public String free(Type column) {
    String name = column.getName();
    if (taken.add(ColumnChoices.fold(name))) {
      return name;
    }
    do {
      name = "input_" + name;
    } while (inInput.contains(ColumnChoices.fold(name)) || !taken.add(ColumnChoices.fold(name)));
    warn.accept(
        Message.of(
            "the input column %s is kept as %s",
            Rejection.quote(column.getName()), Rejection.quote(name)));
    return name;
  }
}
