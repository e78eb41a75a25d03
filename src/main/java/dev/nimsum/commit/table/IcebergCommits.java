package dev.nimsum.commit.table;

import static org.apache.spark.sql.functions.coalesce;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.not;

import dev.nimsum.error.Setting;
import dev.nimsum.read.Selection;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.apache.commons.lang3.ClassUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.commons.lang3.reflect.MethodUtils;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.DataFrameWriterV2;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

/** Each write is one snapshot, whose summary names the run. */
record IcebergCommits(ExistingTable table) implements TableCommits {
  private static final String RUN_PROPERTY = "nimsum.run";

  @Override
  public void write(Write write) throws AnalysisException {
    if (write.scope().isNothing()) {
      writer(write, write.rows()).append();
    } else if (write.scope().partitions() != null) {
      writer(write, write.rows()).overwritePartitions();
    } else {
      overwrite(write);
    }
  }

  /** Iceberg removes only whole files, so the other rows of a mixed one must be written again. */
  private void overwrite(Write write) throws AnalysisException {
    try {
      writer(write, write.rows()).overwrite(write.replaced());
    } catch (Exception e) {
      if (!ExceptionUtils.getRootCauseMessage(e).contains("some, but not all, rows match")) {
        throw e;
      }
      List<Entry> log = log();
      String snapshot = log.get(log.size() - 1).version();
      Selection wholeFiles =
          hasFilesOfEarlierPartitioning()
              ? Selection.ALL
              : write.scope().cut().on(table.foldedPartitions()::contains);
      Dataset<Row> kept =
          table
              .rows()
              .where(table.condition(wholeFiles))
              .where(not(coalesce(write.replaced(), lit(false))));
      writer(write, write.rows().unionByName(kept))
          .option("isolation-level", "serializable")
          .option("validate-from-snapshot-id", snapshot)
          .overwrite(table.condition(wholeFiles));
    }
  }

  private DataFrameWriterV2<Row> writer(Write write, Dataset<Row> rows) {
    DataFrameWriterV2<Row> writer =
        rows.writeTo(table.sqlName()).option("snapshot-property." + RUN_PROPERTY, write.run());
    return write.codec() == null
        ? writer
        : writer.option("compression-codec", write.codec().name().toLowerCase(Locale.ROOT));
  }

  @Override
  public List<Entry> log() {
    table.session().catalog().refreshTable(table.sqlName());
    Map<Long, String> runs = new HashMap<>();
    metadata("snapshots")
        .selectExpr("snapshot_id", "summary['" + RUN_PROPERTY + "']")
        .collectAsList()
        .forEach(snapshot -> runs.put(snapshot.getLong(0), snapshot.getString(1)));
    List<Entry> log = new ArrayList<>();
    Set<Long> seen = new HashSet<>();
    // This table lists the snapshots in the order in which they became the current one.
    for (Row entry : metadata("history").select("snapshot_id").collectAsList()) {
      long id = entry.getLong(0);
      log.add(new Entry("" + id, runs.get(id), seen.add(id) ? null : "" + id));
    }
    return log;
  }

  @Override
  public void checkPartitionsReplaceable() {
    if (hasFilesOfEarlierPartitioning()) {
      throw table.refusal(
          "some of its files were written before its partitioning changed, and Iceberg would keep their rows beside the new ones. Use %s replace, or call rewrite_data_files with rewrite-all first",
          Setting.MODE);
    }
  }

  /** SQL does not tell which partitioning is the current one, so Iceberg itself is asked. */
  private boolean hasFilesOfEarlierPartitioning() {
    Object current;
    try {
      Class<?> iceberg = ClassUtils.getClass("org.apache.iceberg.spark.Spark3Util");
      Object loaded =
          MethodUtils.invokeStaticMethod(
              iceberg, "loadIcebergTable", table.session(), table.sqlName());
      current = MethodUtils.invokeMethod(MethodUtils.invokeMethod(loaded, "spec"), "specId");
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(
          "cannot ask Iceberg how " + table.name() + " is partitioned", e);
    }
    return !metadata("manifests")
        .where(
            "added_data_files_count + existing_data_files_count > 0 AND partition_spec_id != "
                + current)
        .isEmpty();
  }

  private Dataset<Row> metadata(String name) {
    return table.session().table(table.sqlName() + "." + name);
  }
}
