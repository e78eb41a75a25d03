package dev.nimsum.format.parquet.notes;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.nimsum.batch.Schema;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.execution.datasources.parquet.ParquetToSparkSchemaConverter;
import org.apache.spark.sql.internal.SQLConf;
import org.jspecify.annotations.Nullable;

/** The schema that Spark stores, by which alone it knows an interval or a vector again. */
public final class SparkNotes {
  public static final String KEY = "org.apache.spark.sql.parquet.row.metadata";

  /** In a field's JSON: a type that Parquet's does not show, or metadata such as a comment. */
  private static final Pattern TELLING =
      Pattern.compile("[tT]ype\":\"(interval |udt\"|variant\")|\"metadata\":\\{\"");

  private SparkNotes() {}

  static Map<String, JsonNode> parse(String note) {
    Map<String, JsonNode> fields = new HashMap<>();
    for (JsonNode field : JsonNotes.parse(note).path("fields")) {
      if (TELLING.matcher(field.toString()).find()) {
        fields.put(field.path("name").asText(), JsonNotes.copy(field).retain("type", "metadata"));
      }
    }
    return fields;
  }

  static @Nullable String write(Schema schema, List<ColumnNotes> notes) {
    if (notes.stream().allMatch(column -> column.spark() == null)) {
      return null;
    }
    JsonNode root;
    try {
      root =
          JsonNotes.parse(
              new ParquetToSparkSchemaConverter(new SQLConf()).convert(schema.toParquet()).json());
    } catch (Exception e) { // Scala throws checked exceptions without declaring them.
      if (e instanceof AnalysisException) {
        return null; // Spark cannot read these files, with or without a note.
      }
      throw e;
    }
    for (int i = 0; i < notes.size(); i++) {
      JsonNode noted = notes.get(i).spark();
      if (noted != null) {
        ((ObjectNode) root.path("fields").get(i)).setAll(JsonNotes.copy(noted));
      }
    }
    return root.toString();
  }
}
