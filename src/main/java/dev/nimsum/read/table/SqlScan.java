package dev.nimsum.read.table;

import dev.nimsum.error.Refusal;
import dev.nimsum.error.Setting;
import dev.nimsum.read.Input;
import dev.nimsum.read.Selection;
import dev.nimsum.read.sql.SqlInput;
import dev.nimsum.read.sql.SqlSelection;
import dev.nimsum.read.sql.TableVersion;
import dev.nimsum.read.table.TableSnapshot.State;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.UnaryNode;
import org.apache.spark.sql.execution.datasources.HadoopFsRelation;
import org.apache.spark.sql.execution.datasources.LogicalRelation;
import org.apache.spark.sql.execution.datasources.v2.DataSourceV2Relation;
import org.apache.spark.sql.execution.datasources.v2.DataSourceV2ScanRelation;
import org.jspecify.annotations.Nullable;

/** Reads any table or view, through Spark SQL. */
final class SqlScan {
  private SqlScan() {}

  static TableRead plan(SparkSession session, String name, Selection wanted, String why)
      throws IOException {
    SqlInput.readRowByRow(session);
    try {
      Dataset<Row> table = session.table(name);
      // Before the scan is planned, so that the rows are never older than their version.
      String version = TableVersion.of(table);
      Selection selection = SqlSelection.padded(table.schema(), wanted);
      Dataset<Row> rows = SqlSelection.pruned(table, prunable(session, table, selection));
      List<Path> files = Stream.of(rows.inputFiles()).map(TableVersion::path).toList();
      Input input = SqlInput.rows(rows, "table " + name, why);
      State scanned = scanned(session, table, rows);
      return new TableRead(
          TableVersion.id(session, name),
          scanned != null ? scanned : new State(null, version),
          selection,
          input,
          files);
    } catch (Exception e) {
      if (e instanceof AnalysisException analysis) {
        throw Refusal.BAD_INPUT
            .because("%s %s: %s", Setting.INPUT_TABLE, name, SqlInput.firstLine(analysis))
            .causedBy(e);
      }
      throw e;
    }
  }

  /** The part of a selection by which the table may skip rows. */
  private static Selection prunable(SparkSession session, Dataset<Row> table, Selection selection) {
    LogicalPlan plan = TableVersion.relation(table);
    Set<String> misjudged = misjudged(session, plan);
    // A view may give such a column any name.
    boolean hidesSome =
        misjudged.isEmpty() && plan.find(part -> !misjudged(session, part).isEmpty()).isDefined();
    return hidesSome ? Selection.ALL : selection.on(column -> !misjudged.contains(column));
  }

  private static Set<String> misjudged(SparkSession session, LogicalPlan plan) {
    try {
      return plan instanceof DataSourceV2Relation relation && isIceberg(relation)
          ? IcebergSnapshot.misjudged(session, relation.table())
          : Set.of();
    } catch (LinkageError otherRelease) {
      return Set.of();
    }
  }

  private static boolean isIceberg(DataSourceV2Relation relation) {
    return "iceberg".equals(relation.table().properties().get("provider"));
  }

  /** Spark looks for a newer snapshot as it plans a scan, so only the plan knows what is read. */
  private static @Nullable State scanned(
      SparkSession session, Dataset<Row> table, Dataset<Row> rows) {
    try {
      State named = stateOf(session, TableVersion.relation(table));
      // The optimizer drops a scan that can give no row.
      State planned = named == null ? null : stateOf(session, scanOf(rows));
      return planned == null ? named : planned;
    } catch (LinkageError otherRelease) {
      return null;
    }
  }

  /** What the optimizer has left below the filters and projections. */
  static LogicalPlan scanOf(Dataset<Row> rows) {
    LogicalPlan plan = rows.queryExecution().optimizedPlan();
    while (plan instanceof UnaryNode node) {
      plan = (LogicalPlan) node.child();
    }
    return plan;
  }

  private static @Nullable State stateOf(SparkSession session, LogicalPlan plan) {
    if (plan instanceof DataSourceV2ScanRelation scan) {
      return stateOf(session, scan.relation());
    } else if (plan instanceof DataSourceV2Relation relation && isIceberg(relation)) {
      return IcebergSnapshot.stateOf(session, relation.table());
    }
    return plan instanceof LogicalRelation relation
            && relation.relation() instanceof HadoopFsRelation files
            && files.location().getClass().getName().contains(".delta.")
        ? DeltaSnapshot.stateOf(files.location())
        : null;
  }
}
