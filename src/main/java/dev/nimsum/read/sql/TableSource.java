package dev.nimsum.read.sql;

import dev.nimsum.error.Refusal;
import dev.nimsum.error.Setting;
import dev.nimsum.read.Engine;
import dev.nimsum.read.Input;
import dev.nimsum.read.Piece;
import dev.nimsum.read.RowFilter;
import dev.nimsum.read.Selection;
import dev.nimsum.read.Source;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.apache.hadoop.fs.Path;
import org.apache.parquet.schema.Type;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructField;

/** A catalog table. */
public final class TableSource implements Source {
  /** Table formats do not all take -0.0 for 0.0, or NaN for NaN, so floats are left out. */
  private static final String PRUNED_TYPES =
      "string|byte|short|integer|long|decimal.*|date|timestamp.*|boolean";

  private final String name;
  private final Piece piece;
  private final Selection selection;
  private final Input input;
  private final List<Path> files;

  public TableSource(String name, RowFilter filter, Engine engine) throws IOException {
    this.name = name;
    SparkSession session = SparkSession.builder().getOrCreate();
    SqlInput.readRowByRow(session);
    try {
      Dataset<Row> table = session.table(name);
      // Before the scan is planned, so that the rows are never older than their version.
      piece = new Piece(name, "table " + TableVersion.id(session, name), TableVersion.of(table));
      selection =
          filter
              .wanted()
              .respelled(
                  (column, value) ->
                      SqlSelection.field(table.schema(), column)
                          .map(field -> SqlSelection.padded(field, value))
                          .orElse(value));
      Dataset<Row> rows = pruned(table);
      String why = engine == Engine.SQL ? Engine.SQL_ASKED : "the input is a table";
      input =
          new RowFilter(selection)
              .applyTo(SqlInput.rows(rows, "table " + name, why), null, Set.of());
      files = Arrays.stream(rows.inputFiles()).map(TableSource::path).toList();
    } catch (Exception e) {
      if (e instanceof AnalysisException analysis) {
        throw Refusal.BAD_INPUT
            .because("%s %s: %s", Setting.INPUT_TABLE, name, SqlInput.firstLine(analysis))
            .causedBy(e);
      }
      throw e;
    }
  }

  /** Lets the table skip partitions and files. The filter itself still follows. */
  private Dataset<Row> pruned(Dataset<Row> table) {
    Dataset<Row> rows = table;
    for (String column : selection.columns()) {
      StructField field = SqlSelection.field(table.schema(), column).orElse(null);
      // Iceberg fails on a condition on the columns that a changelog adds.
      if (field != null
          && !column.startsWith("_")
          && field.dataType().typeName().matches(PRUNED_TYPES)) {
        Type type = SqlSelection.parquetType(field);
        List<String> values =
            selection.valuesOf(column).stream()
                .map(value -> RowFilter.spell(type, value))
                .filter(Objects::nonNull)
                .toList();
        rows = rows.where(SqlSelection.condition(field, values));
      }
    }
    return rows;
  }

  @Override
  public List<Piece> pieces() {
    return List.of(piece);
  }

  @Override
  public Selection selection() {
    return selection;
  }

  @Override
  public List<Map<String, Object>> describe() {
    return List.of(Map.of("table", name));
  }

  /** Spark escapes these names, but not every table format does. */
  static Path path(String url) {
    try {
      return new Path(new URI(url));
    } catch (URISyntaxException unescaped) {
      return new Path(url);
    }
  }

  /** Its files, if Spark knows them: a format that reads snapshots need not tell. */
  @Override
  public List<Path> paths() {
    return files;
  }

  @Override
  public Input open() {
    return input;
  }
}
