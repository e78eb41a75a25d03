package dev.nimsum.read.table;

import dev.nimsum.batch.Schema;
import dev.nimsum.batch.Split;
import dev.nimsum.format.parquet.notes.Calendar;
import dev.nimsum.format.parquet.notes.FileNotes;
import dev.nimsum.format.parquet.notes.InputNotes;
import dev.nimsum.format.parquet.read.ParquetFile;
import dev.nimsum.read.Input;
import dev.nimsum.read.Selection;
import dev.nimsum.read.files.SplitTasks;
import dev.nimsum.read.sql.SqlSelection;
import dev.nimsum.read.table.TableSnapshot.DataFile;
import dev.nimsum.storage.Credentials;
import dev.nimsum.storage.Locations;
import dev.nimsum.storage.ParallelIo;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.util.CharVarcharUtils;
import org.apache.spark.sql.connector.catalog.Table;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Reads the files of an Iceberg or Delta table with nimsum's own decoders. */
final class ColumnarScan {
  private final String name;
  private final TableSnapshot snapshot;
  private final TableSchema columns;
  private final Configuration hadoop;

  /** Thousands of files have only a few layouts. */
  private final Map<List<Object>, Projection> projections = new ConcurrentHashMap<>();

  private ColumnarScan(String name, TableSnapshot snapshot, TableSchema columns) {
    this.name = name;
    this.snapshot = snapshot;
    this.columns = columns;
    hadoop = snapshot.hadoop();
  }

  /** Opens every footer, so that all that needs Spark SQL is known before a row is read. */
  static TableRead plan(SparkSession session, String name, Selection wanted) throws IOException {
    TableName place = TableName.resolve(session, name);
    Table table = place == null ? null : load(place);
    if (place == null || table == null) {
      throw new NeedsSql("the input is no table of a catalog");
    }
    boolean isDelta = isA(table, "org.apache.spark.sql.delta.catalog.DeltaTableV2");
    NeedsSql.unless(
        isDelta || isA(table, "org.apache.iceberg.spark.source.SparkTable"),
        "the input is no plain Iceberg or Delta table");
    String plugin = place.foreignPlugin(session);
    if (plugin != null) {
      throw new NeedsSql("%s may have rules for who reads what", plugin);
    }
    @SuppressWarnings("deprecation") // Both formats make their columns from it.
    StructType fields = CharVarcharUtils.replaceCharVarcharWithStringInSchema(table.schema());
    TableSchema columns = new TableSchema(session, fields);
    TableSnapshot snapshot =
        isDelta
            ? new DeltaSnapshot(session, name, table, columns)
            : new IcebergSnapshot(session, table, columns);
    Selection selection = SqlSelection.padded(fields, wanted);
    List<DataFile> files = snapshot.files(selection);
    return new TableRead(
        place.sql(),
        snapshot.state(),
        selection,
        new ColumnarScan(name, snapshot, columns).read(session, files),
        // An Iceberg catalog may have settings of its own.
        isDelta ? files.stream().map(DataFile::path).toList() : List.of());
  }

  /** Null if the catalog has none, as for a view or a name such as parquet.`folder`. */
  private static @Nullable Table load(TableName place) {
    try {
      return place.catalog().loadTable(place.identifier());
    } catch (AnalysisException notThere) {
      return null;
    }
  }

  private static boolean isA(Table table, String type) {
    return table.getClass().getName().equals(type);
  }

  private Input read(SparkSession session, List<DataFile> files) throws IOException {
    List<Split> splits = new ArrayList<>();
    ParallelIo.map(files, this::splitsOf).forEach(splits::addAll);
    SplitTasks tasks =
        new SplitTasks(JavaSparkContext.fromSparkContext(session.sparkContext()), splits, hadoop);
    Schema schema = columns.schema();
    return new Input(
        Map.of(schema, "table " + name),
        tasks.read(split -> split),
        needed -> tasks.read(split -> split.narrowedTo(needed)),
        null,
        new InputNotes(Calendar.GREGORIAN).add(schema, FileNotes.ofSpark(columns.fields().json())),
        null,
        false);
  }

  private List<Split> splitsOf(DataFile file) throws IOException {
    ParquetFile footer = footerOf(file);
    Projection projection =
        projections.computeIfAbsent(
            List.of(
                footer.schema(),
                footer.fieldIds(),
                footer.calendar(),
                Set.copyOf(file.partition().keySet())),
            layout ->
                new Projection(
                    columns, snapshot.fields(footer), footer, file.partition().keySet()));
    String source =
        "table %s, file %s".formatted(name, Credentials.outOfPath(Locations.display(file.path())));
    return projection.splits(footer, file, source);
  }

  private ParquetFile footerOf(DataFile file) throws IOException {
    FileStatus status = new FileStatus(file.length(), false, 0, 0, 0, file.path());
    try (FSDataInputStream input = file.opener().open(hadoop)) {
      ParquetFile footer = ParquetFile.readWhole(status, input);
      if (footer == null) {
        throw new NeedsSql("the input table has files that are not plain Parquet");
      }
      return footer;
    }
  }
}
