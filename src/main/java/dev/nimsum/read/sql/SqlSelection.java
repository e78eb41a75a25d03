package dev.nimsum.read.sql;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.expr;
import static org.apache.spark.sql.functions.lit;

import dev.nimsum.batch.ColumnTypes;
import dev.nimsum.batch.ValueKind;
import dev.nimsum.position.ColumnChoices;
import dev.nimsum.read.RowFilter;
import dev.nimsum.read.Selection;
import java.nio.charset.StandardCharsets;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.parquet.schema.Type;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** A {@link Selection} in the types of a table's columns, by which the table can skip files. */
public final class SqlSelection {
  private static final String CHAR_TYPE = "__CHAR_VARCHAR_TYPE_STRING";
  private static final Pattern CHAR = Pattern.compile("\\bchar\\((\\d+)\\)");

  /** Table formats do not all take -0.0 for 0.0, or NaN for NaN, so floats are left out. */
  private static final String PRUNED_TYPES =
      "string|byte|short|integer|long|decimal.*|date|timestamp.*|boolean";

  private SqlSelection() {}

  public static String quoted(String name) {
    return "`" + name.replace("`", "``") + "`";
  }

  /** In hexadecimal, no character of the text can be taken for SQL. */
  public static String literal(String text) {
    return "string(X'" + HexFormat.of().formatHex(text.getBytes(StandardCharsets.UTF_8)) + "')";
  }

  public static Optional<StructField> field(StructType table, String name) {
    return Stream.of(table.fields())
        .filter(field -> ColumnChoices.fold(field.name()).equals(ColumnChoices.fold(name)))
        .findFirst();
  }

  public static Type parquetType(StructField field) {
    return SqlValueWriter.schema(new StructField[] {field}).fields().get(0);
  }

  /** A value as the column gives it back: a {@code CHAR(10)} is filled up with spaces. */
  public static String padded(StructField field, String value) {
    if (value.isEmpty() || width(field) == 0) {
      return value;
    }
    String bare = StringUtils.stripEnd(value, " ");
    return bare + " ".repeat(Math.max(0, width(field) - bare.codePointCount(0, bare.length())));
  }

  /** The same for all values of a selection. */
  public static Selection padded(StructType table, Selection selection) {
    return selection.respelled(
        (column, value) -> field(table, column).map(field -> padded(field, value)).orElse(value));
  }

  /** The same for a value in SQL. */
  public static String padding(StructField field, String sql) {
    return width(field) == 0
        ? sql
        : "rpad(%s, greatest(%d, length(%s)))".formatted(sql, width(field), sql);
  }

  /** Of a CHAR column; 0 for any other. */
  public static int width(StructField field) {
    Matcher type = charsIn(field);
    return type.matches() ? Integer.parseInt(type.group(1)) : 0;
  }

  /** Whether it is a CHAR column, or has such a field or element. */
  public static boolean holdsChars(StructField field) {
    return charsIn(field).find();
  }

  private static Matcher charsIn(StructField field) {
    return CHAR.matcher(
        field.metadata().contains(CHAR_TYPE) ? field.metadata().getString(CHAR_TYPE) : "");
  }

  /** At least the selected rows, under conditions by which the table can skip files. */
  public static Dataset<Row> pruned(Dataset<Row> table, Selection selection) {
    Dataset<Row> rows = table;
    for (String column : selection.columns()) {
      StructField field = field(table.schema(), column).orElse(null);
      // Iceberg fails on a condition on the columns that a changelog adds.
      if (field != null
          && !column.startsWith("_")
          && field.dataType().typeName().matches(PRUNED_TYPES)) {
        Type type = parquetType(field);
        List<String> values =
            selection.valuesOf(column).stream()
                .map(value -> RowFilter.spell(type, value))
                .filter(Objects::nonNull)
                .toList();
        rows = rows.where(condition(field, values));
      }
    }
    return rows;
  }

  /** True of the selected rows. Conditions on what is no column of the table are left out. */
  public static Column condition(StructType table, Selection selection) {
    return selection.columns().stream()
        .flatMap(
            column ->
                field(table, column)
                    .map(field -> condition(field, selection.valuesOf(column)))
                    .stream())
        .reduce(Column::and)
        .orElse(lit(true));
  }

  /** True of the rows in which a column has one of the values. */
  public static Column condition(StructField field, Collection<String> values) {
    Column column = col(quoted(field.name()));
    List<Column> alternatives = new ArrayList<>();
    List<Column> listed = new ArrayList<>();
    for (String value : values) {
      if (value.endsWith(Selection.WHOLE_DAY)
          && ValueKind.of(parquetType(field)) == ValueKind.TIME) {
        LocalDate day = LocalDate.parse(value.replace(Selection.WHOLE_DAY, ""));
        alternatives.add(
            field.dataType().equals(DataTypes.DateType)
                ? column.equalTo(typed(field, day.toString()))
                : column
                    .geq(typed(field, day + "T00:00:00Z"))
                    .and(column.lt(typed(field, day.plusDays(1) + "T00:00:00Z"))));
      } else if (!value.isEmpty() || ColumnTypes.isText(parquetType(field))) {
        listed.add(typed(field, value));
      }
      if (value.isEmpty()) {
        alternatives.add(column.isNull());
      }
    }
    if (!listed.isEmpty()) {
      alternatives.add(
          listed.size() == 1 ? column.equalTo(listed.get(0)) : column.isin(listed.toArray()));
    }
    return alternatives.stream().reduce(Column::or).orElse(lit(false));
  }

  private static Column typed(StructField field, String value) {
    String text = Objects.requireNonNullElse(ValueKind.spell(parquetType(field), value), value);
    return expr("try_cast(%s AS %s)".formatted(literal(text), field.dataType().sql()));
  }
}
