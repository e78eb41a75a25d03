package dev.nimsum.commit.table;

import static org.apache.spark.sql.functions.coalesce;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.not;

import dev.nimsum.commit.direct.LogEntry;
import dev.nimsum.commit.direct.Signature;
import dev.nimsum.commit.direct.TableLibrary;
import dev.nimsum.error.Setting;
import dev.nimsum.read.Selection;
import java.io.IOException;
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
import org.jspecify.annotations.Nullable;

/** Each write is one snapshot, whose summary names the run. */
record IcebergCommits(ExistingTable table) implements TableCommits {
  @Override
  public @Nullable String write(Write write) throws IOException, AnalysisException {
    if (write.scope().isNothing()) {
      writer(write, write.rows()).append();
    } else if (write.scope().partitions() != null) {
      writer(write, write.rows()).overwritePartitions();
    } else {
      overwrite(write);
    }
    return snapshots().get(write.signature().run());
  }

  @Override
  public boolean hasCommitted(String run) throws IOException {
    return snapshots().containsKey(run);
  }

  private Map<String, String> snapshots() throws IOException {
    return table.ask(TableLibrary::snapshots).orElseGet(this::querySnapshots);
  }

  private Map<String, String> querySnapshots() {
    table.session().catalog().refreshTable(table.sqlName());
    Map<String, String> snapshots = new HashMap<>();
    metadata("snapshots")
        .selectExpr("summary['" + Signature.RUN + "'] AS run", "snapshot_id")
        .where("run IS NOT NULL")
        .collectAsList()
        .forEach(snapshot -> snapshots.put(snapshot.getString(0), "" + snapshot.getLong(1)));
    return snapshots;
  }

  /** Iceberg removes only whole files, so the other rows of a mixed one must be written again. */
  private void overwrite(Write write) throws IOException, AnalysisException {
    try {
      writer(write, write.rows()).overwrite(write.replaced());
    } catch (Exception e) {
      if (!ExceptionUtils.getRootCauseMessage(e).contains("some, but not all, rows match")) {
        throw e;
      }
      List<LogEntry> log = log();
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
    DataFrameWriterV2<Row> writer = rows.writeTo(table.sqlName());
    write
        .signature()
        .properties()
        .forEach((key, value) -> writer.option("snapshot-property." + key, value));
    return write.codec() == null
        ? writer
        : writer.option("compression-codec", write.codec().name().toLowerCase(Locale.ROOT));
  }

  @Override
  public List<LogEntry> log() throws IOException {
    return table.ask(TableLibrary::log).orElseGet(this::queryLog);
  }

  private List<LogEntry> queryLog() {
    Map<String, String> runs = new HashMap<>();
    querySnapshots().forEach((run, snapshot) -> runs.put(snapshot, run));
    List<LogEntry> log = new ArrayList<>();
    Set<Long> seen = new HashSet<>();
    // This table lists the snapshots in the order in which they became the current one.
    for (Row entry : metadata("history").select("snapshot_id").collectAsList()) {
      long id = entry.getLong(0);
      log.add(new LogEntry("" + id, runs.get("" + id), seen.add(id) ? null : "" + id));
    }
    return log;
  }

  @Override
  public void checkPartitionsReplaceable() throws IOException {
    if (hasFilesOfEarlierPartitioning()) {
      throw table.refusal(
          "some of its files were written before its partitioning changed, and Iceberg would keep their rows beside the new ones. Use %s replace, or call rewrite_data_files with rewrite-all first",
          Setting.MODE);
    }
  }

  private boolean hasFilesOfEarlierPartitioning() throws IOException {
    return table
        .ask(TableLibrary::hasFilesOfEarlierPartitioning)
        .orElseGet(this::queryPartitionings);
  }

  /** SQL does not tell which one is current, so Iceberg is asked, whichever loader has it. */
  private boolean queryPartitionings() {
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

  /** A branch has none of its own. */
  private Dataset<Row> metadata(String name) {
    String whole = table.sqlName().replaceFirst("^(.*`\\.`.*`\\.`.*)\\.`branch_[^`]*`$", "$1");
    return table.session().table(whole + "." + name);
  }
}
