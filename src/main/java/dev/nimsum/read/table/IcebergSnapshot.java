package dev.nimsum.read.table;

import dev.nimsum.format.parquet.read.ParquetFile;
import dev.nimsum.read.Selection;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.PartitionField;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.TableScan;
import org.apache.iceberg.encryption.PlaintextEncryptionManager;
import org.apache.iceberg.hadoop.HadoopFileIO;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.mapping.MappedField;
import org.apache.iceberg.mapping.MappedFields;
import org.apache.iceberg.mapping.NameMappingParser;
import org.apache.iceberg.spark.SparkSchemaUtil;
import org.apache.iceberg.spark.SparkUtil;
import org.apache.iceberg.spark.source.SerializableTableWithSize;
import org.apache.iceberg.spark.source.SparkTable;
import org.apache.iceberg.types.Types.NestedField;
import org.apache.iceberg.util.PartitionUtil;
import org.apache.iceberg.util.SnapshotUtil;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;

/** The snapshot of an Iceberg table, branch or tag. */
final class IcebergSnapshot implements TableSnapshot {
  private static final int NEWEST_FORMAT = 3;

  private final Table table;
  private final @Nullable Snapshot snapshot;
  private final Schema schema;
  private final TableSchema columns;
  private final Configuration hadoop;

  /** For tasks, unless Hadoop opens the files. */
  private final @Nullable Broadcast<Table> shared;

  IcebergSnapshot(
      SparkSession session,
      org.apache.spark.sql.connector.catalog.Table loaded,
      TableSchema columns) {
    SparkTable named = (SparkTable) loaded;
    this.columns = columns;
    table = named.table();
    // Its subclasses leave the planning to a server, which may hold rows back.
    NeedsSql.unless(
        table.getClass() == BaseTable.class, "the input is no plain Iceberg or Delta table");
    int format = ((BaseTable) table).operations().current().formatVersion();
    NeedsSql.unless(format <= NEWEST_FORMAT, "the input table has format version %d", format);
    NeedsSql.unless(
        table.encryption() instanceof PlaintextEncryptionManager, "the input table is encrypted");
    // Since Iceberg 1.11 a table always names a snapshot, and the analyzer finds the branch.
    NeedsSql.unless(
        named.snapshotId() == null || named.branch() != null || auditBranch(session, table) == null,
        "the session reads an audit branch");
    snapshot = snapshotOf(session, named);
    schema = schemaOf(named);
    JavaSparkContext spark = JavaSparkContext.fromSparkContext(session.sparkContext());
    boolean isHadoops = table.io().getClass() == HadoopFileIO.class;
    hadoop = isHadoops ? ((HadoopFileIO) table.io()).getConf() : spark.hadoopConfiguration();
    shared = isHadoops ? null : spark.broadcast(SerializableTableWithSize.copyOf(table));
  }

  /** Of the rows that Spark SQL has just planned. Null for a changelog or a metadata table. */
  static @Nullable State stateOf(
      SparkSession session, org.apache.spark.sql.connector.catalog.Table loaded) {
    return loaded instanceof SparkTable named && named.table() instanceof BaseTable
        ? stateOf(snapshotOf(session, named))
        : null;
  }

  /** As {@link IcebergFilter#misjudged}. */
  static Set<String> misjudged(
      SparkSession session, org.apache.spark.sql.connector.catalog.Table loaded) {
    return loaded instanceof SparkTable named && named.table() instanceof BaseTable table
        ? IcebergFilter.misjudged(
            table,
            named.snapshotId() != null
                || named.branch() != null
                || auditBranch(session, table) != null)
        : Set.of();
  }

  private static State stateOf(@Nullable Snapshot snapshot) {
    String id = snapshot == null ? null : String.valueOf(snapshot.snapshotId());
    return new State(id, Objects.requireNonNullElse(id, "none"));
  }

  private static @Nullable Snapshot snapshotOf(SparkSession session, SparkTable named) {
    Table table = named.table();
    if (named.snapshotId() != null) {
      return Objects.requireNonNull(table.snapshot(named.snapshotId()));
    }
    String branch = named.branch() != null ? named.branch() : auditBranch(session, table);
    return branch == null ? table.currentSnapshot() : table.snapshot(branch);
  }

  /** The branch that write-audit-publish has this session read in place of the main one. */
  private static @Nullable String auditBranch(SparkSession session, Table table) {
    String branch = session.conf().get("spark.wap.branch", "");
    return Boolean.parseBoolean(table.properties().get(TableProperties.WRITE_AUDIT_PUBLISH_ENABLED))
            && table.refs().containsKey(branch)
        ? branch
        : null;
  }

  /** The present schema, or for a past snapshot its own. Spark is shown it without its ids. */
  private static Schema schemaOf(SparkTable named) {
    Table table = named.table();
    if (named.snapshotId() == null) {
      return named.branch() == null
          ? table.schema()
          : SnapshotUtil.schemaFor(table, named.branch());
    }
    List<Schema> shown =
        Stream.of(table.schema(), SnapshotUtil.schemaFor(table, named.snapshotId().longValue()))
            .filter(schema -> SparkSchemaUtil.convert(schema).equals(named.schema()))
            .toList();
    NeedsSql.unless(
        shown.stream().map(Schema::asStruct).distinct().count() == 1,
        "a column of the input table was replaced after its snapshot");
    return shown.get(0);
  }

  @Override
  public State state() {
    return stateOf(snapshot);
  }

  @Override
  public List<DataFile> files(Selection selection) throws IOException {
    if (snapshot == null) {
      return List.of();
    }
    TableScan scan = table.newScan();
    if (!snapshot.equals(table.currentSnapshot())) {
      scan = scan.useSnapshot(snapshot.snapshotId());
    }
    List<Schema> bound = List.of(scan.schema(), table.schema());
    List<FileScanTask> tasks = new ArrayList<>();
    try (CloseableIterable<FileScanTask> planned =
        scan.filter(IcebergFilter.of(selection, columns, schema, bound)).planFiles()) {
      planned.forEach(tasks::add);
    }
    NeedsSql.unless(snapshot.equals(scan.snapshot()), "the input table has just changed");
    tasks.sort(
        Comparator.comparing(
                (FileScanTask task) ->
                    Objects.requireNonNullElse(task.file().dataSequenceNumber(), 0L))
            .thenComparing(task -> task.file().location()));
    List<DataFile> files = new ArrayList<>();
    for (FileScanTask task : tasks) {
      files.add(dataFile(task));
    }
    return files;
  }

  private DataFile dataFile(FileScanTask task) throws IOException {
    NeedsSql.unless(task.deletes().isEmpty(), "the input table has delete files");
    NeedsSql.unless(
        task.file().format() == FileFormat.PARQUET && task.file().keyMetadata() == null,
        "the input table has files that are not plain Parquet");
    Map<Integer, @Nullable Object> partition = new HashMap<>();
    Map<Integer, ?> values = PartitionUtil.constantsMap(task, SparkUtil::internalToSpark);
    for (PartitionField field : task.spec().fields()) {
      NestedField source = schema.findField(field.sourceId());
      if (field.transform().isIdentity() && source != null) {
        int place = schema.columns().indexOf(source);
        NeedsSql.unless(place >= 0, "the input table is partitioned by a nested field");
        // The value has the type that the column has now, which a past snapshot's may not.
        NeedsSql.unless(
            source.type().equals(task.spec().schema().findType(field.sourceId())),
            "a partition column of the input table has changed since its snapshot");
        partition.put(place, values.get(field.sourceId()));
      }
    }
    String location = task.file().location();
    long length = task.file().fileSizeInBytes();
    Path path = new Path(location);
    if (shared != null) {
      return new DataFile(path, length, new IcebergOpener(shared, location, length), partition);
    }
    path = path.getFileSystem(hadoop).makeQualified(path);
    return new DataFile(path, length, new FileOpener.ByPath(path), partition);
  }

  /** Iceberg takes every date for a Gregorian one, whatever a file says. */
  @Override
  public List<Field> fields(ParquetFile file) {
    if (file.fieldIds().stream().anyMatch(Objects::nonNull)) {
      return fields(schema.columns(), true, null);
    }
    String mapping = table.properties().get(TableProperties.DEFAULT_NAME_MAPPING);
    if (mapping == null) {
      throw new NeedsSql("a file of the input table has neither field ids nor a name mapping");
    }
    return fields(schema.columns(), false, NameMappingParser.fromJson(mapping).asMappedFields());
  }

  private static List<Field> fields(
      List<NestedField> fields, boolean hasIds, @Nullable MappedFields mapping) {
    List<Field> found = new ArrayList<>();
    for (NestedField field : fields) {
      MappedField mapped = mapping == null ? null : mapping.field(field.fieldId());
      BiPredicate<String, @Nullable Integer> isStoredAs =
          hasIds
              ? (name, id) -> Objects.equals(id, field.fieldId())
              : (name, id) -> mapped != null && mapped.names().contains(name);
      List<NestedField> parts =
          field.type().isNestedType() ? field.type().asNestedType().fields() : List.of();
      found.add(
          new Field(
              isStoredAs,
              () -> ifMissing(field),
              fields(parts, hasIds, mapped == null ? null : mapped.nestedMapping())));
    }
    return found;
  }

  private static @Nullable Object ifMissing(NestedField field) {
    NeedsSql.unless(
        field.isOptional() || field.initialDefault() != null,
        "a file of the input table lacks a required column");
    return SparkUtil.internalToSpark(field.type(), field.initialDefault());
  }

  @Override
  public Configuration hadoop() {
    return hadoop;
  }
}
