package dev.nimsum.read.table;

import static org.apache.iceberg.expressions.Expressions.alwaysFalse;
import static org.apache.iceberg.expressions.Expressions.alwaysTrue;
import static org.apache.iceberg.expressions.Expressions.and;
import static org.apache.iceberg.expressions.Expressions.greaterThanOrEqual;
import static org.apache.iceberg.expressions.Expressions.in;
import static org.apache.iceberg.expressions.Expressions.isNull;
import static org.apache.iceberg.expressions.Expressions.lessThan;
import static org.apache.iceberg.expressions.Expressions.or;

import dev.nimsum.batch.ValueKind;
import dev.nimsum.position.ColumnChoices;
import dev.nimsum.read.RowFilter;
import dev.nimsum.read.Selection;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.expressions.Expression;
import org.apache.iceberg.types.Type.TypeID;
import org.apache.iceberg.types.Types.DecimalType;
import org.apache.iceberg.types.Types.NestedField;
import org.apache.iceberg.util.DateTimeUtil;
import org.apache.parquet.schema.Type;

/** A condition by which Iceberg skips files. It holds for at least the selected rows. */
final class IcebergFilter {
  /** Iceberg tells -0.0 from 0.0, and does not order UUIDs as their files' bounds are ordered. */
  private static final Set<TypeID> PRUNED =
      Set.of(
          TypeID.BOOLEAN,
          TypeID.INTEGER,
          TypeID.LONG,
          TypeID.DECIMAL,
          TypeID.DATE,
          TypeID.TIMESTAMP,
          TypeID.STRING);

  private IcebergFilter() {}

  /**
   * A condition names its columns, so it leaves out those that were renamed or replaced.
   *
   * @param read the schema in which the rows are read
   * @param bound the schemas in which Iceberg may look the names up
   */
  static Expression of(Selection selection, TableSchema columns, Schema read, List<Schema> bound) {
    Expression all = alwaysTrue();
    for (String column : selection.columns()) {
      int place = columns.schema().placeOf(column);
      NestedField field = place < 0 ? null : read.columns().get(place);
      if (field != null
          && PRUNED.contains(field.type().typeId())
          && bound.stream().allMatch(schema -> field.equals(schema.findField(field.name())))) {
        all =
            and(
                all,
                anyOf(field, columns.schema().fields().get(place), selection.valuesOf(column)));
      }
    }
    return all;
  }

  /**
   * The folded names of the columns on which Spark SQL must be given no condition. Iceberg's reader
   * would skip the row groups that lack a column with a default value, compare UUIDs in the wrong
   * order, and take a name in a past snapshot for the column that has it now.
   */
  static Set<String> misjudged(Table table, boolean isPast) {
    Set<String> names = new HashSet<>();
    for (Schema schema : table.schemas().values()) {
      for (NestedField field : schema.columns()) {
        if (field.initialDefault() != null
            || field.type().typeId() == TypeID.UUID
            || (isPast && !field.name().equals(table.schema().findColumnName(field.fieldId())))) {
          names.add(ColumnChoices.fold(field.name()));
          names.add(
              ColumnChoices.fold(
                  Objects.toString(table.schema().findColumnName(field.fieldId()), "")));
        }
      }
    }
    return names;
  }

  private static Expression anyOf(NestedField field, Type type, Set<String> values) {
    String name = field.name();
    TypeID kind = field.type().typeId();
    Expression any = alwaysFalse();
    List<Object> listed = new ArrayList<>();
    for (String value : values) {
      String text = RowFilter.spell(type, value);
      if (value.isEmpty()) {
        any = or(any, isNull(name));
      }
      if (text == null || (text.isEmpty() && kind != TypeID.STRING)) {
        continue;
      }
      if (kind == TypeID.TIMESTAMP && text.endsWith(Selection.WHOLE_DAY)) {
        long start = micros(value);
        long end = start + TimeUnit.DAYS.toMicros(1);
        any = or(any, and(greaterThanOrEqual(name, start), lessThan(name, end)));
      } else {
        listed.add(literal(field, text));
      }
    }
    return listed.isEmpty() ? any : or(any, in(name, listed));
  }

  private static Object literal(NestedField field, String text) {
    return switch (field.type().typeId()) {
      case BOOLEAN -> Boolean.valueOf(text);
      case INTEGER, LONG -> Long.valueOf(text);
      case DECIMAL -> new BigDecimal(text).setScale(((DecimalType) field.type()).scale());
      case DATE -> DateTimeUtil.daysFromDate(LocalDate.parse(text));
      case TIMESTAMP -> micros(text);
      default -> text;
    };
  }

  private static long micros(String time) {
    return DateTimeUtil.microsFromInstant(
        Instant.parse(Objects.requireNonNull(ValueKind.TIME.key(time))));
  }
}
