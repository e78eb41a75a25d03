package dev.nimsum.format.parquet.notes;

import com.fasterxml.jackson.databind.JsonNode;
import dev.nimsum.batch.ColumnTypes;
import dev.nimsum.batch.CommonType;
import dev.nimsum.batch.Schema;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.schema.Type;
import org.jspecify.annotations.Nullable;

/**
 * What one file notes.
 *
 * @param columns by name, those of which it notes anything
 * @param logicalTypes as {@link LogicalTypes} took them out
 */
public record FileNotes(Map<String, ColumnNotes> columns, Map<Integer, String> logicalTypes) {
  public static final FileNotes NONE = new FileNotes(Map.of(), Map.of());

  /** Finds the dictionary with which a file stores a column of text. */
  @FunctionalInterface
  public interface Dictionaries {
    /** With a char for each byte, or null if they have more bytes than that. */
    @Nullable List<String> of(String column, int mostBytes) throws IOException;
  }

  /** The notes of a data set, from Spark's JSON for its schema. */
  public static FileNotes ofSpark(String schema) {
    Map<String, ColumnNotes> columns = new HashMap<>();
    SparkNotes.parse(schema).forEach((name, note) -> columns.put(name, ColumnNotes.ofSpark(note)));
    return new FileNotes(columns, Map.of());
  }

  /** Whether the notes still hold if another reader gives the file's columns other types. */
  public boolean holdFor(Schema stored, Schema read) {
    for (int i = 0; i < stored.fields().size(); i++) {
      ColumnNotes notes = of(stored.fields().get(i));
      if (!notes.equals(notes.forAnotherType())
          && !CommonType.sameValues(stored.fields().get(i), read.fields().get(i))) {
        return false;
      }
    }
    return true;
  }

  ColumnNotes of(Type column) {
    return columns.getOrDefault(column.getName(), ColumnNotes.NONE);
  }

  /** Reads a footer's notes in two steps, since some of them decide the types of its schema. */
  public static final class Reader {
    private final Map<String, String> keys = new HashMap<>();
    private final Map<Integer, String> logicalTypes;
    private final List<Field> arrow;
    private final long rows;
    private @Nullable RangeIndex rangeIndex;

    /** Gives the footer's fields their extended types, after which parquet-java can convert it. */
    public Reader(FileMetaData footer, byte[] stored) throws IOException {
      if (footer.isSetKey_value_metadata()) {
        footer.getKey_value_metadata().stream()
            .filter(pair -> pair.isSetValue())
            .forEach(pair -> keys.put(pair.getKey(), pair.getValue()));
      }
      rows = footer.getNum_rows();
      logicalTypes = LogicalTypes.takeOut(footer, stored);
      String note = keys.get(ArrowNotes.KEY);
      arrow = note == null ? List.of() : ArrowNotes.parse(note);
      if (note != null) {
        ArrowNotes.markDurations(arrow, footer.getSchema());
      }
    }

    public Calendar calendar(Schema schema) {
      return Calendar.of(schema, keys);
    }

    /** Known once the notes are read. */
    public @Nullable RangeIndex rangeIndex() {
      return rangeIndex;
    }

    public FileNotes read(Schema schema, Dictionaries dictionaries) throws IOException {
      PandasNotes pandas = new PandasNotes(json(PandasNotes.KEY), schema.names(), rows);
      Map<String, JsonNode> spark = SparkNotes.parse(json(SparkNotes.KEY));
      Map<String, JsonNode> geo = GeoNotes.parse(json(GeoNotes.KEY));
      // A tool that adds or drops a column may leave the old Arrow schema behind.
      boolean arrowFits = arrow.stream().map(Field::getName).toList().equals(schema.names());
      Map<String, ColumnNotes> columns = new HashMap<>();
      for (int i = 0; i < schema.fields().size(); i++) {
        Type type = schema.fields().get(i);
        String name = type.getName();
        ColumnNotes notes =
            new ColumnNotes(
                arrowFits ? ArrowNotes.beyond(type, arrow.get(i)) : null,
                pandas.types.get(name),
                pandas.levels.get(name),
                spark.get(name),
                geo.get(name),
                null);
        if (notes.isCategorical()) {
          notes =
              notes.withCategories(
                  ColumnTypes.isText(type)
                      ? dictionaries.of(name, ColumnNotes.MOST_CATEGORY_BYTES)
                      : null);
        }
        if (!notes.equals(ColumnNotes.NONE)) {
          columns.put(name, notes);
        }
      }
      rangeIndex = pandas.rangeIndex;
      if (rangeIndex != null) {
        PandasNotes.Level level = pandas.levels.get(rangeIndex.column());
        columns.put(rangeIndex.column(), ColumnNotes.ofIndex(level));
      }
      return new FileNotes(columns, logicalTypes);
    }

    private String json(String key) {
      return keys.getOrDefault(key, "");
    }
  }
}
