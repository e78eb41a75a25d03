package dev.nimsum.commit.iceberg;

import dev.nimsum.commit.direct.DirectWrite;
import dev.nimsum.commit.direct.LogEntry;
import dev.nimsum.commit.direct.Signature;
import dev.nimsum.commit.direct.TableLibrary;
import dev.nimsum.read.Selection;
import dev.nimsum.read.table.NeedsSql;
import dev.nimsum.read.table.TableName;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.commons.io.FilenameUtils;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.HistoryEntry;
import org.apache.iceberg.ManifestFile;
import org.apache.iceberg.ManifestFiles;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.SnapshotSummary;
import org.apache.iceberg.Table;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.spark.source.SparkTable;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.connector.catalog.StagedTable;
import org.apache.spark.sql.connector.catalog.StagingTableCatalog;
import org.apache.spark.sql.connector.catalog.TableCatalog;
import org.apache.spark.sql.connector.expressions.FieldReference;
import org.apache.spark.sql.connector.expressions.LogicalExpressions;
import org.apache.spark.sql.connector.expressions.Transform;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** An Iceberg table. Only the rows of its main branch are known. */
public final class IcebergLibrary implements TableLibrary {
  private final SparkSession session;
  private final String catalog;
  private final SparkTable listed;
  private final Table table;

  private IcebergLibrary(SparkSession session, String catalog, SparkTable listed) {
    this.session = session;
    this.catalog = catalog;
    this.listed = listed;
    table = listed.table();
  }

  /**
   * The table that a catalog has loaded.
   *
   * @throws NeedsSql unless Iceberg's own catalog has done that
   */
  public static TableLibrary of(SparkSession session, String catalog, Object listed) {
    IcebergDemands.checkLibrary();
    if (!(listed instanceof SparkTable own)) {
      throw new NeedsSql("the output table is not in Iceberg's own catalog");
    }
    return new IcebergLibrary(session, catalog, own);
  }

  /** Prepares the commit that makes a table, as {@code CREATE TABLE} would, and gives it rows. */
  @SuppressWarnings("deprecation") // Only this form is in every Spark.
  public static DirectWrite create(
      SparkSession session,
      TableName name,
      String provider,
      StructType columns,
      List<String> partitions)
      throws AnalysisException {
    IcebergDemands.checkLibrary();
    StagedTable staged =
        ((StagingTableCatalog) name.catalog())
            .stageCreate(
                name.identifier(),
                columns,
                partitions.stream()
                    .map(column -> LogicalExpressions.identity(FieldReference.column(column)))
                    .toArray(Transform[]::new),
                Map.of(
                    TableCatalog.PROP_PROVIDER,
                    provider,
                    TableCatalog.PROP_OWNER,
                    session.sparkContext().sparkUser()));
    IcebergDemands.checkMainBranch(session, (SparkTable) staged);
    Table table = ((SparkTable) staged).table();
    return new IcebergWrite(session, name.catalog().name(), table, List.of(), staged);
  }

  @Override
  public @Nullable Boolean isEmpty() {
    refreshMainBranch();
    Snapshot now = table.currentSnapshot();
    if (now == null) {
      return true;
    }
    Map<String, String> totals = Objects.requireNonNullElse(now.summary(), Map.of());
    String rows = totals.get(SnapshotSummary.TOTAL_RECORDS_PROP);
    if ("0".equals(rows)) {
      return true;
    }
    boolean hasDeletes = !"0".equals(totals.get(SnapshotSummary.TOTAL_DELETE_FILES_PROP));
    return (rows == null || hasDeletes) ? null : false;
  }

  @Override
  public List<LogEntry> log() {
    table.refresh();
    List<LogEntry> log = new ArrayList<>();
    Set<Long> seen = new HashSet<>();
    for (HistoryEntry entry : table.history()) {
      long id = entry.snapshotId();
      log.add(new LogEntry("" + id, runOf(table.snapshot(id)), seen.add(id) ? null : "" + id));
    }
    return log;
  }

  @Override
  public Map<String, String> snapshots() {
    table.refresh();
    Map<String, String> snapshots = new HashMap<>();
    for (Snapshot snapshot : table.snapshots()) {
      String run = runOf(snapshot);
      if (run != null) {
        snapshots.put(run, "" + snapshot.snapshotId());
      }
    }
    return snapshots;
  }

  private static @Nullable String runOf(@Nullable Snapshot snapshot) {
    return (snapshot == null || snapshot.summary() == null)
        ? null
        : snapshot.summary().get(Signature.RUN);
  }

  private void refreshMainBranch() {
    IcebergDemands.checkMainBranch(session, listed);
    table.refresh();
  }

  /** The manifests tell. The log cannot, since writers differ in what they drop of it. */
  @Override
  public boolean surelyLacks(List<String> files, @Nullable String position) throws IOException {
    Set<String> names = files.stream().map(FilenameUtils::getName).collect(Collectors.toSet());
    Set<String> seen = new HashSet<>();
    table.refresh();
    for (Snapshot snapshot : table.snapshots()) {
      for (ManifestFile manifest : snapshot.dataManifests(table.io())) {
        if (seen.add(manifest.path()) && listsAny(manifest, names)) {
          return false;
        }
      }
    }
    return true;
  }

  private boolean listsAny(ManifestFile manifest, Set<String> names) throws IOException {
    try (var entries = ManifestFiles.read(manifest, table.io(), table.specs())) {
      for (var file : entries) {
        if (names.contains(FilenameUtils.getName(file.location()))) {
          return true;
        }
      }
    }
    return false;
  }

  @Override
  public @Nullable Map<Map<String, String>, Long> count(List<String> columns, Selection rows)
      throws IOException {
    refreshMainBranch();
    if (IcebergPartitions.places(table.spec(), columns) == null) {
      return null;
    }
    Map<Map<String, String>, Long> cells = new HashMap<>();
    try (CloseableIterable<FileScanTask> files =
        table.newScan().filter(IcebergPartitions.filter(table.schema(), rows)).planFiles()) {
      for (FileScanTask task : files) {
        Map<String, String> cell = IcebergPartitions.cell(task, columns);
        if (cell == null || !task.deletes().isEmpty()) {
          return null;
        }
        cells.merge(cell, task.file().recordCount(), Long::sum);
      }
    }
    return cells;
  }

  @Override
  public boolean hasFilesOfEarlierPartitioning() {
    refreshMainBranch();
    Snapshot now = table.currentSnapshot();
    return now != null
        && table.specs().size() > 1
        && now.dataManifests(table.io()).stream()
            .anyMatch(
                manifest ->
                    manifest.partitionSpecId() != table.spec().specId()
                        && (manifest.hasAddedFiles() || manifest.hasExistingFiles()));
  }

  @Override
  public DirectWrite begin(List<StructField> gained, boolean removes) {
    refreshMainBranch();
    return new IcebergWrite(session, catalog, table, gained, null);
  }
}
