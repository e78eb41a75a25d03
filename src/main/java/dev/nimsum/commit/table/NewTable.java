package dev.nimsum.commit.table;

import dev.nimsum.commit.delta.DeltaLibrary;
import dev.nimsum.commit.direct.DirectWrite;
import dev.nimsum.commit.iceberg.IcebergLibrary;
import dev.nimsum.read.sql.SqlSelection;
import dev.nimsum.read.table.NeedsSql;
import dev.nimsum.read.table.TableName;
import dev.nimsum.storage.StoredPath;
import java.io.IOException;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.TableIdentifier;
import org.apache.spark.sql.types.StructType;
import scala.Option;

/**
 * A table that is yet to be made.
 *
 * @param name as the user wrote it
 */
record NewTable(SparkSession session, String name, List<String> partitions) {
  private static final Pattern DELTA_PATH = Pattern.compile("(?i)`?delta`?\\.`[^`]*/");

  private String provider() {
    return DELTA_PATH.matcher(name).lookingAt()
        ? "delta"
        : session.conf().get("spark.sql.sources.default");
  }

  /** Makes it with no rows. The name must have been shown to be a name, and nothing more. */
  void create(StructType columns) {
    String partitioning =
        partitions.isEmpty()
            ? ""
            : partitions.stream()
                .map(SqlSelection::quoted)
                .collect(Collectors.joining(", ", " PARTITIONED BY (", ")"));
    session.conf().set("spark.sql.variable.substitute", false);
    session.sql(
        "CREATE TABLE %s\n(%s) USING %s%s"
            .formatted(name, columns.asNullable().toDDL(), provider(), partitioning));
  }

  /**
   * Whether it takes {@link #create} before its files may be in its folder. Delta has no other way
   * into a catalog, and wants the folder empty.
   */
  boolean needsEmptyFolder() {
    LakeName lake = LakeName.of(session, name);
    return lake != null && !lake.isIceberg() && lake.deltaPath() == null;
  }

  /**
   * Prepares the commit that gives it its first rows.
   *
   * @param ownsFolder whether its folder holds what a stopped run has left
   * @throws NeedsSql unless a library can make that
   */
  DirectWrite begin(LakeName lake, StructType columns, boolean ownsFolder)
      throws IOException, AnalysisException {
    NeedsSql.when(
        !lake.isOnlyIceberg()
            && !provider().equalsIgnoreCase(lake.isIceberg() ? "iceberg" : "delta"),
        "the output table is not Iceberg or Delta");
    TableName full = lake.full();
    if (lake.isIceberg()) {
      return IcebergLibrary.create(session, full, provider(), columns, partitions);
    }
    Path location = lake.deltaPath();
    if (location == null) {
      // Delta would give the real table's columns other names in the files than this one's.
      NeedsSql.when(
          session.conf().contains("spark.databricks.delta.properties.defaults.columnMapping.mode"),
          "the new table gets column mapping");
      Option<String> database = Option.apply(String.join(".", full.identifier().namespace()));
      TableIdentifier table = TableIdentifier.apply(full.identifier().name(), database);
      location = new Path(session.sessionState().catalog().defaultTablePath(table));
    }
    StoredPath folder =
        new StoredPath(
            location.getFileSystem(session.sparkContext().hadoopConfiguration()), location);
    NeedsSql.when(
        !ownsFolder && !folder.list().isEmpty(), "the folder of the new table is not empty");
    return DeltaLibrary.create(session, location, columns, partitions);
  }
}
