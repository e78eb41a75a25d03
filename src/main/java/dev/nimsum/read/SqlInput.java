package dev.nimsum.read;

import dev.nimsum.batch.Batch;
import dev.nimsum.batch.Schema;
import dev.nimsum.error.UsageException;
import dev.nimsum.format.parquet.notes.Calendar;
import dev.nimsum.format.parquet.notes.FileNotes;
import dev.nimsum.format.parquet.notes.InputNotes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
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
  /** Spark cuts no file into pieces smaller than its cost of opening one. */
  static final long NEVER_SPLIT = 4 << 20;

  private SqlInput() {}

  public static Input table(String name) {
    SparkSession session = SparkSession.builder().getOrCreate();
    readRowByRow(session);
    try {
      return rows(session.table(name), "table " + name);
    } catch (Exception e) {
      if (e instanceof AnalysisException analysis) {
        throw new UsageException("--input-table " + name + ": " + firstLine(analysis), e);
      }
      throw e;
    }
  }

  /** Messages call the data set by its {@code name}. */
  public static Input rows(Dataset<Row> rows, String name) {
    return shred(
        rows, rows.schema().fields(), name, name, List.of(FileNotes.ofSpark(rows.schema().json())));
  }

  /** Reads files of one schema and one folder, or returns null if Spark SQL cannot. */
  static @Nullable Input parquet(List<PlannedFile> files) {
    if (files.stream().anyMatch(file -> isHiddenFromSpark(file.file().status().getPath()))) {
      return null;
    }
    InputFile first = files.get(0).file();
    SparkSession session = SparkSession.builder().getOrCreate().newSession();
    session.conf().set("spark.sql.caseSensitive", true);
    try {
      Dataset<Row> data =
          readParquet(session, files.stream().map(file -> file.file().status().getPath()).toList());
      List<Column> columns = new ArrayList<>(List.of(data.col("*")));
      Schema stored = Objects.requireNonNull(files.get(0).footer()).schema();
      for (FolderColumn folder : FolderColumn.notIn(stored, first)) {
        columns.add(functions.lit(folder.value()).cast(DataTypes.StringType).as(folder.name()));
      }
      Column metadata = data.metadataColumn("_metadata");
      columns.addAll(List.of(metadata.getField("file_path"), metadata.getField("row_index")));
      Dataset<Row> rows = data.select(columns.toArray(new Column[0]));
      StructField[] fields = Arrays.copyOf(rows.schema().fields(), rows.schema().length() - 2);
      Schema read = RowBatches.schema(fields);
      if (!files.stream().allMatch(file -> file.notes().holdFor(stored, read))) {
        return null;
      }
      Input input =
          shred(rows, fields, null, first.name(), files.stream().map(PlannedFile::notes).toList());
      String place = first.name() + (files.size() == 1 ? "" : " or a file after it");
      return new Input(
          input.schemas(),
          input.batches().mapPartitions(batches -> new DamageNamer(batches, place)),
          input.notes(),
          input.engine());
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
  private static void readRowByRow(SparkSession session) {
    session.conf().set("spark.sql.parquet.enableVectorizedReader", false);
    session.conf().set("spark.sql.orc.enableNestedColumnVectorizedReader", false);
  }

  /** Spark passes over such files without a word, even when they are named outright. */
  private static boolean isHiddenFromSpark(Path file) {
    return file.getName().matches("[._].*|.*\\._COPYING_");
  }

  private static Input shred(
      Dataset<Row> rows,
      StructField[] fields,
      @Nullable String table,
      String source,
      List<FileNotes> noted) {
    Schema schema = RowBatches.schema(fields);
    JavaRDD<Batch> batches =
        rows.queryExecution()
            .toRdd()
            .toJavaRDD()
            .mapPartitions(partition -> new RowBatches(partition, fields, table));
    InputNotes notes = new InputNotes(Calendar.GREGORIAN);
    noted.forEach(file -> notes.add(schema, file));
    return new Input(Map.of(schema, source), batches, notes, Engine.SQL);
  }

  private static String escapeGlob(String path) {
    return path.replaceAll("[\\\\*?\\[\\]{}]", "\\\\$0");
  }

  public static String firstLine(AnalysisException e) {
    return e.getSimpleMessage().lines().findFirst().orElse("");
  }
}
