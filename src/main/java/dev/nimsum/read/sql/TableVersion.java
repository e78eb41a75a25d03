package dev.nimsum.read.sql;

import dev.nimsum.read.Piece;
import dev.nimsum.storage.FileVersion;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.lang3.reflect.MethodUtils;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.catalog.HiveTableRelation;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.catalyst.plans.logical.SubqueryAlias;
import org.apache.spark.sql.catalyst.plans.logical.UnaryNode;
import org.apache.spark.sql.execution.datasources.HadoopFsRelation;
import org.apache.spark.sql.execution.datasources.LogicalRelation;
import org.apache.spark.sql.execution.datasources.v2.DataSourceV2Relation;

/** Tells whether a table has changed since an earlier run read it. */
public final class TableVersion {
  private TableVersion() {}

  /** One spelling for all names of a table, such as {@code t} and {@code default.t}. */
  public static String sqlName(org.apache.spark.sql.catalog.Table table) {
    List<String> parts = new ArrayList<>();
    if (!table.isTemporary()) {
      parts.add(table.catalog());
    }
    parts.addAll(List.of(table.namespace()));
    parts.add(table.name());
    return parts.stream().map(SqlSelection::quoted).collect(Collectors.joining("."));
  }

  /** The same, or the name itself for what can be read but is in no catalog, as a changelog is. */
  public static String id(SparkSession session, String name) {
    try {
      return sqlName(session.catalog().getTable(name));
    } catch (AnalysisException | RuntimeException notListed) {
      return name;
    }
  }

  /** The table's snapshot. Where nothing tells it, as for a view, no two are the same. */
  public static String of(Dataset<Row> rows) throws IOException {
    LogicalPlan plan = relation(rows);
    if (plan instanceof DataSourceV2Relation relation) {
      // Iceberg names the snapshot of its main branch, whichever is read.
      boolean isBranch =
          String.valueOf(relation.identifier()).contains("branch_")
              || rows.sparkSession().conf().contains("spark.wap.branch");
      return isBranch
          ? unknown()
          : relation.table().properties().getOrDefault("current-snapshot-id", unknown());
    } else if (plan instanceof LogicalRelation relation
        && relation.relation() instanceof HadoopFsRelation files
        && files.location().getClass().getName().contains(".delta.")) {
      return deltaVersion(files.location());
    }
    boolean isFiles = plan instanceof LogicalRelation || plan instanceof HiveTableRelation;
    String[] files = isFiles && !rows.isStreaming() ? rows.inputFiles() : new String[0];
    return files.length == 0 ? unknown() : digest(rows, files);
  }

  /** What a table's name stands for. */
  public static LogicalPlan relation(Dataset<Row> table) {
    LogicalPlan plan = table.queryExecution().analyzed();
    // Spark pads CHAR columns in a projection. A view has a node of its own, which ends the search.
    while (plan instanceof SubqueryAlias || plan instanceof Project) {
      plan = ((UnaryNode) plan).child();
    }
    return plan;
  }

  /** Spark escapes the names of a table's files, but not every table format does. */
  public static Path path(String url) {
    try {
      return new Path(new URI(url));
    } catch (URISyntaxException unescaped) {
      return new Path(url);
    }
  }

  /** Its files would not tell, since a deletion vector removes rows and no file. */
  private static String deltaVersion(Object index) {
    try {
      // A table that is made anew counts from 0 again.
      Object id = MethodUtils.invokeMethod(MethodUtils.invokeMethod(index, "metadata"), "id");
      return id + " " + MethodUtils.invokeMethod(index, "version");
    } catch (ReflectiveOperationException otherRelease) {
      return unknown();
    }
  }

  private static String digest(Dataset<Row> rows, String[] files) throws IOException {
    Map<Path, FileVersion> versions =
        FileVersion.ofAll(
            Stream.of(files).map(TableVersion::path).toList(),
            rows.sparkSession().sparkContext().hadoopConfiguration());
    return DigestUtils.sha256Hex(
        versions.entrySet().stream()
            .map(
                file ->
                    file.getKey()
                        + Piece.version(file.getValue().length(), file.getValue().modified()))
            .sorted()
            .collect(Collectors.joining("\n")));
  }

  private static String unknown() {
    return "unknown " + UUID.randomUUID();
  }
}
