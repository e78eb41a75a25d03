package dev.nimsum.job.verify;

import dev.nimsum.batch.Batch;
import dev.nimsum.batch.Schema;
import dev.nimsum.error.Setting;
import dev.nimsum.position.ColumnChoices;
import dev.nimsum.position.ColumnFinder;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The columns whose values, together, name a row's group. With none there are no groups. */
public record GroupBy(List<String> columns) implements Serializable {
  /** Each text names columns with commas between them, unless it is itself the name of one. */
  static GroupBy in(Map<Schema, String> schemas, List<String> texts) {
    List<String> known =
        schemas.keySet().stream()
            .flatMap(schema -> schema.names().stream())
            .map(ColumnChoices::fold)
            .toList();
    GroupBy groupBy =
        new GroupBy(
            texts.stream()
                .flatMap(
                    text ->
                        known.contains(ColumnChoices.fold(text)) ? Stream.of(text) : split(text))
                .toList());
    schemas.forEach(groupBy::places);
    return groupBy;
  }

  public static Stream<String> split(String text) {
    return Stream.of(text.split(",", -1)).map(String::strip);
  }

  private List<Integer> places(Schema schema, String source) {
    ColumnFinder finder = new ColumnFinder(schema, source);
    return columns.stream().map(name -> finder.named(name, Setting.GROUP_BY)).toList();
  }

  /** Gives a row's values, which are empty for null. Null if there are no groups. */
  public @Nullable IntFunction<List<String>> reader(Batch batch) {
    if (columns.isEmpty()) {
      return null;
    }
    List<IntFunction<String>> cells =
        places(batch.schema(), batch.origin().source()).stream()
            .map(place -> CellText.texts(batch.columns().get(place)))
            .toList();
    return row -> {
      String[] values = new String[cells.size()];
      for (int i = 0; i < values.length; i++) {
        values[i] = cells.get(i).apply(row);
      }
      return List.of(values);
    };
  }

  /** For the reports; null if there are no groups. */
  @Nullable String heading() {
    return columns.isEmpty() ? null : String.join(", ", columns);
  }
}
