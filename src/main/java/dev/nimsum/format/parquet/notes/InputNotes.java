package dev.nimsum.format.parquet.notes;

import dev.nimsum.batch.CommonType;
import dev.nimsum.batch.Schema;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.apache.parquet.schema.Type;

/** What all the files of an input note. It stays on the driver. */
public final class InputNotes {
  private final Calendar calendar;
  private final Map<Schema, Set<FileNotes>> files = new LinkedHashMap<>();

  public InputNotes(Calendar calendar) {
    this.calendar = calendar;
  }

  /** Adds a file whose batches have this schema. */
  public InputNotes add(Schema schema, FileNotes notes) {
    files.computeIfAbsent(schema, first -> new LinkedHashSet<>()).add(notes);
    return this;
  }

  public void addAll(InputNotes other) {
    other.files.forEach((schema, all) -> all.forEach(notes -> add(schema, notes)));
  }

  /** Whether dates can be copied as they are into a file with the notes of the other. */
  public boolean sharesCalendarWith(InputNotes other) {
    return calendar.equals(other.calendar) || !(calendar.isJulian() || other.calendar.isJulian());
  }

  /**
   * The notes for more files like those of an {@code earlier} output. Their columns are the {@code
   * stored} ones, and then any that only this input has.
   *
   * @param places as for {@link #forOutput}
   */
  public OutputNotes forOutputLike(
      Schema output, Map<Schema, List<Integer>> places, Schema stored, InputNotes earlier)
      throws IOException {
    int known = stored.fields().size();
    Map<Schema, List<Integer>> sources = new HashMap<>();
    InputNotes both = new InputNotes(calendar);
    if (known < output.fields().size()) {
      both.addAll(this);
      places.forEach(
          (input, all) ->
              sources.put(
                  input,
                  IntStream.range(0, all.size())
                      .mapToObj(i -> i < known ? -1 : all.get(i))
                      .toList()));
    }
    both.addAll(earlier);
    sources.put(stored, IntStream.range(0, known).boxed().toList());
    return both.forOutput(output, sources);
  }

  /**
   * The notes for an output.
   *
   * @param places for each input schema, the input column that each of the output's first columns
   *     repeats, or a negative number
   */
  public OutputNotes forOutput(Schema output, Map<Schema, List<Integer>> places)
      throws IOException {
    List<List<ColumnNotes>> noted = new ArrayList<>();
    output.fields().forEach(column -> noted.add(new ArrayList<>()));
    Map<Integer, String> logicalTypes = new HashMap<>();
    Map<List<Type>, Schema> withNested = new HashMap<>();
    places.keySet().forEach(schema -> withNested.put(schema.ownFields(), schema));
    files.forEach(
        (stored, all) -> {
          Schema schema = withNested.getOrDefault(stored.fields(), stored);
          List<Integer> sources = places.getOrDefault(schema, List.of());
          for (FileNotes file : all) {
            logicalTypes.putAll(file.logicalTypes());
            for (int i = 0; i < sources.size(); i++) {
              if (sources.get(i) >= 0) {
                add(
                    file,
                    schema.fields().get(sources.get(i)),
                    output.fields().get(i),
                    noted.get(i));
              }
            }
          }
        });
    List<ColumnNotes> columns = noted.stream().map(ColumnNotes::common).toList();
    Map<String, List<String>> categories = new HashMap<>();
    for (int i = 0; i < columns.size(); i++) {
      List<String> ofColumn = columns.get(i).categories();
      if (ofColumn != null) {
        categories.put(output.fields().get(i).getName(), ofColumn);
      }
    }
    return new OutputNotes(keys(output, columns), logicalTypes, categories, List.of());
  }

  private static void add(FileNotes file, Type source, Type target, List<ColumnNotes> noted) {
    if (CommonType.sameValues(source, target)) {
      noted.add(file.of(source));
    } else if (!CommonType.hasNoValues(source)) {
      noted.add(ColumnNotes.ofIndex(file.of(source).index()));
    }
  }

  private Map<String, String> keys(Schema output, List<ColumnNotes> columns) throws IOException {
    Map<String, String> keys = new TreeMap<>(calendar.keys());
    keys.compute(PandasNotes.KEY, (key, none) -> PandasNotes.write(output.fields(), columns));
    keys.compute(SparkNotes.KEY, (key, none) -> SparkNotes.write(output, columns));
    keys.compute(GeoNotes.KEY, (key, none) -> GeoNotes.write(output.fields(), columns));
    String arrow = ArrowNotes.write(output.fields(), columns, keys);
    if (arrow != null) {
      keys.put(ArrowNotes.KEY, arrow);
    }
    return keys;
  }
}
