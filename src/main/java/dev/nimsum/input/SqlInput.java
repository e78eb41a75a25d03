package dev.nimsum.input;

import dev.nimsum.batch.Batch;
import dev.nimsum.batch.Schema;
import dev.nimsum.error.UsageException;
import dev.nimsum.parquet.Calendar;
import dev.nimsum.parquet.ParquetFile;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.fs.Path;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.jspecify.annotations.Nullable;

/** Reads catalog tables, and Parquet for the general engine, with Spark SQL. */
public final class SqlInput {
  /** Spark's vectorized reader holds 4,096 rows however long they are; this many values fit. */
  private static final long MOST_VECTORIZED_VALUES = 8_000_000;

  private static final String VECTORIZE_LISTS =
      "spark.sql.parquet.enableNestedColumnVectorizedReader";

  private SqlInput() {}

  public static Input table(String name) {
    SparkSession session = SparkSession.builder().getOrCreate().newSession();
    // A table does not tell how long its rows are.
    session.conf().set(VECTORIZE_LISTS, false);
    session.conf().set("spark.sql.orc.enableNestedColumnVectorizedReader", false);
    try {
      Dataset<Row> table = session.table(name);
      return shred(table, table.schema().fields(), name, "table " + name);
    } catch (Exception e) {
      if (e instanceof AnalysisException analysis) {
        throw new UsageException("--input-table " + name + ": " + firstLine(analysis), e);
      }
      throw e;
    }
  }

  /** Reads files of one schema and one folder, or returns null if Spark SQL cannot. */
  static @Nullable Input parquet(List<ParquetFile> files, InputFile first) {
    SparkSession session = SparkSession.builder().getOrCreate().newSession();
    session
        .conf()
        .set(VECTORIZE_LISTS, files.stream().allMatch(f -> f.largestChunk() < MOST_VECTORIZED_VALUES));
    // Files that do not say otherwise are Gregorian, as the Parquet format defines.
    session.conf().set("spark.sql.parquet.datetimeRebaseModeInRead", "CORRECTED");
    session.conf().set("spark.sql.parquet.int96RebaseModeInRead", "CORRECTED");
    session.conf().set("spark.sql.parquet.binaryAsString", false);
    session.conf().set("spark.sql.caseSensitive", true);
    try {
      Dataset<Row> data =
          session
              .read()
              .parquet(files.stream().map(file -> escapeGlob(file.name())).toArray(String[]::new));
      List<Column> columns = new ArrayList<>(List.of(data.col("*")));
      FolderColumns.notIn(files.get(0).schema(), first)
          .forEach(
              (name, value) ->
                  columns.add(functions.lit(value).cast(DataTypes.StringType).as(name)));
      Column metadata = data.metadataColumn("_metadata");
      columns.addAll(List.of(metadata.getField("file_path"), metadata.getField("row_index")));
      Dataset<Row> rows = data.select(columns.toArray(new Column[0]));
      StructField[] fields = rows.schema().fields();
      return shred(rows, Arrays.copyOf(fields, fields.length - 2), null, first.name());
    } catch (Exception e) {
      // Spark refuses some of Parquet's types, such as times of day and nanoseconds.
      for (Throwable cause = e; cause != null; cause = cause.getCause()) {
        if (cause instanceof AnalysisException || cause instanceof UsageException) {
          return null;
        }
      }
      throw e;
    }
  }

  /** Spark passes over such files without a word, even when they are named outright. */
  static boolean isHiddenFromSpark(Path file) {
    return file.getName().matches("[._].*|.*\\._COPYING_");
  }

  private static Input shred(
      Dataset<Row> rows, StructField[] fields, @Nullable String table, String source) {
    Schema schema = RowBatches.schema(fields);
    JavaRDD<Batch> batches =
        rows.queryExecution()
            .toRdd()
            .toJavaRDD()
            .mapPartitions(partition -> new RowBatches(partition, fields, table));
    return new Input(Map.of(schema, source), batches, Calendar.GREGORIAN, Engine.SQL);
  }

  private static String escapeGlob(String path) {
    return path.replaceAll("[\\\\*?\\[\\]{}]", "\\\\$0");
  }

  private static String firstLine(AnalysisException e) {
    return e.getSimpleMessage().lines().findFirst().orElse("");
  }
}
