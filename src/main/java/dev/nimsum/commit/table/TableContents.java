package dev.nimsum.commit.table;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.date_format;
import static org.apache.spark.sql.functions.expr;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.when;

import dev.nimsum.batch.Schema;
import dev.nimsum.batch.ValueKind;
import dev.nimsum.commit.stored.Contents;
import dev.nimsum.position.ColumnChoices;
import dev.nimsum.read.Selection;
import dev.nimsum.read.sql.SqlSelection;
import dev.nimsum.read.sql.SqlValueWriter;
import dev.nimsum.write.Partitions;
import java.io.IOException;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimestampLogicalTypeAnnotation;
import org.apache.parquet.schema.Type;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a table, and those that are staged for it. Spark SQL is asked where their partitions
 * do not tell.
 */
final class TableContents implements Contents {
  interface Staged {
    /** In the table's types. */
    Dataset<Row> rows() throws IOException;
  }

  private final String name;
  private final @Nullable ExistingTable table;
  private final @Nullable TableCommits commits;
  private final List<String> partitions;
  private final StructType columns;
  private final Schema types;
  private final Staged staged;
  private final TableRows.Run run;

  /**
   * Without a {@code table}, the {@code partitions} and {@code fresh} columns are those it will
   * get.
   */
  TableContents(
      String name,
      @Nullable ExistingTable table,
      @Nullable TableCommits commits,
      List<String> partitions,
      Schema fresh,
      Staged staged,
      TableRows.Run run) {
    this.name = name;
    this.table = table;
    this.commits = commits;
    this.partitions = table == null ? ColumnChoices.foldAll(partitions) : table.foldedPartitions();
    this.staged = staged;
    this.run = run;
    columns = table == null ? new StructType() : table.columns();
    types = table == null ? fresh : SqlValueWriter.schema(columns.fields());
  }

  @Override
  public String name() {
    return "the table " + name;
  }

  @Override
  public List<String> partitions() {
    return partitions;
  }

  @Override
  public @Nullable Type typeOf(String column) {
    return types.placeOf(column) < 0 ? null : types.fields().get(types.placeOf(column));
  }

  @Override
  public String key(String column, @Nullable String text) {
    String key = Contents.super.key(column, text);
    return SqlSelection.field(columns, column)
        .map(field -> SqlSelection.padded(field, key))
        .orElse(key);
  }

  @Override
  public void checkCuttable(String column, List<Type> inputTypes) {
    Type type = typeOf(column);
    if (table == null) {
      return;
    } else if (type == null) {
      throw cannotCut(column, "the earlier rows do not have it");
    }
    for (Type given : inputTypes) {
      if (ValueKind.of(given) == ValueKind.TIME
          && ValueKind.of(type) == ValueKind.TIME
          && isInstant(given) != isInstant(type)
          && !isSessionInUtc()) {
        throw cannotCut(
            column,
            "only one of the two has a time zone, and Spark's is not UTC (spark.sql.session.timeZone)");
      }
    }
  }

  private static boolean isInstant(Type type) {
    return type.getLogicalTypeAnnotation() instanceof TimestampLogicalTypeAnnotation time
        ? time.isAdjustedToUTC()
        : ValueKind.isTimestamp(type);
  }

  private static boolean isSessionInUtc() {
    String zone = SparkSession.active().conf().get("spark.sql.session.timeZone");
    return ZoneId.of(zone, ZoneId.SHORT_IDS).normalized().equals(ZoneOffset.UTC);
  }

  @Override
  public void checkPartitionsReplaceable() throws IOException {
    if (commits != null) {
      commits.checkPartitionsReplaceable();
    }
  }

  @Override
  public Set<Map<String, String>> oldCells(List<String> names, Selection rows) throws IOException {
    return countOld(names, rows).keySet();
  }

  @Override
  public long oldRows(Selection rows) throws IOException {
    return countOld(rows.columns(), rows).entrySet().stream()
        .filter(cell -> rows.covers(cell.getKey()))
        .mapToLong(Map.Entry::getValue)
        .sum();
  }

  @Override
  public Map<Map<String, String>, Long> newRows(List<String> names, Selection rows)
      throws IOException {
    Map<Map<String, String>, Long> written = run.partitions();
    Map<Map<String, String>, Long> cells =
        written == null ? count(staged.rows(), names, rows) : regroup(written, names, rows);
    if (table == null) {
      Partitions.checkCount(cells.size(), names);
    }
    return cells;
  }

  private Map<Map<String, String>, Long> countOld(List<String> names, Selection rows)
      throws IOException {
    if (table == null) {
      return Map.of();
    }
    List<String> needed =
        Stream.concat(names.stream(), rows.columns().stream()).distinct().toList();
    boolean isPadded = needed.stream().anyMatch(column -> !key(column, "x").equals("x"));
    Optional<Map<Map<String, String>, Long>> logged =
        isPadded ? Optional.empty() : table.ask(library -> library.count(needed, rows));
    return logged.isPresent()
        ? regroup(logged.get(), names, rows)
        : count(table.rows(), names, rows);
  }

  /** The rows of the selected partitions, by their values in just these columns. */
  private Map<Map<String, String>, Long> regroup(
      Map<Map<String, String>, Long> partitions, List<String> names, Selection rows) {
    Map<Map<String, String>, Long> cells = new HashMap<>();
    partitions.forEach(
        (partition, size) -> {
          Map<String, String> cell = keys(partition);
          if (rows.covers(cell)) {
            cell.keySet().retainAll(names);
            cells.merge(cell, size, Long::sum);
          }
        });
    return cells;
  }

  private Map<Map<String, String>, Long> count(
      Dataset<Row> all, List<String> names, Selection rows) {
    Column[] values =
        names.stream().map(column -> value(all.schema(), column, rows)).toArray(Column[]::new);
    Dataset<Row> groups =
        all.where(SqlSelection.condition(all.schema(), rows)).groupBy(values).count();
    Map<Map<String, String>, Long> cells = new HashMap<>();
    for (Row group : (table == null ? groups.limit(Partitions.MOST + 1) : groups).collectAsList()) {
      Map<String, String> cell = new HashMap<>();
      for (int i = 0; i < values.length; i++) {
        cell.put(names.get(i), key(names.get(i), group.getString(i)));
      }
      if (group.getLong(values.length) > 0) {
        cells.merge(cell, group.getLong(values.length), Long::sum);
      }
    }
    return cells;
  }

  /** A column's value as text that has the same key as nimsum's own, or a transform's value. */
  private Column value(StructType schema, String column, Selection rows) {
    StructField field = SqlSelection.field(schema, column).orElse(null);
    if (field == null) {
      String catalog = Objects.requireNonNull(table).catalog();
      return expr(catalog + ".system." + column).cast("string");
    }
    Column own = col(SqlSelection.quoted(field.name()));
    Column text =
        field.dataType().equals(DataTypes.TimestampType)
            ? date_format(own, "yyyy-MM-dd'T'HH:mm:ss.SSSSSSXXX")
            : own.cast("string");
    // Or each of a day's rows could be a group of its own.
    List<String> days =
        partitions.contains(column) || !ValueKind.isTimestamp(SqlSelection.parquetType(field))
            ? List.of()
            : rows.valuesOf(column).stream()
                .filter(day -> day.endsWith(Selection.WHOLE_DAY))
                .toList();
    Column byDay = when(lit(false), "");
    for (String day : days) {
      byDay = byDay.when(SqlSelection.condition(field, List.of(day)), day);
    }
    return byDay.otherwise(text);
  }
}
