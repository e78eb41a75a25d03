package dev.nimsum.commit.table;

import static org.apache.spark.sql.functions.lit;

import dev.nimsum.error.UsageException;
import dev.nimsum.read.sql.SqlInput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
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
public record CatalogTable(String name, boolean mayReplace, @Nullable String compression) {
  @FunctionalInterface
  private interface Step {
    void run(SparkSession session) throws IOException, AnalysisException;
  }

  public void checkWritable() throws IOException {
    explaining(this::toReplace);
  }

  /** Refuses an output table whose rows the job reads, by any name or as files. */
  public void checkApart(@Nullable String inputTable, Collection<Path> inputPaths)
      throws IOException {
    explaining(
        session -> {
          ExistingTable table = ExistingTable.find(session, name).orElse(null);
          if (table == null) {
            return;
          }
          List<Path> inputs = new ArrayList<>(inputPaths);
          if (inputTable != null && exists(session, inputTable)) {
            if (ExistingTable.sqlName(session, inputTable).equalsIgnoreCase(table.sqlName())) {
              throw new UsageException("--output-table " + name + " is the input. Name another");
            }
            for (String file : session.table(inputTable).inputFiles()) {
              inputs.add(table.path(file));
            }
          }
          table.checkKeeps(inputs);
        });
  }

  public void load(List<Path> parts, boolean partitioned, Consumer<String> warn)
      throws IOException {
    explaining(
        session -> {
          Dataset<Row> rows = SqlInput.readParquet(session, parts);
          Optional<ExistingTable> table = toReplace(session);
          if (table.isPresent()) {
            replaceRows(table.get(), TableColumns.fit(table.get(), rows, warn));
          } else {
            create(rows, partitioned);
          }
          if (ExistingTable.find(session, name).orElseThrow().isInMemory()) {
            warn.accept(
                ("the table %s is in Spark's in-memory catalog, and will not outlive this job; only"
                        + " its files stay. Name a lasting catalog, or use a Hive metastore with"
                        + " --conf spark.sql.catalogImplementation=hive")
                    .formatted(name));
          }
        });
  }

  private Optional<ExistingTable> toReplace(SparkSession session) throws AnalysisException {
    Optional<ExistingTable> table = ExistingTable.find(session, name);
    if (table.isPresent() && !mayReplace) {
      throw new UsageException(
          "the table " + name + " exists. Add --overwrite to replace its rows");
    }
    table.ifPresent(ExistingTable::checkReplaceable);
    return table;
  }

  private void create(Dataset<Row> rows, boolean partitioned) {
    DataFrameWriter<Row> writer = rows.write();
    if (partitioned) {
      writer.partitionBy("variant");
    }
    if (compression != null) {
      writer.option("compression", compression);
    }
    writer.saveAsTable(name);
  }

  private void replaceRows(ExistingTable table, Dataset<Row> fitted)
      throws IOException, AnalysisException {
    if (compression != null) {
      // An insert takes no options of the file format.
      table.session().conf().set("spark.sql.parquet.compression.codec", compression);
    }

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
  private void explaining(Step step) throws IOException {
    try {
      step.run(SparkSession.builder().getOrCreate());
    } catch (AnalysisException e) {
      throw new UsageException("--output-table " + name + ": " + SqlInput.firstLine(e), e);
    } catch (RuntimeException e) {
      if (String.valueOf(e.getMessage()).startsWith("[LOCATION_ALREADY_EXISTS]")) {
        throw new UsageException(
            "the catalog has no table %s, but its folder is taken: %s"
                .formatted(name, e.getMessage()),
            e);
      }
      throw e;
    }
  }
}
