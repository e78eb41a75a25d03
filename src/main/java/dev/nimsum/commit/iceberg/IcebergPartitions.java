package dev.nimsum.commit.iceberg;

import dev.nimsum.commit.direct.PartitionValue;
import dev.nimsum.position.ColumnChoices;
import dev.nimsum.read.Selection;
import dev.nimsum.read.sql.SqlSelection;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.PartitionData;
import org.apache.iceberg.PartitionField;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.StructLike;
import org.apache.iceberg.expressions.Expression;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.spark.SparkSchemaUtil;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types.NestedField;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Between Iceberg's partitions and nimsum's, for those that are the values of a column. */
final class IcebergPartitions {
  private IcebergPartitions() {}

  /** The column whose values a field holds as they are; null if it holds any others. */
  static @Nullable NestedField column(PartitionSpec spec, PartitionField field) {
    return field.transform().isIdentity() ? spec.schema().asStruct().field(field.sourceId()) : null;
  }

  /** Where a partition holds each of these folded columns; null unless it holds them all. */
  static @Nullable List<Integer> places(PartitionSpec spec, List<String> columns) {
    List<@Nullable String> held = new ArrayList<>();
    for (PartitionField field : spec.fields()) {
      NestedField column = column(spec, field);
      held.add(
          column == null || !isKnown(column.type()) ? null : ColumnChoices.fold(column.name()));
    }
    return held.containsAll(columns) ? columns.stream().map(held::indexOf).toList() : null;
  }

  private static boolean isKnown(Type type) {
    return type.typeId() != Type.TypeID.UUID
        && PartitionValue.isKnown(SparkSchemaUtil.convert(type));
  }

  /** A file's values in these columns; null if it is not partitioned by them. */
  static @Nullable Map<String, String> cell(FileScanTask task, List<String> columns) {
    List<Integer> places = places(task.spec(), columns);
    if (places == null) {
      return null;
    }
    Map<String, String> cell = new HashMap<>();
    for (int i = 0; i < columns.size(); i++) {
      Object value = task.file().partition().get(places.get(i), Object.class);
      Type type = task.spec().partitionType().fields().get(places.get(i)).type();
      if (value instanceof Integer day && type.typeId() == Type.TypeID.DATE) {
        value = LocalDate.ofEpochDay(day);
      }
      cell.put(columns.get(i), value == null ? "" : value.toString());
    }
    return cell;
  }

  /** The partition that has these values by their columns, and else null. */
  static StructLike of(PartitionSpec spec, Map<String, Object> values) {
    PartitionData partition = new PartitionData(spec.partitionType());
    for (int i = 0; i < spec.fields().size(); i++) {
      NestedField column = column(spec, spec.fields().get(i));
      Object value = column == null ? null : values.get(column.name());
      partition.set(i, value == null ? null : internal(value));
    }
    return partition;
  }

  /** True of just the selected rows, if only partition columns select them. */
  static Expression filter(Schema schema, Selection rows) {
    StructType columns = SparkSchemaUtil.convert(schema);
    Expression all = Expressions.alwaysTrue();
    for (String name : rows.columns()) {
      StructField column = SqlSelection.field(columns, name).orElseThrow();
      Set<String> keys = rows.valuesOf(name);
      Expression any =
          keys.contains("") ? Expressions.isNull(column.name()) : Expressions.alwaysFalse();
      List<Object> values =
          PartitionValue.among(column, keys).stream().map(IcebergPartitions::internal).toList();
      if (!values.isEmpty()) {
        any = Expressions.or(any, Expressions.in(column.name(), values));
      }
      all = Expressions.and(all, any);
    }
    return all;
  }

  private static Object internal(Object value) {
    return value instanceof LocalDate day ? (Object) Math.toIntExact(day.toEpochDay()) : value;
  }
}
