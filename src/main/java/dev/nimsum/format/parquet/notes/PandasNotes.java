package dev.nimsum.format.parquet.notes;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.parquet.schema.Type;
import org.jspecify.annotations.Nullable;

/**
 * The note in which pandas keeps its types and its index, as <a
 * href="https://pandas.pydata.org/docs/development/developer.html">its manual</a> describes.
 */
final class PandasNotes {
  static final String KEY = "pandas";

  /**
   * A column's place in the index.
   *
   * @param name the level's name if that is not the column's; JSON's null if it has none
   */
  record Level(int number, @Nullable JsonNode name) {}

  final Map<String, JsonNode> types = new HashMap<>();
  final Map<String, Level> levels = new HashMap<>();
  @Nullable RangeIndex rangeIndex;

  PandasNotes(String note, List<String> columns, long rows) {
    JsonNode root = JsonNotes.parse(note);
    Map<String, JsonNode> names = new HashMap<>();
    for (JsonNode column : root.path("columns")) {
      String field = column.path(column.hasNonNull("field_name") ? "field_name" : "name").asText();
      names.put(field, column.get("name"));
      if (!isPlain(column)) {
        types.put(field, withoutFileFacts(column));
      }
    }
    for (JsonNode level : root.path("index_columns")) {
      if (level.isTextual()) {
        addLevel(level.asText(), names.get(level.asText()));
      } else if (level.path("kind").asText().equals("range")) {
        addRange(level, columns, rows);
      }
    }
  }

  /** pyarrow names a nullable type in numpy_type, and fastparquet in pandas_type. */
  private static boolean isPlain(JsonNode column) {
    return column.path("numpy_type").asText().matches("(u?int|float)\\d+|bool|object|str")
        && !column.path("pandas_type").asText().matches("(U?Int|Float)\\d+|boolean|categorical");
  }

  private static JsonNode withoutFileFacts(JsonNode column) {
    ObjectNode type = JsonNotes.copy(column).remove(List.of("name", "field_name"));
    if (isCategorical(type)) {
      boolean ordered = type.path("metadata").path("ordered").asBoolean();
      type.put("numpy_type", "int32").putObject("metadata").put("ordered", ordered);
    }
    return type;
  }

  static boolean isCategorical(@Nullable JsonNode type) {
    return type != null && type.path("pandas_type").asText().equals("categorical");
  }

  private void addLevel(String column, @Nullable JsonNode name) {
    boolean ownName = name != null && !column.equals(name.textValue());
    levels.put(column, new Level(levels.size(), ownName ? name : null));
  }

  /** Like pandas, it ignores a range of another length, as in each file of a partitioned table. */
  private void addRange(JsonNode range, List<String> columns, long rows) {
    long start = range.path("start").asLong();
    long step = range.path("step").asLong();
    JsonNode name = range.get("name");
    boolean named = range.hasNonNull("name");
    String column = named && !columns.contains(name.asText()) ? name.asText() : RangeIndex.UNNAMED;
    if (step != 0
        && -Math.floorDiv(start - range.path("stop").asLong(), step) == rows
        && !columns.contains(column)) {
      rangeIndex = new RangeIndex(column, start, step, !named && start == 0 && step == 1);
      addLevel(column, name);
    }
  }

  static @Nullable String write(List<Type> types, List<ColumnNotes> notes) {
    if (notes.stream().allMatch(column -> column.pandas() == null && column.index() == null)) {
      return null;
    }
    ObjectNode root = JsonNotes.newObject();
    ArrayNode index = root.putArray("index_columns");
    IntStream.range(0, types.size())
        .boxed()
        .filter(i -> notes.get(i).index() != null)
        .sorted(Comparator.comparingInt(i -> requireNonNull(notes.get(i).index()).number()))
        .forEach(i -> index.add(types.get(i).getName()));
    // The added columns are named by text, whatever named the others.
    root.putArray("column_indexes");
    ArrayNode columns = root.putArray("columns");
    for (int i = 0; i < types.size(); i++) {
      columns.add(column(types.get(i), notes.get(i)));
    }
    return root.toString();
  }

  private static ObjectNode column(Type type, ColumnNotes notes) {
    ObjectNode column = notes.pandas() == null ? plain(type) : JsonNotes.copy(notes.pandas());
    column.put("name", type.getName()).put("field_name", type.getName());
    if (notes.index() != null && notes.index().name() != null) {
      column.set("name", notes.index().name());
    }
    if (isCategorical(column) && notes.categories() != null) {
      ((ObjectNode) column.get("metadata")).put("num_categories", notes.categories().size());
    }
    return column;
  }

  /** Readers go by the Parquet type here, but fastparquet takes the unit of time from the note. */
  private static ObjectNode plain(Type type) {
    ArrowType arrow = ArrowTypes.of(type, "").getType();
    String numpy = arrow instanceof ArrowType.Date ? "datetime64[ns]" : "object";
    if (arrow instanceof ArrowType.Timestamp moment) {
      numpy =
          switch (moment.getUnit()) {
            case SECOND, MILLISECOND -> "datetime64[ms]";
            case MICROSECOND -> "datetime64[us]";
            case NANOSECOND -> "datetime64[ns]";
          };
    }
    return JsonNotes.newObject()
        .put("pandas_type", "object")
        .put("numpy_type", numpy)
        .putNull("metadata");
  }
}
