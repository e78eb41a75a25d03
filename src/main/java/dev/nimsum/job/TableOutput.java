package dev.nimsum.job;

import dev.nimsum.error.UsageException;
import dev.nimsum.input.SqlInput;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.DataFrameWriter;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SaveMode;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalog.Table;

/**
 * Loads a catalog table from Parquet that a job has staged. The table is touched only after every
 * row is accounted for.
 */
public final class TableOutput {
  private TableOutput() {}

  static void check(OutputRequest request) {
    if (request.rejects() == null && !request.failFast()) {
      throw new UsageException(
          "a table has no place for rejected rows. Add --rejects PATH, or --fail-fast");
    }
    if (request.kind() != null || request.spreadsheet()) {
      throw new UsageException(
          "a table's catalog chooses its format. Drop --format and --spreadsheet");
    }
    if (exists(request.target()) && !request.overwrite()) {
      throw new UsageException(
          "the table " + request.target() + " exists. Add --overwrite to replace it");
    }
  }

  /** Whether two names, such as {@code t} and {@code default.t}, are of one existing table. */
  public static boolean isSame(String one, String other) {
    try {
      return fullName(one).equalsIgnoreCase(fullName(other));
    } catch (AnalysisException noSuchTable) {
      return false;
    }
  }

  private static String fullName(String name) throws AnalysisException {
    Table table = SparkSession.builder().getOrCreate().catalog().getTable(name);
    return table.catalog() + Arrays.toString(table.namespace()) + table.name();
  }

  private static boolean exists(String table) {
    try {
      return SparkSession.builder().getOrCreate().catalog().tableExists(table);
    } catch (Exception e) {
      if (e instanceof AnalysisException analysis) {
        throw new UsageException(
            "--output-table " + table + ": " + SqlInput.firstLine(analysis), e);
      }
      throw e;
    }
  }

  static void write(OutputRequest request, List<Path> parts, String runId) {
    SparkSession session = SparkSession.builder().getOrCreate();
    String table = request.target();
    DataFrameWriter<Row> writer = SqlInput.readParquet(session, parts).write();
    if (request.partitioned()) {
      writer.partitionBy("variant");
    }
    if (request.compression() != null) {
      writer.option("compression", request.compression());
    }
    if (!exists(table)) {
      writer.saveAsTable(table);
      return;
    }
    Table old = describe(session, table);
    if (!"spark_catalog".equals(old.catalog())) {
      writer.mode(SaveMode.Overwrite).saveAsTable(table);
      return;
    }
    // Spark's own catalog would drop the old table before it wrote the new one.
    String target = quoted(old.database()) + "." + quoted(old.name());
    String fresh = quoted(old.database()) + "." + quoted("nimsum_" + runId.replace('-', '_'));
    writer.saveAsTable(fresh);
    session.sql("DROP TABLE " + target);
    session.sql("ALTER TABLE " + fresh + " RENAME TO " + target);
  }

  private static String quoted(String name) {
    return "`" + name.replace("`", "``") + "`";
  }

  private static Table describe(SparkSession session, String table) {
    try {
      return session.catalog().getTable(table);
    } catch (AnalysisException e) {
      throw new IllegalStateException(SqlInput.firstLine(e), e);
    }
  }
}
