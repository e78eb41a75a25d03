package dev.nimsum.commit.table;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.lit;

import dev.nimsum.batch.Schema;
import dev.nimsum.error.UsageException;
import dev.nimsum.read.sql.SqlInput;
import dev.nimsum.write.Partitions;
import dev.nimsum.write.WriteMode;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.apache.hadoop.fs.Path;
import org.apache.parquet.schema.Type;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.DataFrameWriter;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;

/**
 * Loads a catalog table from Parquet that a job has staged. The table is touched only after every
 * row is accounted for, and one that exists is never dropped or defined anew: only its rows change.
 *
 * @param partitionBy what the user asked for, if anything
 */
public record CatalogTable(
    String name, WriteMode mode, @Nullable List<String> partitionBy, @Nullable String compression) {
  private static final Pattern DELTA_PATH = Pattern.compile("(?i)`?delta`?\\.`[^`]*/");

  @FunctionalInterface
  private interface Step {
    void run(SparkSession session) throws IOException, AnalysisException;
  }

  public void checkWritable() throws IOException {
    explaining(this::toWrite);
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

  /**
   * The columns in which to stage rows that are to be added. Text takes the table's type, since
   * Spark's casts cannot read all that nimsum writes as text, such as the structs and times of
   * rejects.
   */
  public Schema stagedAs(Schema rows) throws IOException {
    List<Type> fields = new ArrayList<>(rows.fields());
    explaining(
        session ->
            toWrite(session)
                .ifPresent(
                    table -> {
                      TableColumns.checkLabels(table, rows.names());
                      fields.replaceAll(column -> TableColumns.stagedAs(table, column));
                    }));
    return new Schema(fields);
  }

  /** The table's own partitions, or these if it does not exist yet. */
  public List<String> partitionsOr(List<String> ofNewTable) throws IOException {
    List<String> found = new ArrayList<>();
    explaining(
        session ->
            found.addAll(toWrite(session).map(ExistingTable::partitions).orElse(ofNewTable)));
    return found;
  }

  /** The {@code partitions} are for a table that does not exist yet. */
  public void load(List<Path> parts, List<String> partitions, Consumer<String> warn)
      throws IOException {
    explaining(
        session -> {
          Dataset<Row> rows = SqlInput.readParquet(session, parts);
          Optional<ExistingTable> table = toWrite(session);
          if (table.isPresent()) {
            if (!mode.adds() && hasOtherPartitions(table.get())) {
              warn.accept(
                  "the table " + name + " keeps its own partitions, whatever was asked for");
            }
            writeRows(table.get(), TableColumns.fit(table.get(), rows, warn));
          } else {
            create(rows, partitions);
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

  private Optional<ExistingTable> toWrite(SparkSession session) throws AnalysisException {
    Optional<ExistingTable> found = ExistingTable.find(session, name);
    found.ifPresent(
        table -> {
          if (mode == WriteMode.ERROR) {
            throw new UsageException(
                "the table "
                    + name
                    + " exists. Add --overwrite to replace its rows, or --mode append");
          }
          table.checkWritable();
          if (mode == WriteMode.OVERWRITE_PARTITIONS && table.hasFilesOfEarlierPartitioning()) {
            throw table.refusal(
                "some of its files were written before its partitioning changed, and Iceberg would keep their rows beside the new ones. Call rewrite_data_files with rewrite-all first, or use --mode append");
          }
          if (mode.adds() && hasOtherPartitions(table)) {
            throw table.refusal(
                "its partitions are (%s), and stay so. Drop --partition-by and --no-partition"
                    .formatted(String.join(", ", table.partitions())));
          }
        });
    return found;
  }

  private boolean hasOtherPartitions(ExistingTable table) {
    return partitionBy != null
        && !partitionBy.toString().equalsIgnoreCase(table.partitions().toString());
  }

  private void create(Dataset<Row> rows, List<String> partitions) {
    if (partitionBy != null && !partitions.isEmpty()) {
      Column[] columns =
          partitions.stream()
              .map(column -> col(ExistingTable.quoted(column)))
              .toArray(Column[]::new);
      Partitions.checkCount(
          rows.select(columns).distinct().limit(Partitions.MOST + 1).count(), partitions);
    }
    DataFrameWriter<Row> writer = rows.write();
    if (!partitions.isEmpty()) {
      writer.partitionBy(partitions.toArray(String[]::new));
    }
    if (DELTA_PATH.matcher(name).lookingAt()) {
      writer.format("delta");
    }
    if (compression != null) {
      writer.option("compression", compression);
    }
    writer.saveAsTable(name);
  }

  private void writeRows(ExistingTable table, Dataset<Row> fitted)
      throws IOException, AnalysisException {
    if (compression != null) {
      // An insert takes no options of the file format.
      table.session().conf().set("spark.sql.parquet.compression.codec", compression);
    }

    if (table.isPlainFiles()) {
      TableFiles.write(table, fitted, mode);
    } else if (mode == WriteMode.APPEND) {
      fitted.writeTo(table.sqlName()).append();
    } else if (mode == WriteMode.OVERWRITE_PARTITIONS) {
      fitted.writeTo(table.sqlName()).overwritePartitions();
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
