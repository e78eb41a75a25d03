package dev.nimsum.commit.direct;

import dev.nimsum.batch.ColumnTypes;
import dev.nimsum.batch.CommonType;
import dev.nimsum.batch.ValueKind;
import dev.nimsum.commit.stored.NewRows;
import dev.nimsum.format.parquet.notes.SparkNotes;
import dev.nimsum.read.sql.SqlSelection;
import dev.nimsum.read.table.NeedsSql;
import dev.nimsum.write.schema.Releveling;
import java.io.IOException;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DecimalLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimeUnit;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Type;
import org.apache.parquet.schema.Type.Repetition;
import org.apache.parquet.schema.Types;
import org.apache.spark.sql.execution.datasources.parquet.ParquetToSparkSchemaConverter;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.Metadata;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** Between the types of a table's columns, those of its data files, and those of new rows. */
public final class FileColumns {
  private static final Set<DataType> SCALARS =
      Set.of(
          DataTypes.BooleanType,
          DataTypes.ByteType,
          DataTypes.ShortType,
          DataTypes.IntegerType,
          DataTypes.LongType,
          DataTypes.FloatType,
          DataTypes.DoubleType,
          DataTypes.StringType,
          DataTypes.BinaryType,
          DataTypes.DateType,
          DataTypes.TimestampType,
          DataTypes.TimestampNTZType);

  private FileColumns() {}

  /** The columns of a table that is made for these rows: those that Spark would find in a file. */
  public static StructType of(NewRows rows, SQLConf settings) throws IOException {
    String noted =
        rows.input().notes().forOutput(rows.schema(), rows.unchanged()).keys().get(SparkNotes.KEY);
    StructType found =
        noted == null
            ? new ParquetToSparkSchemaConverter(settings).convert(rows.schema().toParquet())
            : (StructType) DataType.fromJson(noted);
    return (StructType) bare(found);
  }

  /** Nullable, and with no notes but comments. */
  private static DataType bare(DataType type) {
    if (type instanceof ArrayType array) {
      return new ArrayType(bare(array.elementType()), true);
    } else if (type instanceof MapType map) {
      return new MapType(bare(map.keyType()), bare(map.valueType()), true);
    } else if (type instanceof StructType struct) {
      return new StructType(
          Stream.of(struct.fields()).map(FileColumns::bare).toArray(StructField[]::new));
    }
    return type;
  }

  private static StructField bare(StructField field) {
    StructField plain =
        new StructField(field.name(), bare(field.dataType()), true, Metadata.empty());
    return field.getComment().isEmpty() ? plain : plain.withComment(field.getComment().get());
  }

  /** How both Iceberg and Delta store a column. */
  static Type stored(StructField column) {
    return stored(column.name(), column.dataType(), column.nullable());
  }

  private static Type stored(String name, DataType type, boolean isNullable) {
    Repetition repetition = isNullable ? Repetition.OPTIONAL : Repetition.REQUIRED;
    if (type instanceof ArrayType array) {
      Type list = ColumnTypes.listOf(stored(name, array.elementType(), array.containsNull()));
      return ColumnTypes.rebuilt(list, name, repetition);
    } else if (type instanceof MapType map) {
      return Types.map(repetition)
          .key(stored("key", map.keyType(), false))
          .value(stored("value", map.valueType(), map.valueContainsNull()))
          .named(name);
    } else if (type instanceof StructType struct && struct.fields().length > 0) {
      return Types.buildGroup(repetition)
          .addFields(Stream.of(struct.fields()).map(FileColumns::stored).toArray(Type[]::new))
          .named(name);
    } else if (type instanceof DecimalType decimal
        && decimal.precision() > Decimal.MAX_LONG_DIGITS()) {
      return Types.primitive(PrimitiveTypeName.FIXED_LEN_BYTE_ARRAY, repetition)
          .length(Decimal.minBytesForPrecision()[decimal.precision()])
          .as(LogicalTypeAnnotation.decimalType(decimal.scale(), decimal.precision()))
          .named(name);
    }
    NeedsSql.when(
        !SCALARS.contains(type) && !(type instanceof DecimalType),
        "the output table has the type %s",
        type.catalogString());
    return ColumnTypes.rebuilt(
        SqlSelection.parquetType(new StructField(name, type, true, Metadata.empty())),
        name,
        repetition);
  }

  /**
   * Whether nimsum gives each value the stored type just as Spark SQL would.
   *
   * @param adds whether the rows join earlier ones, so that nimsum parses their text in any case
   */
  static boolean converts(Type given, Type stored, boolean adds) {
    if (Releveling.of(given, stored) != null || (adds && ColumnTypes.isText(given))) {
      return true;
    } else if (CommonType.hasNoValues(given)) {
      return ColumnTypes.isScalar(given) || ColumnTypes.element(stored) != null;
    } else if (!ColumnTypes.isScalar(given) || !ColumnTypes.isScalar(stored)) {
      return false;
    }
    LogicalTypeAnnotation from = given.getLogicalTypeAnnotation();
    LogicalTypeAnnotation to = stored.getLogicalTypeAnnotation();
    if (from instanceof DecimalLogicalTypeAnnotation) {
      return from.equals(to);
    } else if (CommonType.is(given, PrimitiveTypeName.INT96)
        || LogicalTypeAnnotation.timestampType(true, TimeUnit.MILLIS).equals(from)) {
      return LogicalTypeAnnotation.timestampType(true, TimeUnit.MICROS).equals(to);
    } else if (LogicalTypeAnnotation.timestampType(false, TimeUnit.MILLIS).equals(from)) {
      return LogicalTypeAnnotation.timestampType(false, TimeUnit.MICROS).equals(to);
    }
    return (isString(given) && hasOneSpelling(stored))
        || (hasOneSpelling(given) && isString(stored))
        || (ColumnTypes.isInteger(given) && ColumnTypes.isInteger(stored));
  }

  private static boolean isString(Type type) {
    return LogicalTypeAnnotation.stringType().equals(type.getLogicalTypeAnnotation());
  }

  private static boolean hasOneSpelling(Type type) {
    return ColumnTypes.isInteger(type)
        || ValueKind.of(type) == ValueKind.FLAG
        || LogicalTypeAnnotation.dateType().equals(type.getLogicalTypeAnnotation());
  }
}
