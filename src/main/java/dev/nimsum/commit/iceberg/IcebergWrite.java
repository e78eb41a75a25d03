package dev.nimsum.commit.iceberg;

import dev.nimsum.commit.direct.DataFile;
import dev.nimsum.commit.direct.DirectWrite;
import dev.nimsum.commit.direct.SessionSettings;
import dev.nimsum.commit.direct.Signature;
import dev.nimsum.commit.history.Scope;
import dev.nimsum.error.Refusal;
import dev.nimsum.format.parquet.notes.StoredField;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.hadoop.fs.Path;
import org.apache.iceberg.AppendFiles;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.MetricsConfig;
import org.apache.iceberg.OverwriteFiles;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.ReplacePartitions;
import org.apache.iceberg.Schema;
import org.apache.iceberg.SnapshotUpdate;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.Transaction;
import org.apache.iceberg.UpdateSchema;
import org.apache.iceberg.exceptions.CleanableFailure;
import org.apache.iceberg.spark.SparkSchemaUtil;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types.NestedField;
import org.apache.iceberg.util.PropertyUtil;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.connector.catalog.StagedTable;
import org.apache.spark.sql.types.StructField;
import org.jspecify.annotations.Nullable;

/** One snapshot, committed together with the table's new columns, or with the table itself. */
final class IcebergWrite implements DirectWrite {
  private final SparkSession session;
  private final Table table;
  private final List<StructField> gained;
  private final @Nullable StagedTable creation;
  private final Schema schema;
  private final PartitionSpec spec;
  private final Form form;

  /** As the table spells it, with the slash at its end. */
  private final String dataFolder;

  private boolean hasBegun;

  /** With a {@code creation}, the table is still to be made by it. */
  IcebergWrite(
      SparkSession session,
      String catalog,
      Table table,
      List<StructField> gained,
      @Nullable StagedTable creation) {
    this.session = session;
    this.table = table;
    this.gained = gained;
    this.creation = creation;
    schema = gained.isEmpty() ? table.schema() : widen(table.updateSchema()).apply();
    spec = table.spec();
    IcebergDemands.check(session, catalog, table, schema);
    dataFolder = table.locationProvider().newDataLocation("");
    List<StoredField> fields = new ArrayList<>();
    schema.columns().forEach(column -> addFields(column, fields));
    List<String> partitions =
        spec.fields().stream()
            .map(field -> IcebergPartitions.column(spec, field))
            .filter(Objects::nonNull)
            .map(NestedField::name)
            .toList();
    form = new Form(SparkSchemaUtil.convert(schema), partitions, true, fields);
    // What this release of Iceberg lacks must show now, while there is another way.
    IcebergMetrics.rehearse();
    var unused =
        entry(
            new DataFile("any", 1, 1, Map.of(), List.of(0L), List.of()),
            new IcebergMetrics(schema, MetricsConfig.forTable(table)));
  }

  private UpdateSchema widen(UpdateSchema update) {
    for (StructField column : gained) {
      update.addColumn(null, column.name(), SparkSchemaUtil.convert(column.dataType()));
    }
    return update;
  }

  private static void addFields(NestedField field, List<StoredField> fields) {
    fields.add(new StoredField(field.name(), field.fieldId()));
    Type type = field.type();
    if (type.isListType() || type.isMapType()) {
      fields.add(new StoredField(type.isListType() ? "list" : "key_value", null));
    }
    if (type.isNestedType()) {
      type.asNestedType().fields().forEach(inner -> addFields(inner, fields));
    }
  }

  @Override
  public Form form() {
    return form;
  }

  @Override
  public Path location() {
    return new Path(table.location());
  }

  @Override
  public Path dataFolder() {
    return new Path(dataFolder);
  }

  @Override
  public CompressionCodecName codec() {
    return SessionSettings.codec(
        table.properties().getOrDefault(TableProperties.PARQUET_COMPRESSION, "gzip"));
  }

  @Override
  public long fileBytes() {
    return PropertyUtil.propertyAsLong(
        table.properties(),
        TableProperties.WRITE_TARGET_FILE_SIZE_BYTES,
        TableProperties.WRITE_TARGET_FILE_SIZE_BYTES_DEFAULT);
  }

  /** Its manifests tell more than its log. */
  @Override
  public String position() {
    return "";
  }

  @Override
  public String commit(List<DataFile> files, Scope scope, Signature signature) {
    if (creation != null) {
      String snapshot = addSnapshot(table, files, Scope.NOTHING, signature);
      hasBegun = true;
      creation.commitStagedChanges();
      return snapshot;
    }
    // It starts only now, since any commit in between would fail a change of the schema.
    table.refresh();
    Transaction transaction = table.newTransaction();
    if (!gained.isEmpty()) {
      widen(transaction.updateSchema()).commit();
    }
    Table changed = transaction.table();
    if (!changed.schema().sameSchema(schema) || changed.spec().specId() != spec.specId()) {
      throw Refusal.OUTPUT_BUSY.because(
          "the columns or partitions of %s were changed during the run; run again", table.name());
    }
    String snapshot = addSnapshot(changed, files, scope, signature);
    hasBegun = true;
    transaction.commitTransaction();
    return snapshot;
  }

  /** To a table that stands for a transaction. The id stays the same if that has to try again. */
  private String addSnapshot(
      Table changed, List<DataFile> files, Scope scope, Signature signature) {
    IcebergMetrics metrics = new IcebergMetrics(schema, MetricsConfig.forTable(changed));
    var entries = files.stream().map(file -> entry(file, metrics)).toList();
    SnapshotUpdate<?> update;
    if (scope.isNothing()) {
      AppendFiles append = changed.newAppend();
      entries.forEach(append::appendFile);
      update = append;
    } else if (scope.partitions() != null) {
      ReplacePartitions replace = changed.newReplacePartitions();
      entries.forEach(replace::addFile);
      update = replace;
    } else {
      OverwriteFiles overwrite =
          changed
              .newOverwrite()
              .overwriteByRowFilter(IcebergPartitions.filter(schema, scope.cut()));
      entries.forEach(overwrite::addFile);
      update = overwrite;
    }
    update.set("spark.app.id", session.sparkContext().applicationId());
    signature.properties().forEach(update::set);
    update.commit();
    return Long.toString(changed.currentSnapshot().snapshotId());
  }

  private org.apache.iceberg.DataFile entry(DataFile file, IcebergMetrics metrics) {
    DataFiles.Builder entry =
        DataFiles.builder(spec)
            .withPath(dataFolder + file.name())
            .withFormat(FileFormat.PARQUET)
            .withFileSizeInBytes(file.bytes())
            .withMetrics(metrics.of(file))
            .withSplitOffsets(file.rowGroups());
    if (!spec.fields().isEmpty()) {
      entry.withPartition(IcebergPartitions.of(spec, file.partition()));
    }
    return entry.build();
  }

  @Override
  public boolean isRefusal(Exception failure) {
    return !hasBegun || failure instanceof CleanableFailure;
  }
}
