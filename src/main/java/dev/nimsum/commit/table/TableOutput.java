package dev.nimsum.commit.table;

import static org.apache.spark.sql.functions.lit;

import dev.nimsum.commit.OutputRequest;
import dev.nimsum.error.UsageException;
import dev.nimsum.job.run.JobRun;
import dev.nimsum.read.sql.SqlInput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.DataFrameWriter;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;

/**
 * Loads a catalog table from Parquet that a job has staged. The table is touched only after every
 * row is accounted for, and one that exists is never dropped or defined anew: only its rows change.
 */
public final class TableOutput {
  @FunctionalInterface
  private interface Step {
    void run(SparkSession session) throws IOException, AnalysisException;
  }

  private TableOutput() {}

  /** Refuses what can be told before any input is read. */
  public static void check(OutputRequest request) throws IOException {
    if (request.rejects() == null && !request.failFast()) {
      throw new UsageException(
          "a table has no place for rejected rows. Add --rejects PATH, or --fail-fast");
    }
    if (request.kind() != null || request.spreadsheet()) {
      throw new UsageException(
          "a table's catalog chooses its format. Drop --format and --spreadsheet");
    }
    explaining(request.target(), session -> toReplace(session, request));
  }

  /** Refuses an output table whose rows the job reads, by any name or as files. */
  public static void checkApart(
      String output, @Nullable String inputTable, Collection<Path> inputPaths) throws IOException {
    explaining(
        output,
        session -> {
          ExistingTable table = ExistingTable.find(session, output).orElse(null);
          if (table == null) {
            return;
          }
          List<Path> inputs = new ArrayList<>(inputPaths);
          if (inputTable != null && exists(session, inputTable)) {
            if (ExistingTable.sqlName(session, inputTable).equalsIgnoreCase(table.sqlName())) {
              throw new UsageException("--output-table " + output + " is the input. Name another");
            }
            for (String file : session.table(inputTable).inputFiles()) {
              inputs.add(table.path(file));
            }
          }
          table.checkKeeps(inputs);
        });
  }

  public static void write(OutputRequest request, List<Path> parts) throws IOException {
    explaining(
        request.target(),
        session -> {
          Dataset<Row> rows = SqlInput.readParquet(session, parts);
          Optional<ExistingTable> table = toReplace(session, request);
          if (table.isPresent()) {
            replaceRows(table.get(), rows, request);
          } else {
            create(rows, request);
          }
          if (ExistingTable.find(session, request.target()).orElseThrow().isInMemory()) {
            JobRun.warn(
                ("the table %s is in Spark's in-memory catalog, and will not outlive this job; only"
                        + " its files stay. Name a lasting catalog, or use a Hive metastore with"
                        + " --conf spark.sql.catalogImplementation=hive")
                    .formatted(request.target()));
          }
        });
  }

  private static Optional<ExistingTable> toReplace(SparkSession session, OutputRequest request)
      throws AnalysisException {
    Optional<ExistingTable> table = ExistingTable.find(session, request.target());
    if (table.isPresent() && !request.overwrite()) {
      throw new UsageException(
          "the table " + request.target() + " exists. Add --overwrite to replace its rows");
    }
    table.ifPresent(ExistingTable::checkReplaceable);
    return table;
  }

  private static void create(Dataset<Row> rows, OutputRequest request) {
    DataFrameWriter<Row> writer = rows.write();
    if (request.partitioned()) {
      writer.partitionBy("variant");
    }
    if (request.compression() != null) {
      writer.option("compression", request.compression());
    }
    writer.saveAsTable(request.target());
  }

  private static void replaceRows(ExistingTable table, Dataset<Row> rows, OutputRequest request)
      throws IOException, AnalysisException {
    if (request.compression() != null) {
      // An insert takes no options of the file format.
      table.session().conf().set("spark.sql.parquet.compression.codec", request.compression());
    }
    Dataset<Row> fitted = TableColumns.fit(table, rows);
    if (table.isPlainFiles()) {
      TableFiles.replace(table, fitted);
    } else {
      // In a session that says "dynamic", Delta would keep the partitions that get no new rows.
      fitted
          .writeTo(table.sqlName())
          .option("partitionOverwriteMode", "static")
          .overwrite(lit(true));
    }
  }

  /** What is wrong with the name of an input is said when it is opened. */
  private static boolean exists(SparkSession session, String input) {
    try {
      ExistingTable.sqlName(session, input);
      return true;
    } catch (AnalysisException noSuchTable) {
      return false;
    }
  }

  /** Turns what Spark refuses to do with the table into a refusal of the job. */
  private static void explaining(String table, Step step) throws IOException {
    try {
      step.run(SparkSession.builder().getOrCreate());
    } catch (AnalysisException e) {
      throw new UsageException("--output-table " + table + ": " + SqlInput.firstLine(e), e);
    } catch (RuntimeException e) {
      if (String.valueOf(e.getMessage()).startsWith("[LOCATION_ALREADY_EXISTS]")) {
        throw new UsageException(
            "the catalog has no table %s, but its folder is taken: %s"
                .formatted(table, e.getMessage()),
            e);
      }
      throw e;
    }
  }
}
