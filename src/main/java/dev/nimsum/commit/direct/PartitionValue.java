package dev.nimsum.commit.direct;

import dev.nimsum.batch.ValueKind;
import dev.nimsum.read.Selection;
import dev.nimsum.read.sql.SqlSelection;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.jspecify.annotations.Nullable;

/** The values of partition columns. Each prints as nimsum and Delta spell it. */
public final class PartitionValue {
  /** Engines spell floats and times in several ways, so those are left to Spark. */
  private static final Map<DataType, Function<String, Object>> PARSERS =
      Map.of(
          DataTypes.StringType, text -> text,
          DataTypes.BooleanType, Boolean::valueOf,
          DataTypes.ByteType, Byte::valueOf,
          DataTypes.ShortType, Short::valueOf,
          DataTypes.IntegerType, Integer::valueOf,
          DataTypes.LongType, Long::valueOf,
          DataTypes.DateType, LocalDate::parse);

  private PartitionValue() {}

  public static boolean isKnown(DataType type) {
    return PARSERS.containsKey(type);
  }

  /** Null if the column cannot hold the value that is printed so. */
  static @Nullable Object parse(StructField column, String text) {
    try {
      return Objects.requireNonNull(PARSERS.get(column.dataType())).apply(text);
    } catch (NumberFormatException | DateTimeException e) {
      return null;
    }
  }

  /** Those values of a {@link Selection} that the column can hold, apart from null. */
  public static List<Object> among(StructField column, Collection<String> keys) {
    boolean isDate = column.dataType().equals(DataTypes.DateType);
    return keys.stream()
        .map(key -> isDate ? key.replace(Selection.WHOLE_DAY, "") : key)
        .map(key -> ValueKind.spell(SqlSelection.parquetType(column), key))
        .filter(Objects::nonNull)
        .map(text -> parse(column, text))
        .filter(Objects::nonNull)
        .toList();
  }
}
