package dev.nimsum.read.table;

import dev.nimsum.format.parquet.notes.Calendar;
import dev.nimsum.format.parquet.read.ParquetFile;
import dev.nimsum.read.Selection;
import dev.nimsum.read.sql.SqlSelection;
import dev.nimsum.read.table.DeltaFiles.Added;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.expressions.Cast;
import org.apache.spark.sql.catalyst.expressions.EvalMode;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.connector.catalog.Table;
import org.apache.spark.sql.delta.DeltaColumnMapping;
import org.apache.spark.sql.delta.Snapshot;
import org.apache.spark.sql.delta.catalog.DeltaTableV2;
import org.apache.spark.sql.delta.files.TahoeFileIndex;
import org.apache.spark.sql.execution.datasources.FileIndex;
import org.apache.spark.sql.execution.datasources.HadoopFsRelation;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.UserDefinedType;
import org.jspecify.annotations.Nullable;
import scala.Option;

/** One version of a Delta table. */
final class DeltaSnapshot implements TableSnapshot {
  private static final int NEWEST_READER = 3;

  private static final Set<String> KNOWN_FEATURES =
      Set.of(
          "columnMapping",
          "deletionVectors",
          "timestampNtz",
          "typeWidening",
          "typeWidening-preview",
          "v2Checkpoint",
          "vacuumProtocolCheck");

  /** Less is read sooner than Delta's own jobs have looked at the files' statistics. */
  private static final long WORTH_SKIPPING_BYTES = 1 << 28;

  private final SparkSession session;
  private final String name;
  private final TableSchema columns;
  private final Snapshot snapshot;
  private final Configuration hadoop;
  private final String mapping;

  DeltaSnapshot(SparkSession session, String name, Table loaded, TableSchema columns) {
    DeltaTableV2 table = (DeltaTableV2) loaded;
    this.session = session;
    this.name = name;
    this.columns = columns;
    // Making the relation also has Delta check that it can read the table.
    NeedsSql.unless(
        !table.hasPartitionFilters() && table.toBaseRelation() instanceof HadoopFsRelation,
        "the input is no plain Iceberg or Delta table");
    snapshot = table.initialSnapshot();
    hadoop = table.deltaLog().newDeltaHadoopConf();
    mapping = snapshot.metadata().columnMappingMode().name();
    int reader = snapshot.protocol().minReaderVersion();
    NeedsSql.unless(reader <= NEWEST_READER, "the input table needs reader version %d", reader);
    for (String feature : ScalaCalls.<String>list(snapshot.protocol(), "readerFeatureNames")) {
      NeedsSql.unless(
          KNOWN_FEATURES.contains(feature), "the input table has the feature %s", feature);
    }
  }

  /** Of the rows that Spark SQL has just planned. */
  static @Nullable State stateOf(FileIndex index) {
    return index instanceof TahoeFileIndex files
        ? stateOf(files.metadata().id(), files.version())
        : null;
  }

  /** A table that is made anew counts from 0 again. */
  private static State stateOf(String table, long version) {
    return new State(String.valueOf(version), table + " " + version);
  }

  @Override
  public State state() {
    return stateOf(snapshot.metadata().id(), snapshot.version());
  }

  @Override
  public List<DataFile> files(Selection selection) throws IOException {
    List<Added> replayed = DeltaFiles.replay(snapshot, hadoop);
    List<Added> chosen = replayed == null ? null : inPartitions(replayed, selection);
    if (chosen == null || isWorthSkipping(chosen, selection)) {
      Dataset<Row> rows = session.read().option("versionAsOf", snapshot.version()).table(name);
      chosen = DeltaFiles.scannedBy(SqlSelection.pruned(rows, selection), state());
    }
    NeedsSql.unless(
        chosen.stream().allMatch(file -> file.deletions() == null),
        "the input table has deletion vectors");
    List<DataFile> files = new ArrayList<>();
    for (Added file : chosen) {
      Path path = file.in(snapshot.deltaLog().dataPath());
      files.add(
          new DataFile(path, file.size(), new FileOpener.ByPath(path), typed(file.partition())));
    }
    files.sort(Comparator.comparing(DataFile::path));
    return files;
  }

  private List<Added> inPartitions(List<Added> files, Selection selection) {
    Map<Map<String, @Nullable String>, Boolean> isSelected = new HashMap<>();
    return files.stream()
        .filter(
            file ->
                isSelected.computeIfAbsent(
                    file.partition(), texts -> columns.maySelect(selection, typed(texts))))
        .toList();
  }

  private boolean isWorthSkipping(List<Added> files, Selection selection) {
    StructType partitions = snapshot.metadata().partitionSchema();
    return selection.columns().stream()
            .anyMatch(each -> SqlSelection.field(partitions, each).isEmpty())
        && files.stream().mapToLong(Added::size).sum() > WORTH_SKIPPING_BYTES;
  }

  /** The log has a partition's values as text. */
  private Map<Integer, @Nullable Object> typed(Map<String, @Nullable String> texts) {
    Map<Integer, @Nullable Object> values = new HashMap<>();
    Option<String> zone = Option.apply(session.sessionState().conf().sessionLocalTimeZone());
    for (StructField field : snapshot.metadata().partitionSchema().fields()) {
      Literal text =
          Literal.create(
              texts.get(DeltaColumnMapping.getPhysicalName(field)), DataTypes.StringType);
      values.put(
          columns.fields().fieldIndex(field.name()),
          new Cast(text, field.dataType(), zone, EvalMode.LEGACY()).eval(null));
    }
    return values;
  }

  @Override
  public List<Field> fields(ParquetFile file) {
    NeedsSql.unless(
        !Calendar.hasDates(file.schema()) || isGregorian(file.calendar()),
        "a file of the input table has dates that Spark SQL converts");
    NeedsSql.unless(
        !mapping.equals("id") || file.fieldIds().stream().anyMatch(Objects::nonNull),
        "a file of the input table has no field ids");
    return parts(snapshot.schema());
  }

  /** The session's settings say how to read the files that Spark did not write. */
  private boolean isGregorian(Calendar calendar) {
    return !calendar.isJulian()
        && !session.sessionState().conf().isParquetINT96TimestampConversion()
        && (calendar.equals(Calendar.GREGORIAN)
            || Stream.of("datetime", "int96")
                .map(type -> session.conf().get("spark.sql.parquet." + type + "RebaseModeInRead"))
                .noneMatch("LEGACY"::equalsIgnoreCase));
  }

  private List<Field> parts(DataType type) {
    if (type instanceof StructType struct) {
      return Stream.of(struct.fields()).map(this::field).toList();
    } else if (type instanceof UserDefinedType<?> custom) {
      NeedsSql.unless(mapping.equals("none"), "the input table has a user-defined type");
      return parts(custom.sqlType());
    }
    List<DataType> unnamed =
        type instanceof ArrayType array
            ? List.of(array.elementType())
            : type instanceof MapType map ? List.of(map.keyType(), map.valueType()) : List.of();
    return unnamed.stream()
        .map(part -> new Field((any, id) -> true, () -> null, parts(part)))
        .toList();
  }

  private Field field(StructField field) {
    String stored =
        mapping.equals("none") ? field.name() : DeltaColumnMapping.getPhysicalName(field);
    boolean isCaseSensitive = session.sessionState().conf().caseSensitiveAnalysis();
    NeedsSql.unless(
        !field.metadata().contains("parquet.field.id"), "the input table has field ids of its own");
    BiPredicate<String, @Nullable Integer> isStoredAs =
        mapping.equals("id")
            ? (name, id) -> Objects.equals(id, DeltaColumnMapping.getColumnId(field))
            : (name, id) -> isCaseSensitive ? name.equals(stored) : name.equalsIgnoreCase(stored);
    Supplier<@Nullable Object> ifMissing =
        () -> {
          NeedsSql.unless(
              field.nullable() && !field.metadata().contains("EXISTS_DEFAULT"),
              "a file of the input table lacks a column that must have a value");
          return null;
        };
    return new Field(isStoredAs, ifMissing, parts(field.dataType()));
  }

  @Override
  public Configuration hadoop() {
    return hadoop;
  }
}
