package dev.nimsum.commit.table;

import static dev.nimsum.read.sql.SqlSelection.quoted;
import static java.util.stream.Collectors.joining;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.expr;
import static org.apache.spark.sql.functions.not;

import dev.nimsum.commit.stored.SchemaFit;
import dev.nimsum.error.Rejection;
import dev.nimsum.read.sql.SqlSelection;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** Gives staged rows the types of a table's columns, and changes no value in doing so. */
final class TableColumns {
  private TableColumns() {}

  /** Returns the rows with the table's columns, in its order and types, and then their others. */
  static Dataset<Row> fit(
      ExistingTable table, TableCommits commits, SchemaFit fit, Dataset<Row> rows) {
    List<Column> columns = new ArrayList<>();
    Map<String, Column> generated = new LinkedHashMap<>();
    for (StructField column : table.rows().schema().fields()) {
      StructField source = SqlSelection.field(rows.schema(), column.name()).orElse(null);
      if (source != null) {
        checkValues(table, rows, source, column);
      } else if (!column.nullable() && !commits.fillsColumns()) {
        throw table.refusal(
            "its column %s is NOT NULL, and the new rows lack it. Add it to the input, or name a new table",
            Rejection.quote(column.name()));
      } else if (table.partitions().contains(column.name())) {
        Optional.ofNullable(commits.generated(column.name()))
            .ifPresent(sql -> generated.put(column.name(), expr(sql)));
      }
      String value = tryCast(source == null ? "NULL" : quoted(source.name()), column.dataType());
      columns.add(expr(SqlSelection.padding(column, value)).as(column.name()));
    }
    fit.gained().forEach(name -> columns.add(col(quoted(name))));
    return rows.select(columns.toArray(Column[]::new)).withColumns(generated);
  }

  /** Gives the table the columns that only the fitted rows have, and returns those in its order. */
  static Dataset<Row> widen(ExistingTable table, SchemaFit fit, Dataset<Row> rows) {
    if (!fit.gained().isEmpty()) {
      table.alter(
          fit.gained().stream()
              .map(name -> quoted(name) + " " + rows.schema().apply(name).dataType().sql())
              .collect(joining(", ", "ADD COLUMNS (", ")")));
    }
    return rows.select(
        Stream.of(table.rows().columns()).map(name -> col(quoted(name))).toArray(Column[]::new));
  }

  /** A value fits another type if it comes back from it unchanged: '7' fits int, '007' does not. */
  private static void checkValues(
      ExistingTable table, Dataset<Row> rows, StructField from, StructField to) {
    String value = quoted(from.name());
    String column =
        "its column %s is %s".formatted(Rejection.quote(to.name()), to.dataType().catalogString());
    String fix = ". Change the column, or name a new table";
    if (!to.nullable() && !rows.where(col(value).isNull()).isEmpty()) {
      throw table.refusal("%s NOT NULL, and a new row has null there%s", column, fix);
    }
    if (from.dataType().catalogString().equals(to.dataType().catalogString())) {
      return;
    }
    // As text, because Spark cannot compare maps.
    Column before = col(value).cast("string");
    Column after = expr(tryCast(tryCast(value, to.dataType()), from.dataType())).cast("string");
    if (!fieldNames(from.dataType()).equals(fieldNames(to.dataType())) || !resolves(rows, after)) {
      throw table.refusal("%s, not %s%s", column, from.dataType().catalogString(), fix);
    }
    List<Row> changed = rows.where(not(before.eqNullSafe(after))).select(before).takeAsList(1);
    if (!changed.isEmpty()) {
      throw table.refusal(
          "%s, which cannot hold %s%s", column, Rejection.quote(changed.get(0).getString(0)), fix);
    }
  }

  /** A cast pairs the fields of structs by their place, whatever they are called. */
  private static String fieldNames(DataType type) {
    if (type instanceof StructType struct) {
      return Stream.of(struct.fields())
          .map(
              field -> quoted(field.name().toLowerCase(Locale.ROOT)) + fieldNames(field.dataType()))
          .collect(joining(",", "<", ">"));
    }
    if (type instanceof MapType map) {
      return fieldNames(map.keyType()) + fieldNames(map.valueType());
    }
    return type instanceof ArrayType array ? fieldNames(array.elementType()) : "";
  }

  private static boolean resolves(Dataset<Row> rows, Column cast) {
    try {
      rows.select(cast);
      return true;
    } catch (Exception e) {
      if (e instanceof AnalysisException) {
        return false;
      }
      throw e;
    }
  }

  private static String tryCast(String value, DataType type) {
    return "try_cast(" + value + " AS " + type.sql() + ")";
  }
}
