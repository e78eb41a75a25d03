package dev.nimsum.batch;

import java.util.Locale;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.IntLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.ListLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.MapKeyValueTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.MapLogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Type;
import org.apache.parquet.schema.Type.Repetition;
import org.apache.parquet.schema.Types;
import org.jspecify.annotations.Nullable;

/** Makes the nullable Parquet types that {@link Column#add} can fill, and takes others apart. */
public final class ColumnTypes {
  /** The definition level of an empty list in a {@link #listOf} type. */
  public static final int EMPTY_LIST = 1;

  /** The definition level of a null element in a {@link #listOf} type. */
  public static final int NULL_ELEMENT = 2;

  private ColumnTypes() {}

  public static Type text(String name) {
    return Types.optional(PrimitiveTypeName.BINARY)
        .as(LogicalTypeAnnotation.stringType())
        .named(name);
  }

  /** Text that is a JSON value of any shape. */
  public static Type json(String name) {
    return Types.optional(PrimitiveTypeName.BINARY)
        .as(LogicalTypeAnnotation.jsonType())
        .named(name);
  }

  public static Type int64(String name) {
    return Types.optional(PrimitiveTypeName.INT64).named(name);
  }

  public static Type float64(String name) {
    return Types.optional(PrimitiveTypeName.DOUBLE).named(name);
  }

  public static Type bool(String name) {
    return Types.optional(PrimitiveTypeName.BOOLEAN).named(name);
  }

  /** A list that takes the name of its element type: {@code listOf(int64("piles"))}. */
  public static Type listOf(Type element) {
    return Types.optionalGroup()
        .as(LogicalTypeAnnotation.listType())
        .addField(Types.repeatedGroup().addField(renamed(element, "element")).named("list"))
        .named(element.getName());
  }

  public static Type renamed(Type type, String name) {
    return rebuilt(type, name, type.getRepetition());
  }

  public static Type rebuilt(Type type, String name, Repetition repetition) {
    Type plain = withoutId(type, name, repetition);
    return type.getId() == null ? plain : plain.withId(type.getId().intValue());
  }

  private static Type withoutId(Type type, String name, Repetition repetition) {
    if (type.isPrimitive()) {
      PrimitiveType primitive = type.asPrimitiveType();
      return Types.primitive(primitive.getPrimitiveTypeName(), repetition)
          .length(primitive.getTypeLength())
          .as(type.getLogicalTypeAnnotation())
          .named(name);
    }
    return Types.buildGroup(repetition)
        .as(type.getLogicalTypeAnnotation())
        .addFields(type.asGroupType().getFields().toArray(new Type[0]))
        .named(name);
  }

  /** The element of a list in any of Parquet's layouts, or null if the type is no list. */
  public static @Nullable Type element(Type type) {
    if (type.isRepetition(Repetition.REPEATED)) {
      return type;
    }
    if (!isList(type)) {
      return null;
    }
    Type repeated = type.asGroupType().getType(0);
    return wrapsElement(type.asGroupType()) ? repeated.asGroupType().getType(0) : repeated;
  }

  /** Whether a cell is one value, and no list, struct or map. */
  public static boolean isScalar(Type type) {
    return type.isPrimitive() && !type.isRepetition(Repetition.REPEATED);
  }

  /** Whether each cell is one text. Older writers leave strings without an annotation. */
  public static boolean isText(Type type) {
    LogicalTypeAnnotation logical = type.getLogicalTypeAnnotation();
    return isScalar(type)
        && type.asPrimitiveType().getPrimitiveTypeName() == PrimitiveTypeName.BINARY
        && ExtendedType.of(type) != ExtendedType.OPAQUE
        && (logical == null
            || logical.equals(LogicalTypeAnnotation.stringType())
            || logical.equals(LogicalTypeAnnotation.enumType())
            || logical.equals(LogicalTypeAnnotation.jsonType()));
  }

  /** Whether each cell is a text, or a list of them. */
  public static boolean holdsText(Type type) {
    Type element = element(type);
    return isText(element == null ? type : rebuilt(element, "element", Repetition.OPTIONAL));
  }

  public static boolean isJson(Type type) {
    return isScalar(type)
        && LogicalTypeAnnotation.jsonType().equals(type.getLogicalTypeAnnotation());
  }

  /** Whether a type holds plain integers of any width. Large unsigned ones have negative slots. */
  public static boolean isInteger(Type type) {
    if (!type.isPrimitive() || ExtendedType.of(type) != ExtendedType.PLAIN) {
      return false;
    }
    PrimitiveTypeName physical = type.asPrimitiveType().getPrimitiveTypeName();
    LogicalTypeAnnotation logical = type.getLogicalTypeAnnotation();
    return (physical == PrimitiveTypeName.INT32 || physical == PrimitiveTypeName.INT64)
        && (logical == null || logical instanceof IntLogicalTypeAnnotation);
  }

  /** Whether a type is an integer, or a list of them. */
  public static boolean holdsIntegers(Type type) {
    Type element = element(type);
    return isInteger(element == null ? type : element);
  }

  /** A type in a few words, such as {@code a list of int32}. */
  public static String describe(Type type) {
    Type element = type.isRepetition(Repetition.REPEATED) ? null : element(type);
    LogicalTypeAnnotation logical = type.getLogicalTypeAnnotation();
    if (element != null) {
      return "a list of " + describe(element);
    } else if (ExtendedType.of(type) != ExtendedType.PLAIN) {
      return ExtendedType.of(type).name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }
    Object name =
        logical != null
            ? logical
            : type.isPrimitive() ? type.asPrimitiveType().getPrimitiveTypeName() : "a struct";
    return name.toString().toLowerCase(Locale.ROOT)
        + (type.isRepetition(Repetition.REQUIRED) ? " not null" : "");
  }

  public static boolean isList(Type type) {
    return type.getLogicalTypeAnnotation() instanceof ListLogicalTypeAnnotation
        && wrapsOneRepeatedField(type);
  }

  public static boolean isMap(Type type) {
    LogicalTypeAnnotation logical = type.getLogicalTypeAnnotation();
    return (logical instanceof MapLogicalTypeAnnotation
            || logical instanceof MapKeyValueTypeAnnotation)
        && wrapsOneRepeatedField(type)
        && !type.asGroupType().getType(0).isPrimitive();
  }

  private static boolean wrapsOneRepeatedField(Type type) {
    return !type.isPrimitive()
        && type.asGroupType().getFieldCount() == 1
        && type.asGroupType().getType(0).isRepetition(Repetition.REPEATED);
  }

  /** Parquet's backward-compatibility rules: in older lists the repeated field is the element. */
  public static boolean wrapsElement(GroupType list) {
    Type repeated = list.getType(0);
    return !repeated.isPrimitive()
        && repeated.asGroupType().getFieldCount() == 1
        && !repeated.getName().equals("array")
        && !repeated.getName().equals(list.getName() + "_tuple");
  }
}
