package dev.nimsum.format.parquet.notes;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.parquet.schema.Type;
import org.jspecify.annotations.Nullable;

/** GeoParquet's note, by which DuckDB and GeoPandas tell a geometry from other bytes. */
final class GeoNotes {
  static final String KEY = "geo";

  private GeoNotes() {}

  /** Leaves out what describes the rows of one file. No geometry types stands for any. */
  static Map<String, JsonNode> parse(String note) {
    JsonNode columns = JsonNotes.parse(note).path("columns");
    Map<String, JsonNode> notes = new HashMap<>();
    columns
        .fieldNames()
        .forEachRemaining(
            name -> {
              ObjectNode column = JsonNotes.copy(columns.get(name));
              column.remove(List.of("bbox", "covering")).putArray("geometry_types");
              notes.put(name, column);
            });
    return notes;
  }

  static @Nullable String write(List<Type> types, List<ColumnNotes> notes) {
    ObjectNode root = JsonNotes.newObject().put("version", "1.1.0");
    ObjectNode columns = root.putObject("columns");
    for (int i = 0; i < types.size(); i++) {
      if (notes.get(i).geo() != null) {
        columns.set(types.get(i).getName(), notes.get(i).geo());
      }
    }
    return columns.isEmpty()
        ? null
        : root.put("primary_column", columns.fieldNames().next()).toString();
  }
}
