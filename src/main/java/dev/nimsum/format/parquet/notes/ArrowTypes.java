package dev.nimsum.format.parquet.notes;

import dev.nimsum.batch.ColumnTypes;
import dev.nimsum.batch.ExtendedType;
import java.util.List;
import org.apache.arrow.vector.types.DateUnit;
import org.apache.arrow.vector.types.FloatingPointPrecision;
import org.apache.arrow.vector.types.TimeUnit;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DateLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DecimalLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.IntLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimeLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimestampLogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.Type;

/** The Arrow type that readers give a Parquet type when nothing is noted about it. */
final class ArrowTypes {
  static final String ELEMENT = "element";
  static final String ENTRIES = "entries";
  static final List<String> KEY_AND_VALUE = List.of("key", "value");

  private static final int DECIMAL128_DIGITS = 38;

  private ArrowTypes() {}

  static Field of(Type type, String name) {
    boolean nullable = type.isRepetition(Type.Repetition.OPTIONAL);
    Type element = ColumnTypes.element(type);
    if (element != null) {
      // In the oldest lists the repeated field is itself the element.
      Type item =
          element.isRepetition(Type.Repetition.REPEATED)
              ? ColumnTypes.rebuilt(element, ELEMENT, Type.Repetition.REQUIRED)
              : element;
      return field(name, nullable, ArrowType.List.INSTANCE, List.of(of(item, ELEMENT)));
    }
    if (type.isPrimitive()) {
      return field(name, nullable, primitive(type.asPrimitiveType()), List.of());
    }
    List<Type> parts = type.asGroupType().getFields();
    if (ColumnTypes.isMap(type) && parts.get(0).asGroupType().getFieldCount() == 2) {
      List<Type> pair = parts.get(0).asGroupType().getFields();
      List<Field> fields =
          List.of(of(pair.get(0), KEY_AND_VALUE.get(0)), of(pair.get(1), KEY_AND_VALUE.get(1)));
      Field entries = field(ENTRIES, false, ArrowType.Struct.INSTANCE, fields);
      return field(name, nullable, new ArrowType.Map(false), List.of(entries));
    }
    List<Field> fields = parts.stream().map(part -> of(part, part.getName())).toList();
    return field(name, nullable, ArrowType.Struct.INSTANCE, fields);
  }

  private static Field field(String name, boolean nullable, ArrowType type, List<Field> children) {
    return new Field(name, new FieldType(nullable, type, null), children);
  }

  static ExtendedType extendedType(ArrowType.Duration duration) {
    return switch (duration.getUnit()) {
      case SECOND -> ExtendedType.SECONDS;
      case MILLISECOND -> ExtendedType.MILLISECONDS;
      case MICROSECOND -> ExtendedType.MICROSECONDS;
      case NANOSECOND -> ExtendedType.NANOSECONDS;
    };
  }

  private static ArrowType primitive(PrimitiveType type) {
    return switch (ExtendedType.of(type)) {
      case PLAIN, OPAQUE -> annotated(type);
      case ALWAYS_NULL -> ArrowType.Null.INSTANCE;
      case FLOAT16 -> new ArrowType.FloatingPoint(FloatingPointPrecision.HALF);
      case SECONDS -> new ArrowType.Duration(TimeUnit.SECOND);
      case MILLISECONDS -> new ArrowType.Duration(TimeUnit.MILLISECOND);
      case MICROSECONDS -> new ArrowType.Duration(TimeUnit.MICROSECOND);
      case NANOSECONDS -> new ArrowType.Duration(TimeUnit.NANOSECOND);
    };
  }

  private static ArrowType annotated(PrimitiveType type) {
    LogicalTypeAnnotation logical = type.getLogicalTypeAnnotation();
    if (logical instanceof IntLogicalTypeAnnotation integer) {
      return new ArrowType.Int(integer.getBitWidth(), integer.isSigned());
    } else if (logical instanceof DecimalLogicalTypeAnnotation decimal) {
      int digits = decimal.getPrecision();
      return new ArrowType.Decimal(
          digits, decimal.getScale(), digits > DECIMAL128_DIGITS ? 256 : 128);
    } else if (logical instanceof DateLogicalTypeAnnotation) {
      return new ArrowType.Date(DateUnit.DAY);
    } else if (logical instanceof TimeLogicalTypeAnnotation time) {
      TimeUnit unit = unit(time.getUnit());
      return new ArrowType.Time(unit, unit == TimeUnit.MILLISECOND ? 32 : 64);
    } else if (logical instanceof TimestampLogicalTypeAnnotation moment) {
      return new ArrowType.Timestamp(
          unit(moment.getUnit()), moment.isAdjustedToUTC() ? "UTC" : null);
    } else if (logical != null && ColumnTypes.isText(type)) {
      return ArrowType.Utf8.INSTANCE;
    }
    return switch (type.getPrimitiveTypeName()) {
      case BOOLEAN -> ArrowType.Bool.INSTANCE;
      case INT32 -> new ArrowType.Int(32, true);
      case INT64 -> new ArrowType.Int(64, true);
      case FLOAT -> new ArrowType.FloatingPoint(FloatingPointPrecision.SINGLE);
      case DOUBLE -> new ArrowType.FloatingPoint(FloatingPointPrecision.DOUBLE);
      case INT96 -> new ArrowType.Timestamp(TimeUnit.NANOSECOND, null);
      case BINARY -> ArrowType.Binary.INSTANCE;
      case FIXED_LEN_BYTE_ARRAY -> new ArrowType.FixedSizeBinary(type.getTypeLength());
    };
  }

  private static TimeUnit unit(LogicalTypeAnnotation.TimeUnit unit) {
    return switch (unit) {
      case MILLIS -> TimeUnit.MILLISECOND;
      case MICROS -> TimeUnit.MICROSECOND;
      case NANOS -> TimeUnit.NANOSECOND;
    };
  }
}
