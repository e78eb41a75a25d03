package dev.nimsum.commit.table;

import static dev.nimsum.commit.table.ExistingTable.quoted;
import static java.util.stream.Collectors.joining;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.expr;
import static org.apache.spark.sql.functions.not;

import dev.nimsum.batch.ColumnTypes;
import dev.nimsum.error.Rejection;
import dev.nimsum.position.ColumnChoices;
import dev.nimsum.read.sql.SqlValueWriter;
import dev.nimsum.write.LabelCells;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.parquet.schema.Type;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** Matches new rows with the columns of a table by name, and changes no value in doing so. */
final class TableColumns {
  private TableColumns() {}

  static void checkLabels(ExistingTable table, List<String> names) {
    List<String> own = Stream.of(table.rows().columns()).map(ColumnChoices::fold).toList();
    String unlike =
        LabelCells.difference(
            own.stream().filter(column -> match(column, names).isEmpty()).toList(),
            names.stream().filter(column -> match(column, own).isEmpty()).toList());
    if (unlike != null) {
      throw table.refusal(unlike);
    }
  }

  /** The table's type for a column of text, and any other column as it is. */
  static Type stagedAs(ExistingTable table, Type column) {
    StructType own = table.rows().schema();
    return match(column.getName(), List.of(own.fieldNames()))
        .filter(name -> ColumnTypes.isText(column))
        .map(name -> SqlValueWriter.schema(new StructField[] {own.apply(name)}).fields().get(0))
        .orElse(column);
  }

  /**
   * Returns the rows with the table's columns, in its order and types. Once they are known to fit,
   * the table gains the columns that only the rows have.
   */
  static Dataset<Row> fit(ExistingTable table, Dataset<Row> rows, Consumer<String> warn) {
    List<String> unused = new ArrayList<>(List.of(rows.columns()));
    List<String> lacking = new ArrayList<>();
    for (StructField column : table.rows().schema().fields()) {
      Optional<String> source = match(column.name(), unused);
      if (source.isPresent()) {
        checkValues(table, rows, rows.schema().apply(source.get()), column);
        unused.remove(source.get());
      } else if (column.nullable()) {
        lacking.add(column.name());
      } else {
        throw table.refusal(
            "its column %s is NOT NULL, and the new rows lack it. Add it to the input, or name a new table"
                .formatted(Rejection.quote(column.name())));
      }
    }
    if (!unused.isEmpty()) {
      table.alter(
          unused.stream()
              .map(name -> quoted(name) + " " + rows.schema().apply(name).dataType().sql())
              .collect(joining(", ", "ADD COLUMNS (", ")")));
      warn.accept("the table %s gains the columns %s".formatted(table.name(), list(unused)));
    }
    if (!lacking.isEmpty()) {
      warn.accept(
          "the new rows lack the columns %s of the table %s, and have null there"
              .formatted(list(lacking), table.name()));
    }
    List<String> names = List.of(rows.columns());
    return rows.select(
        Stream.of(table.rows().schema().fields())
            .map(
                column -> {
                  String value =
                      match(column.name(), names).map(ExistingTable::quoted).orElse("NULL");
                  return expr(tryCast(value, column.dataType())).as(column.name());
                })
            .toArray(Column[]::new));
  }

  private static Optional<String> match(String column, List<String> names) {
    return names.stream().filter(column::equalsIgnoreCase).findFirst();
  }

  /** A value fits another type if it comes back from it unchanged: '7' fits int, '007' does not. */
  private static void checkValues(
      ExistingTable table, Dataset<Row> rows, StructField from, StructField to) {
    String value = quoted(from.name());
    String column =
        "its column %s is %s".formatted(Rejection.quote(to.name()), to.dataType().catalogString());
    String fix = ". Change the column, or name a new table";
    if (!to.nullable() && !rows.where(col(value).isNull()).isEmpty()) {
      throw table.refusal(column + " NOT NULL, and a new row has null there" + fix);
    }
    if (from.dataType().catalogString().equals(to.dataType().catalogString())) {
      return;
    }
    // As text, because Spark cannot compare maps.
    Column before = col(value).cast("string");
    Column after = expr(tryCast(tryCast(value, to.dataType()), from.dataType())).cast("string");
    if (!fieldNames(from.dataType()).equals(fieldNames(to.dataType())) || !resolves(rows, after)) {
      throw table.refusal(column + ", not " + from.dataType().catalogString() + fix);
    }
    List<Row> changed = rows.where(not(before.eqNullSafe(after))).select(before).takeAsList(1);
    if (!changed.isEmpty()) {
      throw table.refusal(
          column + ", which cannot hold " + Rejection.quote(changed.get(0).getString(0)) + fix);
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

  private static String list(List<String> names) {
    return names.stream().map(Rejection::quote).collect(joining(", "));
  }
}
