package dev.nimsum.read.sql;

import dev.nimsum.batch.Column;
import dev.nimsum.batch.ColumnTypes;
import dev.nimsum.batch.Leaf;
import dev.nimsum.batch.Levels;
import dev.nimsum.batch.Schema;
import dev.nimsum.error.Refusal;
import dev.nimsum.error.Rejection;
import java.util.Arrays;
import java.util.List;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimeUnit;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Type;
import org.apache.parquet.schema.Types;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.SpecializedGetters;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.catalyst.util.MapData;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.UserDefinedType;
import org.jspecify.annotations.Nullable;

/**
 * Takes the values of one Spark SQL type apart into leaves.
 *
 * @param type the nullable Parquet type that the values become
 */
public record SqlValueWriter(Type type, int leafCount, Content content) {
  /** Writes a value that is not null to the leaves from {@code first} on. */
  @FunctionalInterface
  interface Content {
    void write(SpecializedGetters row, int ordinal, List<Leaf> leaves, int first, Levels levels);
  }

  @FunctionalInterface
  private interface Slot {
    long of(SpecializedGetters row, int ordinal, Leaf leaf);
  }

  /** The Parquet types that these fields become. */
  public static Schema schema(StructField[] fields) {
    return new Schema(ofAll(fields).stream().map(SqlValueWriter::type).toList());
  }

  static List<SqlValueWriter> ofAll(StructField[] fields) {
    return Arrays.stream(fields).map(field -> of(field.name(), field.dataType())).toList();
  }

  /** Adds one field of a row to a column of this type. */
  void write(InternalRow row, int ordinal, Column column) {
    write(row, ordinal, column.leaves(), 0, Levels.TOP);
  }

  private void write(
      SpecializedGetters row, int ordinal, List<Leaf> leaves, int first, Levels levels) {
    if (row.isNullAt(ordinal)) {
      writeAbsent(leaves.subList(first, first + leafCount), levels);
    } else {
      content.write(row, ordinal, leaves, first, levels.defined());
    }
  }

  private static void writeAbsent(List<Leaf> leaves, Levels levels) {
    leaves.forEach(leaf -> leaf.add(levels.repetition(), levels.definition(), 0));
  }

  private static SqlValueWriter of(String name, DataType type) {
    if (type instanceof ArrayType array) {
      return list(of(name, array.elementType()));
    } else if (type instanceof MapType map) {
      return map(name, of("key", map.keyType()), of("value", map.valueType()));
    } else if (type instanceof StructType struct && struct.fields().length > 0) {
      return struct(name, struct.fields());
    } else if (type instanceof DecimalType decimal) {
      return decimal(name, decimal.precision(), decimal.scale());
    } else if (type instanceof UserDefinedType<?> custom) {
      return of(name, custom.sqlType());
    }
    return scalar(name, type.typeName());
  }

  private static SqlValueWriter scalar(String name, String type) {
    return switch (type.replaceFirst("(\\(| collate | to ).*", "")) {
      case "boolean" ->
          leaf(name, PrimitiveTypeName.BOOLEAN, null, (r, i, leaf) -> r.getBoolean(i) ? 1 : 0);
      case "byte" -> int32(name, LogicalTypeAnnotation.intType(8, true), (r, i, l) -> r.getByte(i));
      case "short" ->
          int32(name, LogicalTypeAnnotation.intType(16, true), (r, i, l) -> r.getShort(i));
      case "integer", "interval year", "interval month" ->
          int32(name, null, (r, i, l) -> r.getInt(i));
      case "date" -> int32(name, LogicalTypeAnnotation.dateType(), (r, i, l) -> r.getInt(i));
      case "long", "interval day", "interval hour", "interval minute", "interval second" ->
          int64(name, null);
      case "timestamp" -> int64(name, LogicalTypeAnnotation.timestampType(true, TimeUnit.MICROS));
      case "timestamp_ntz" ->
          int64(name, LogicalTypeAnnotation.timestampType(false, TimeUnit.MICROS));
      case "float" ->
          leaf(
              name,
              PrimitiveTypeName.FLOAT,
              null,
              (r, i, leaf) -> Float.floatToRawIntBits(r.getFloat(i)));
      case "double" ->
          leaf(
              name,
              PrimitiveTypeName.DOUBLE,
              null,
              (r, i, leaf) -> Double.doubleToRawLongBits(r.getDouble(i)));
      case "string", "char", "varchar", "void" ->
          leaf(
              name,
              PrimitiveTypeName.BINARY,
              LogicalTypeAnnotation.stringType(),
              (r, i, leaf) -> store(r.getUTF8String(i).getBytes(), leaf));
      case "binary" ->
          leaf(name, PrimitiveTypeName.BINARY, null, (r, i, leaf) -> store(r.getBinary(i), leaf));
      default ->
          throw Refusal.BAD_INPUT.because(
              "column %s has the type %s, which nimsum cannot store. Cast it in a view",
              Rejection.quote(name), type);
    };
  }

  private static SqlValueWriter decimal(String name, int precision, int scale) {
    LogicalTypeAnnotation logical = LogicalTypeAnnotation.decimalType(scale, precision);
    if (precision <= 18) {
      return leaf(
          name,
          precision <= 9 ? PrimitiveTypeName.INT32 : PrimitiveTypeName.INT64,
          logical,
          (r, i, leaf) -> r.getDecimal(i, precision, scale).toUnscaledLong());
    }
    return leaf(
        name,
        PrimitiveTypeName.BINARY,
        logical,
        (r, i, leaf) ->
            store(
                r.getDecimal(i, precision, scale).toJavaBigDecimal().unscaledValue().toByteArray(),
                leaf));
  }

  private static long store(byte[] bytes, Leaf leaf) {
    return leaf.store(bytes, 0, bytes.length);
  }

  private static SqlValueWriter int32(
      String name, @Nullable LogicalTypeAnnotation logical, Slot slot) {
    return leaf(name, PrimitiveTypeName.INT32, logical, slot);
  }

  private static SqlValueWriter int64(String name, @Nullable LogicalTypeAnnotation logical) {
    return leaf(name, PrimitiveTypeName.INT64, logical, (r, i, leaf) -> r.getLong(i));
  }

  private static SqlValueWriter leaf(
      String name, PrimitiveTypeName physical, @Nullable LogicalTypeAnnotation logical, Slot slot) {
    return new SqlValueWriter(
        Types.optional(physical).as(logical).named(name),
        1,
        (row, ordinal, leaves, first, levels) -> {
          Leaf leaf = leaves.get(first);
          leaf.add(levels.repetition(), levels.definition(), slot.of(row, ordinal, leaf));
        });
  }

  private static SqlValueWriter list(SqlValueWriter element) {
    return new SqlValueWriter(
        ColumnTypes.listOf(element.type),
        element.leafCount,
        (row, ordinal, leaves, first, levels) -> {
          ArrayData items = row.getArray(ordinal);
          if (items.numElements() == 0) {
            writeAbsent(leaves.subList(first, first + element.leafCount), levels);
          }
          for (int i = 0; i < items.numElements(); i++) {
            element.write(items, i, leaves, first, levels.item(i));
          }
        });
  }

  private static SqlValueWriter map(String name, SqlValueWriter key, SqlValueWriter value) {
    Type pair =
        Types.repeatedGroup()
            .addFields(ColumnTypes.rebuilt(key.type, "key", Type.Repetition.REQUIRED), value.type)
            .named("key_value");
    int leafCount = key.leafCount + value.leafCount;
    return new SqlValueWriter(
        Types.optionalGroup().as(LogicalTypeAnnotation.mapType()).addField(pair).named(name),
        leafCount,
        (row, ordinal, leaves, first, levels) -> {
          MapData pairs = row.getMap(ordinal);
          if (pairs.numElements() == 0) {
            writeAbsent(leaves.subList(first, first + leafCount), levels);
          }
          for (int i = 0; i < pairs.numElements(); i++) {
            key.content.write(pairs.keyArray(), i, leaves, first, levels.item(i));
            value.write(pairs.valueArray(), i, leaves, first + key.leafCount, levels.item(i));
          }
        });
  }

  private static SqlValueWriter struct(String name, StructField[] fields) {
    List<SqlValueWriter> parts = ofAll(fields);
    return new SqlValueWriter(
        Types.optionalGroup()
            .addFields(parts.stream().map(SqlValueWriter::type).toArray(Type[]::new))
            .named(name),
        parts.stream().mapToInt(SqlValueWriter::leafCount).sum(),
        (row, ordinal, leaves, first, levels) -> {
          SpecializedGetters struct = row.getStruct(ordinal, parts.size());
          int next = first;
          for (int i = 0; i < parts.size(); i++) {
            parts.get(i).write(struct, i, leaves, next, levels);
            next += parts.get(i).leafCount;
          }
        });
  }
}
