package dev.nimsum.read.sql;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.expr;

import dev.nimsum.error.UsageException;
import dev.nimsum.position.ColumnChoices;
import dev.nimsum.read.Input;
import dev.nimsum.read.RowFilter;
import dev.nimsum.read.Source;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructField;

/** A catalog table. */
public final class TableSource implements Source {
  private final String name;
  private final Input input;
  private final List<Path> files;

  public TableSource(String name, RowFilter filter) {
    this.name = name;
    SparkSession session = SparkSession.builder().getOrCreate();
    SqlInput.readRowByRow(session);
    try {
      Dataset<Row> rows = pruned(session.table(name), filter);
      input = filter.applyTo(SqlInput.rows(rows, "table " + name), false, Set.of());
      files = Arrays.stream(rows.inputFiles()).map(TableSource::path).toList();
    } catch (Exception e) {
      if (e instanceof AnalysisException analysis) {
        throw new UsageException("--input-table " + name + ": " + SqlInput.firstLine(analysis), e);
      }
      throw e;
    }
  }

  /**
   * Tells Spark the conditions in the columns' own types, by which a table skips partitions. That
   * may let too much through, as 007 is the number 7, so the filter itself still follows.
   */
  private static Dataset<Row> pruned(Dataset<Row> table, RowFilter filter) {
    Dataset<Row> rows = table;
    for (StructField field : table.schema().fields()) {
      Set<String> texts = filter.wanted().get(ColumnChoices.fold(field.name()));
      if (texts != null
          && field.dataType().typeName().matches("string|byte|short|integer|long|date|boolean")) {
        Column column = col("`" + field.name().replace("`", "``") + "`");
        Object[] values = texts.stream().map(text -> typed(text, field.dataType())).toArray();
        rows =
            rows.where(
                texts.contains("") ? column.isNull().or(column.isin(values)) : column.isin(values));
      }
    }
    return rows;
  }

  /** In hexadecimal, no character of the text can be taken for SQL. */
  private static Column typed(String text, DataType type) {
    String bytes = HexFormat.of().formatHex(text.getBytes(StandardCharsets.UTF_8));
    return expr("try_cast(string(X'%s') AS %s)".formatted(bytes, type.sql()));
  }

  @Override
  public List<Map<String, Object>> describe() {
    return List.of(Map.of("table", name));
  }

  /** Spark escapes these names, but not every table format does. */
  private static Path path(String url) {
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
