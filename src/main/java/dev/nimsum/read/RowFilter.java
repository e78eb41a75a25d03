package dev.nimsum.read;

import dev.nimsum.batch.Batch;
import dev.nimsum.batch.CellSorter;
import dev.nimsum.batch.Column;
import dev.nimsum.batch.ColumnTypes;
import dev.nimsum.batch.Scalars;
import dev.nimsum.batch.Schema;
import dev.nimsum.batch.ValueKind;
import dev.nimsum.error.Refusal;
import dev.nimsum.error.Rejection;
import dev.nimsum.error.Setting;
import dev.nimsum.position.ColumnChoices;
import dev.nimsum.position.ColumnFinder;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.parquet.schema.Type;
import org.apache.spark.api.java.JavaRDD;
import org.jspecify.annotations.Nullable;

/**
 * Leaves out the rows that a {@link Selection} does not ask for. Each value is read as one of its
 * column's type, which may differ from file to file.
 */
public record RowFilter(Selection wanted) implements Serializable {
  public static final RowFilter ALL = new RowFilter(Selection.ALL);

  public static RowFilter parse(List<String> conditions) {
    return new RowFilter(Selection.parse(conditions));
  }

  /** Whether a row with this cell of text may be wanted. */
  public boolean allows(String column, @Nullable String text) {
    return wanted.choice(ColumnChoices.fold(column), Objects.requireNonNullElse(text, "")) != null;
  }

  /**
   * Leaves the other rows out.
   *
   * @param unopened the values of the folders that were left out already; null if rows were left
   *     out in some other way
   * @param inFolders the folded names of the columns by whose folders the files were chosen
   */
  public Input applyTo(Input input, @Nullable List<Selection> unopened, Set<String> inFolders) {
    if (wanted.columns().isEmpty()) {
      return input;
    }
    if (!input.isEmpty()) {
      wanted.columns().forEach(column -> check(column, input.schemas()));
    }
    Sightings seen = new Sightings(input.batches().context());
    for (Selection folder : unopened == null ? List.<Selection>of() : unopened) {
      folder
          .values()
          .forEach(
              (column, texts) -> texts.forEach(text -> note(column, text, seen::addLookalike)));
    }
    Function<Set<String>, JavaRDD<Batch>> narrowed =
        columns -> {
          Set<String> needed = new HashSet<>(columns);
          input.schemas().keySet().stream()
              .flatMap(schema -> schema.names().stream())
              .filter(name -> wanted.values().containsKey(ColumnChoices.fold(name)))
              .forEach(needed::add);
          return input.narrowed().apply(needed);
        };
    return new Input(
        input.schemas(),
        select(input.batches(), true, inFolders, seen),
        columns -> select(narrowed.apply(columns), true, inFolders, seen),
        new Input.LeftOut(
            seen,
            unopened != null && unopened.isEmpty()
                ? columns -> select(narrowed.apply(columns), false, inFolders, seen)
                : null),
        input.notes(),
        input.whySql(),
        input.isOnlyRejects());
  }

  /** A column that only some files have is null in the others. */
  private void check(String column, Map<Schema, String> schemas) {
    List<Type> types = Schema.typesOf(column, schemas.keySet());
    Map.Entry<Schema, String> having =
        schemas.entrySet().stream()
            .filter(file -> file.getKey().placeOf(column) != ColumnFinder.NONE)
            .findFirst()
            .orElse(schemas.entrySet().iterator().next());
    int unused = new ColumnFinder(having.getKey(), having.getValue()).named(column, Setting.WHERE);
    if (!types.stream().allMatch(ColumnTypes::isScalar)) {
      throw Refusal.BAD_INPUT.because(
          "%s: %s is a list or a struct; expected a plain column",
          Setting.WHERE, Rejection.quote(column));
    }
    for (String value : wanted.valuesOf(column)) {
      if (types.stream().allMatch(type -> spell(type, value) == null)) {
        throw Refusal.BAD_INPUT.because(
            "%s: the column %s of %s is %s, and %s is no such value. Correct it",
            Setting.WHERE,
            Rejection.quote(column),
            having.getValue(),
            ColumnTypes.describe(types.get(0)),
            Rejection.quote(value));
      }
    }
  }

  /** A wanted value as the cells of this type print it, or null if none can hold it. */
  public static @Nullable String spell(Type type, String value) {
    if (ValueKind.isTimestamp(type) && ValueKind.isDate(value)) {
      return value + Selection.WHOLE_DAY;
    }
    return value.isEmpty() ? value : ValueKind.spell(type, value);
  }

  private JavaRDD<Batch> select(
      JavaRDD<Batch> batches, boolean matching, Set<String> inFolders, Sightings seen) {
    return batches
        .map(
            batch -> {
              Batch selected = select(batch, matching, inFolders, seen::addLookalike);
              if (matching) {
                seen.addBatch(batch.origin().source(), selected.rows(), batch.rows());
              }
              return selected;
            })
        .filter(batch -> batch.rows() > 0);
  }

  /** The wanted rows of one batch. */
  public Batch select(Batch batch) {
    return select(batch, true, Set.of(), (column, text) -> {});
  }

  private Batch select(
      Batch batch, boolean matching, Set<String> inFolders, BiConsumer<String, String> lookalikes) {
    int[] rows = IntStream.range(0, batch.rows()).toArray();
    int[] misses = new int[rows.length];
    CellSorter sorter = new CellSorter();
    // Folders first, so that a miss by then is one against the row's own folder.
    for (String column :
        wanted.columns().stream()
            .sorted(Comparator.comparing(name -> !inFolders.contains(name)))
            .toList()) {
      int place = batch.schema().placeOf(column);
      if (place == ColumnFinder.NONE) {
        Arrays.setAll(misses, row -> allows(column, null) ? misses[row] : 1);
        continue;
      }
      Column cells = batch.columns().get(place);
      Selection printed = printed(column, cells.type());
      boolean isText = ColumnTypes.isText(cells.type());
      sorter.refine(
          cells,
          rows,
          rows.length,
          misses,
          (missed, text) -> {
            if (printed.choice(column, Objects.requireNonNullElse(text, "")) != null) {
              return missed;
            } else if (isText && text != null) {
              note(column, text, lookalikes);
            }
            return 1;
          });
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

  private Selection printed(String column, Type type) {
    Set<String> texts = new HashSet<>();
    for (String value : wanted.valuesOf(column)) {
      String text = spell(type, value);
      if (text != null) {
        texts.add(text);
      }
      if ("0.0".equals(text) && ValueKind.of(type) == ValueKind.NUMBER) {
        texts.add("-0.0");
      }
    }
    return new Selection(Map.of(column, texts));
  }

  /** A variant has more spellings than a type can tell, so each of those is noted. */
  private void note(String column, String text, BiConsumer<String, String> lookalikes) {
    if (!allows(column, text) && (column.equals("variant") || mayBeWanted(column, text))) {
      lookalikes.accept(column, text);
    }
  }

  /** Its cell keeps such a row out of this run, and its folder out of every other. */
  private static void checkAgainstFolder(Batch batch, Column cells, int[] misses) {
    for (int row = 0; row < misses.length; row++) {
      if (misses[row] != 0 && !batch.unreadable().containsKey(row)) {
        throw Refusal.BAD_INPUT.because(
            "%s, %s: the column %s is %s, but its folder says otherwise, so no %s finds this row. Move it, or rename the folder or the column",
            batch.origin().source(),
            batch.origin().describe(row),
            Rejection.quote(cells.name()),
            Rejection.quote(Objects.requireNonNullElse(Scalars.toPlainText(cells.get(row)), "")),
            Setting.WHERE);
      }
    }
  }

  /** A row that has no cells stays, to be rejected, unless its folder or its text rules it out. */
  private boolean mayMatch(Batch batch, int row, Batch.Unreadable raw) {
    return mayMatch(
        batch.schema(),
        place -> {
          String given = Scalars.toPlainText(batch.columns().get(place).get(row));
          return given != null ? Set.of(given) : raw.possibleCells(place);
        });
  }

  /** Whether a row may be wanted, from the texts that each place may have; none for any. */
  public boolean mayMatch(Schema schema, Function<Integer, Set<String>> possibleCells) {
    for (String column : wanted.columns()) {
      int place = schema.placeOf(column);
      Set<String> texts =
          place == ColumnFinder.NONE || schema.isNested(place)
              ? Set.of()
              : possibleCells.apply(place);
      if (!texts.isEmpty() && texts.stream().noneMatch(text -> mayBeWanted(column, text))) {
        return false;
      }
    }
    return true;
  }

  private boolean mayBeWanted(String column, String text) {
    return wanted.valuesOf(column).stream().anyMatch(value -> ValueKind.mayBeOne(value, text));
  }
}
