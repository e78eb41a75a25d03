package dev.nimsum.read;

import dev.nimsum.batch.Batch;
import dev.nimsum.batch.CellSorter;
import dev.nimsum.batch.ColumnTypes;
import dev.nimsum.batch.Scalars;
import dev.nimsum.batch.Schema;
import dev.nimsum.error.Rejection;
import dev.nimsum.error.UsageException;
import dev.nimsum.position.ColumnChoices;
import dev.nimsum.position.ColumnFinder;
import java.io.Serializable;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.spark.api.java.JavaRDD;
import org.jspecify.annotations.Nullable;

/**
 * The rows that {@code --where} asks for.
 *
 * @param wanted by the folded name of a column, the texts of which its cell must be one. The empty
 *     text also stands for null.
 */
public record RowFilter(Map<String, Set<String>> wanted) implements Serializable {
  public static final RowFilter ALL = new RowFilter(Map.of());

  /** Reads conditions such as {@code date=2026-01-31}. */
  public static RowFilter parse(List<String> conditions) {
    Map<String, Set<String>> wanted = new LinkedHashMap<>();
    for (String condition : conditions) {
      String[] halves = condition.split("=", 2);
      if (halves.length < 2 || halves[0].isBlank()) {
        throw new UsageException(
            "--where %s: expected COLUMN=VALUE, as in date=2026-01-31"
                .formatted(Rejection.quote(condition)));
      }
      wanted.computeIfAbsent(ColumnChoices.fold(halves[0]), name -> new TreeSet<>()).add(halves[1]);
    }
    return new RowFilter(wanted);
  }

  /** Whether a row with this cell may be wanted. */
  public boolean allows(String column, @Nullable String text) {
    Set<String> texts = wanted.get(ColumnChoices.fold(column));
    return texts == null || texts.contains(Objects.requireNonNullElse(text, ""));
  }

  /** Leaves the other rows out. {@code isWhole} says that none was left out already. */
  public Input applyTo(Input input, boolean isWhole) {
    if (wanted.isEmpty()) {
      return input;
    }
    if (!input.isEmpty()) {
      wanted.keySet().forEach(column -> check(column, input.schemas()));
    }
    Function<Set<String>, JavaRDD<Batch>> narrowed =
        columns -> {
          Set<String> needed = new HashSet<>(columns);
          input.schemas().keySet().stream()
              .flatMap(schema -> schema.names().stream())
              .filter(name -> wanted.containsKey(ColumnChoices.fold(name)))
              .forEach(needed::add);
          return input.narrowed().apply(needed);
        };
    return new Input(
        input.schemas(),
        select(input.batches(), true),
        columns -> select(narrowed.apply(columns), true),
        new Input.LeftOut(isWhole ? columns -> select(narrowed.apply(columns), false) : null),
        input.notes(),
        input.reader());
  }

  /** A column that only some files have is null in the others. */
  private static void check(String column, Map<Schema, String> schemas) {
    Map.Entry<Schema, String> having =
        schemas.entrySet().stream()
            .filter(file -> place(file.getKey(), column) != ColumnFinder.NONE)
            .findFirst()
            .orElse(schemas.entrySet().iterator().next());
    int unused = new ColumnFinder(having.getKey(), having.getValue()).named(column, "--where");
    for (Schema schema : schemas.keySet()) {
      int place = place(schema, column);
      if (place != ColumnFinder.NONE && !ColumnTypes.isScalar(schema.fields().get(place))) {
        throw new UsageException(
            "--where: %s is a list or a struct; expected a plain column"
                .formatted(Rejection.quote(column)));
      }
    }
  }

  private static int place(Schema schema, String column) {
    return schema.names().stream().map(ColumnChoices::fold).toList().indexOf(column);
  }

  private JavaRDD<Batch> select(JavaRDD<Batch> batches, boolean matching) {
    return batches.map(batch -> select(batch, matching)).filter(batch -> batch.rows() > 0);
  }

  private Batch select(Batch batch, boolean matching) {
    int[] rows = IntStream.range(0, batch.rows()).toArray();
    int[] misses = new int[rows.length];
    CellSorter sorter = new CellSorter();
    for (String column : wanted.keySet()) {
      int place = place(batch.schema(), column);
      CellSorter.Rule rule = (missed, text) -> allows(column, text) ? missed : 1;
      if (place == ColumnFinder.NONE) {
        Arrays.setAll(misses, row -> rule.classOf(misses[row], null));
      } else {
        sorter.refine(batch.columns().get(place), rows, rows.length, misses, rule);
      }
    }
    batch.unreadable().forEach((row, raw) -> misses[row] = mayMatch(batch, row, raw) ? 0 : 1);
    int count = 0;
    for (int row = 0; row < misses.length; row++) {
      rows[count] = row;
      count += (misses[row] == 0) == matching ? 1 : 0;
    }
    return count == batch.rows() ? batch : batch.copy(rows, count);
  }

  /** A row that has no cells stays, to be rejected, unless its folder or its text rules it out. */
  private boolean mayMatch(Batch batch, int row, Batch.Unreadable raw) {
    for (String column : wanted.keySet()) {
      int place = place(batch.schema(), column);
      if (place != ColumnFinder.NONE) {
        String given = Scalars.toPlainText(batch.columns().get(place).get(row));
        Set<String> texts = given != null ? Set.of(given) : raw.possibleCells(place);
        if (!texts.isEmpty() && texts.stream().noneMatch(text -> allows(column, text))) {
          return false;
        }
      }
    }
    return true;
  }
}
