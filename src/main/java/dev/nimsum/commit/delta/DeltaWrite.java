package dev.nimsum.commit.delta;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.nimsum.batch.Json;
import dev.nimsum.commit.direct.DataFile;
import dev.nimsum.commit.direct.DirectWrite;
import dev.nimsum.commit.direct.SessionSettings;
import dev.nimsum.commit.direct.Signature;
import dev.nimsum.commit.history.Scope;
import dev.nimsum.error.Refusal;
import dev.nimsum.position.ColumnChoices;
import dev.nimsum.read.Selection;
import dev.nimsum.read.table.NeedsSql;
import dev.nimsum.read.table.ScalaCalls;
import dev.nimsum.storage.Locations;
import java.io.IOException;
import java.util.ArrayList;
import java.util.ConcurrentModificationException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import org.apache.hadoop.fs.Path;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.spark.sql.SaveMode;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.delta.DeltaLog;
import org.apache.spark.sql.delta.DeltaOperations;
import org.apache.spark.sql.delta.OptimisticTransaction;
import org.apache.spark.sql.delta.actions.Action;
import org.apache.spark.sql.delta.actions.AddFile;
import org.apache.spark.sql.delta.actions.Metadata;
import org.apache.spark.sql.execution.metric.SQLMetric;
import org.apache.spark.sql.execution.metric.SQLMetrics;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import scala.Option;

/**
 * One version of a table. Its transaction spans the job, as that of an {@code INSERT} does, so
 * Delta checks it against all that others commit meanwhile. Actions are made from their JSON, which
 * the protocol fixes.
 */
final class DeltaWrite implements DirectWrite {
  private static final String LISTS_FILES = "spark.databricks.delta.allFilesInCrc.enabled";

  private final SparkSession session;
  private final OptimisticTransaction transaction;
  private final DeltaColumns columns;
  private final DeltaStatistics statistics;
  private final Form form;
  private boolean hasBegun;

  private DeltaWrite(SparkSession session, OptimisticTransaction transaction) {
    this.session = session;
    this.transaction = transaction;
    Metadata table = transaction.metadata();
    DeltaDemands.check(transaction.deltaLog(), transaction.protocol());
    DeltaDemands.check(session, table);
    columns = new DeltaColumns(table);
    statistics = new DeltaStatistics(session, table);
    form = new Form(table.schema(), columns.partitions(), false, columns.inFiles());
    // What this release of Delta lacks must show now, while there is another way.
    var unused = operation(SaveMode.Append, null, "");
  }

  static DirectWrite creating(
      SparkSession session, DeltaLog log, StructType columns, List<String> partitions) {
    OptimisticTransaction transaction = log.startTransaction(Option.empty(), Option.empty());
    if (transaction.readVersion() >= 0) {
      throw Refusal.OUTPUT_BUSY.because(
          "another run has made a table in %s meanwhile; run again",
          Locations.display(log.dataPath()));
    }
    ObjectNode action = Json.MAPPER.createObjectNode();
    ObjectNode table = action.putObject("metaData");
    table.put("id", UUID.randomUUID().toString()).put("schemaString", columns.json());
    table.put("createdTime", System.currentTimeMillis()).putObject("configuration");
    table.putObject("format").put("provider", "parquet").putObject("options");
    partitions.forEach(table.putArray("partitionColumns")::add);
    transaction.updateMetadataForNewTable((Metadata) Action.fromJson(action.toString()));
    return new DeltaWrite(session, transaction);
  }

  static DirectWrite changing(
      SparkSession session,
      OptimisticTransaction transaction,
      List<StructField> gained,
      boolean removes)
      throws IOException {
    Metadata table = transaction.metadata();
    String appendOnly = ScalaCalls.<String>javaMap(table.configuration()).get("delta.appendOnly");
    NeedsSql.when(removes && Boolean.parseBoolean(appendOnly), "the output table is append-only");
    if (!gained.isEmpty()) {
      StructType wider = table.schema();
      for (StructField column : gained) {
        wider = wider.add(column);
      }
      var action = Json.MAPPER.readTree(table.json());
      ((ObjectNode) action.get("metaData")).put("schemaString", wider.json());
      transaction.updateMetadata((Metadata) Action.fromJson(action.toString()), false);
    }
    return new DeltaWrite(session, transaction);
  }

  @Override
  public Form form() {
    return form;
  }

  @Override
  public Path location() {
    return transaction.deltaLog().dataPath();
  }

  @Override
  public Path dataFolder() {
    return location();
  }

  @Override
  public CompressionCodecName codec() {
    return SessionSettings.codec(session.conf().get("spark.sql.parquet.compression.codec"));
  }

  /** Delta sizes files only when it compacts them. */
  @Override
  public long fileBytes() {
    return Long.MAX_VALUE;
  }

  @Override
  public String position() {
    return Long.toString(transaction.readVersion());
  }

  @Override
  public String commit(List<DataFile> files, Scope scope, Signature signature) throws IOException {
    List<Action> actions = new ArrayList<>();
    files.forEach(file -> actions.add(addition(file)));
    DeltaPartitions old = new DeltaPartitions(transaction.snapshot());
    String condition = null;
    if (!scope.isNothing()) {
      Selection around = scope.around(ColumnChoices.foldAll(form.partitions()));
      List<AddFile> replaced =
          old.files(around).stream().filter(file -> scope.covers(old.cellOf(file))).toList();
      replaced.forEach(file -> actions.add(file.remove()));
      Object filters = ScalaCalls.seq(List.of(old.condition(around)));
      ScalaCalls.call(transaction, "trackReadPredicates", filters, true, true);
      ScalaCalls.call(transaction, "trackFilesRead", ScalaCalls.seq(replaced));
      if (scope.isEverything()) {
        transaction.readWholeTable();
      } else if (scope.partitions() == null) {
        condition = old.condition(around).sql();
      }
    }
    report(files);
    SaveMode mode = scope.isNothing() ? SaveMode.Append : SaveMode.Overwrite;
    Object operation = operation(mode, condition, signature.note(session));
    // The list is optional, and to start one Delta would replay the log in a query.
    String listsFiles = session.conf().get(LISTS_FILES, "true");
    session.conf().set(LISTS_FILES, checksumListsFiles() ? listsFiles : "false");
    hasBegun = true;
    try {
      return ScalaCalls.call(transaction, "commit", ScalaCalls.seq(actions), operation).toString();
    } finally {
      session.conf().set(LISTS_FILES, listsFiles);
    }
  }

  private boolean checksumListsFiles() {
    var checksum = transaction.snapshot().checksumOpt();
    return checksum.isDefined()
        && ((Option<?>) ScalaCalls.call(checksum.get(), "allFiles")).isDefined();
  }

  private Action addition(DataFile file) {
    ObjectNode action = Json.MAPPER.createObjectNode();
    ObjectNode add = action.putObject("add");
    add.put("path", new Path(null, null, file.name()).toUri().toString());
    add.put("size", file.bytes()).put("modificationTime", System.currentTimeMillis());
    add.put("dataChange", true).put("stats", statistics.of(file));
    ObjectNode values = add.putObject("partitionValues");
    for (String column : form.partitions()) {
      values.put(columns.storedName(column), Objects.toString(file.partition().get(column), null));
    }
    return Action.fromJson(action.toString());
  }

  private Object operation(SaveMode mode, @Nullable String condition, String note) {
    return ScalaCalls.make(
        DeltaOperations.Write.class,
        mode,
        Option.apply(ScalaCalls.seq(form.partitions())),
        Option.apply(condition),
        Option.apply(note));
  }

  /** For the table's history. */
  private void report(List<DataFile> files) {
    Map<String, SQLMetric> metrics =
        Map.of(
            "numFiles", metric(files.size()),
            "numOutputRows", metric(files.stream().mapToLong(DataFile::rows).sum()),
            "numOutputBytes", metric(files.stream().mapToLong(DataFile::bytes).sum()));
    ScalaCalls.call(transaction, "registerSQLMetrics", session, ScalaCalls.map(metrics));
  }

  private SQLMetric metric(long value) {
    SQLMetric metric = SQLMetrics.createMetric(session.sparkContext(), "written");
    metric.set(value);
    return metric;
  }

  @Override
  public boolean isRefusal(Exception failure) {
    return !hasBegun || failure instanceof ConcurrentModificationException;
  }
}
