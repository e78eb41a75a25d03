package dev.nimsum.read;

import dev.nimsum.batch.Batch;
import dev.nimsum.batch.CellSorter;
import dev.nimsum.batch.Column;
import dev.nimsum.batch.ColumnTypes;
import dev.nimsum.batch.Scalars;
import dev.nimsum.batch.Schema;
import dev.nimsum.error.Rejection;
import dev.nimsum.error.UsageException;
import dev.nimsum.position.ColumnChoices;
import dev.nimsum.position.ColumnFinder;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.lang3.math.NumberUtils;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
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

  /**
   * Leaves the other rows out.
   *
   * @param isWhole whether none was left out already
   * @param inFolders the folded names of the columns by whose folders the files were chosen
   */
  public Input applyTo(Input input, boolean isWhole, Set<String> inFolders) {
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
        select(input.batches(), true, inFolders),
        columns -> select(narrowed.apply(columns), true, inFolders),
        new Input.LeftOut(
            Set.copyOf(wanted.keySet()),
            isWhole ? columns -> select(narrowed.apply(columns), false, inFolders) : null),
        input.notes(),
        input.reader(),
        input.isOnlyRejects());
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

  private JavaRDD<Batch> select(JavaRDD<Batch> batches, boolean matching, Set<String> inFolders) {
    return batches
        .map(batch -> select(batch, matching, inFolders))
        .filter(batch -> batch.rows() > 0);
  }

  private Batch select(Batch batch, boolean matching, Set<String> inFolders) {
    int[] rows = IntStream.range(0, batch.rows()).toArray();
    int[] misses = new int[rows.length];
    CellSorter sorter = new CellSorter();
    // Folders first, so that a miss by then is one against the row's own folder.
    for (String column :
        wanted.keySet().stream()
            .sorted(Comparator.comparing(name -> !inFolders.contains(name)))
            .toList()) {
      int place = place(batch.schema(), column);
      if (place == ColumnFinder.NONE) {
        Arrays.setAll(misses, row -> allows(column, null) ? misses[row] : 1);
        continue;
      }
      Column cells = batch.columns().get(place);
      Set<String> texts = spellings(column, cells.type().asPrimitiveType());
      sorter.refine(
          cells,
          rows,
          rows.length,
          misses,
          (missed, text) -> texts.contains(Objects.requireNonNullElse(text, "")) ? missed : 1);
      if (inFolders.contains(column)) {
        checkAgainstFolder(batch, cells, misses);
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

  /** One 1.5 in a JSON file makes every 1 of its column a 1.0, which must still match. */
  private Set<String> spellings(String column, PrimitiveType type) {
    Set<String> texts = Objects.requireNonNull(wanted.get(column));
    if (type.getPrimitiveTypeName() != PrimitiveTypeName.DOUBLE) {
      return texts;
    }
    return texts.stream()
        .map(text -> NumberUtils.isParsable(text) ? Scalars.toText(Double.valueOf(text)) : text)
        .collect(Collectors.toSet());
  }

  /** Its cell keeps such a row out of this run, and its folder out of every other. */
  private static void checkAgainstFolder(Batch batch, Column cells, int[] misses) {
    for (int row = 0; row < misses.length; row++) {
      if (misses[row] != 0 && !batch.unreadable().containsKey(row)) {
        throw new UsageException(
            "%s, %s: the column %s is %s, but its folder says otherwise, so no --where finds this row. Move it, or rename the folder or the column"
                .formatted(
                    batch.origin().source(),
                    batch.origin().describe(row),
                    Rejection.quote(cells.name()),
                    Rejection.quote(
                        Objects.requireNonNullElse(Scalars.toPlainText(cells.get(row)), ""))));
      }
    }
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
