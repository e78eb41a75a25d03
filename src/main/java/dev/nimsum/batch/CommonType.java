package dev.nimsum.batch;

import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Type;
import org.apache.parquet.schema.Type.Repetition;

/** One type that holds, without loss, a column that different files store differently. */
public final class CommonType {
  private static final String ANY_NAME = "column";

  private CommonType() {}

  /** Text is the last resort. With {@code sometimesAbsent} the result is nullable. */
  public static Type of(String name, List<Type> types, boolean sometimesAbsent) {
    Type first = types.get(0);
    List<Type> known = types.stream().filter(type -> !isAlwaysNull(type)).toList();
    if (known.isEmpty()) {
      return ColumnTypes.isText(first)
          ? ColumnTypes.text(name)
          : ColumnTypes.renamed(nullable(first), name);
    }
    if (!sometimesAbsent && types.stream().allMatch(type -> sameLayout(type, first))) {
      return ColumnTypes.renamed(first, name);
    }
    List<Type> filled = known.stream().filter(type -> !isListOfNulls(type)).toList();
    if (!filled.isEmpty() && filled.size() < known.size()) {
      Type others = of(name, filled, true);
      if (isStandardList(others)) {
        return others;
      }
    }
    Type nullable = nullable(known.get(0));
    if (!nullable.isRepetition(Repetition.REPEATED)
        && known.stream().allMatch(type -> sameLayout(nullable(type), nullable))) {
      return ColumnTypes.renamed(nullable, name);
    }
    List<Type> elements =
        known.stream().map(ColumnTypes::element).filter(Objects::nonNull).toList();
    return elements.size() == known.size()
        ? ColumnTypes.listOf(widest(name, elements))
        : elements.isEmpty() ? widest(name, known) : ColumnTypes.text(name);
  }

  /** Whether the leaves of one type can stand for those of the other as they are. */
  public static boolean sameLayout(Type one, Type other) {
    return nameless(one).equals(nameless(other));
  }

  /** Whether two types differ at most in that one of them may be null. */
  public static boolean sameValues(Type one, Type other) {
    return sameLayout(nullable(one), nullable(other));
  }

  public static Type nullable(Type type) {
    return type.isRepetition(Repetition.REQUIRED)
        ? ColumnTypes.rebuilt(type, type.getName(), Repetition.OPTIONAL)
        : type;
  }

  /** Writers also differ in what they call a list's element, and in spelling out "signed". */
  private static Type nameless(Type type) {
    if (isStandardList(type)) {
      return ColumnTypes.listOf(nameless(Objects.requireNonNull(ColumnTypes.element(type))));
    }
    return LogicalTypeAnnotation.intType(64, true).equals(type.getLogicalTypeAnnotation())
            && ColumnTypes.isInteger(type)
        ? ColumnTypes.rebuilt(ColumnTypes.int64(ANY_NAME), ANY_NAME, type.getRepetition())
        : ColumnTypes.renamed(type, ANY_NAME);
  }

  /** Whether a type has the levels of {@link ColumnTypes#listOf}. */
  private static boolean isStandardList(Type type) {
    Type element = ColumnTypes.element(type);
    return element != null
        && type.isRepetition(Repetition.OPTIONAL)
        && element.isRepetition(Repetition.OPTIONAL);
  }

  private static boolean isAlwaysNull(Type type) {
    return ExtendedType.of(type) == ExtendedType.ALWAYS_NULL
        && !type.isRepetition(Repetition.REPEATED);
  }

  /** Arrow gives this type to a column whose lists are all empty. */
  private static boolean isListOfNulls(Type type) {
    Type element = ColumnTypes.element(type);
    return element != null && ExtendedType.of(element) == ExtendedType.ALWAYS_NULL;
  }

  /** Whether a column has no value in it but, at most, lists of nulls. */
  public static boolean hasNoValues(Type type) {
    return isAlwaysNull(type) || isListOfNulls(type);
  }

  private static Type widest(String name, List<Type> all) {
    List<Type> types =
        all.stream().filter(t -> ExtendedType.of(t) != ExtendedType.ALWAYS_NULL).toList();
    Predicate<Type> unsigned64 =
        type -> LogicalTypeAnnotation.intType(64, false).equals(type.getLogicalTypeAnnotation());
    if (types.stream().allMatch(type -> ColumnTypes.isInteger(type) && !unsigned64.test(type))) {
      return ColumnTypes.int64(name);
    }
    Predicate<Type> fitsDouble =
        type ->
            ExtendedType.of(type) == ExtendedType.FLOAT16
                || is(type, PrimitiveTypeName.FLOAT)
                || is(type, PrimitiveTypeName.DOUBLE)
                || (is(type, PrimitiveTypeName.INT32) && ColumnTypes.isInteger(type));
    if (types.stream().allMatch(fitsDouble)) {
      return ColumnTypes.float64(name);
    }
    return types.stream().allMatch(type -> is(type, PrimitiveTypeName.BOOLEAN))
        ? ColumnTypes.bool(name)
        : ColumnTypes.text(name);
  }

  /** Whether a type is stored as this, and has no extended type. */
  public static boolean is(Type type, PrimitiveTypeName physical) {
    return type.isPrimitive()
        && ExtendedType.of(type) == ExtendedType.PLAIN
        && type.asPrimitiveType().getPrimitiveTypeName() == physical;
  }
}
