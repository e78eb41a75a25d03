package dev.nimsum.read.sql;

import dev.nimsum.batch.Batch;
import dev.nimsum.batch.Schema;
import dev.nimsum.format.parquet.notes.Calendar;
import dev.nimsum.format.parquet.notes.FileNotes;
import dev.nimsum.format.parquet.notes.InputNotes;
import dev.nimsum.read.Input;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.fs.Path;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructField;
import org.jspecify.annotations.Nullable;

/** Reads data sets with Spark SQL. */
public final class SqlInput {
  private SqlInput() {}

  /** Messages call the data set by its {@code name}. */
  public static Input rows(Dataset<Row> rows, String name, String why) {
    return toInput(
        rows,
        rows.schema().fields(),
        name,
        name,
        List.of(FileNotes.ofSpark(rows.schema().json())),
        why);
  }

  /** Reads exactly these files: no character of their names is a wildcard. */
  public static Dataset<Row> readParquet(SparkSession session, List<Path> files) {
    readRowByRow(session);
    // Files that do not say otherwise are Gregorian, as the Parquet format defines.
    session.conf().set("spark.sql.parquet.datetimeRebaseModeInRead", "CORRECTED");
    session.conf().set("spark.sql.parquet.int96RebaseModeInRead", "CORRECTED");
    session.conf().set("spark.sql.parquet.binaryAsString", false);
    return session
        .read()
        .parquet(files.stream().map(file -> escapeGlob(file.toString())).toArray(String[]::new));
  }

  /**
   * Spark's vectorized readers hold 4,096 rows however long they are, and the one for Parquet
   * refuses the padding in some of DuckDB's pages.
   */
  public static void readRowByRow(SparkSession session) {
    session.conf().set("spark.sql.parquet.enableVectorizedReader", false);
    session.conf().set("spark.sql.orc.enableNestedColumnVectorizedReader", false);
  }

  /** Without a {@code table}, two more fields follow in each row: its file and its index there. */
  public static Input toInput(
      Dataset<Row> rows,
      StructField[] fields,
      @Nullable String table,
      String source,
      List<FileNotes> noted,
      String why) {
    Schema schema = SqlValueWriter.schema(fields);
    JavaRDD<Batch> batches =
        rows.queryExecution()
            .toRdd()
            .toJavaRDD()
            .mapPartitions(partition -> new RowBatches(partition, fields, table));
    InputNotes notes = new InputNotes(Calendar.GREGORIAN);
    noted.forEach(file -> notes.add(schema, file));
    return new Input(Map.of(schema, source), batches, notes, why);
  }

  private static String escapeGlob(String path) {
    return path.replaceAll("[\\\\*?\\[\\]{}]", "\\\\$0");
  }

  public static String firstLine(AnalysisException e) {
    return e.getSimpleMessage().lines().findFirst().orElse("");
  }
}
