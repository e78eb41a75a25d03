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
    if (!sometimesAbsent && types.stream().allMatch(type -> sameLayout(type, first))) {
      return ColumnTypes.renamed(first, name);
    }
    List<Type> known = types.stream().filter(type -> !isAlwaysNull(type)).toList();
    if (known.isEmpty()) {
      return ColumnTypes.text(name);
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

  public static Type nullable(Type type) {
    return type.isRepetition(Repetition.REQUIRED)
        ? ColumnTypes.rebuilt(type, type.getName(), Repetition.OPTIONAL)
        : type;
  }

  /** Writers also differ in what they call a list's element, and in spelling out "signed". */
  private static Type nameless(Type type) {
    Type element = ColumnTypes.element(type);
    if (element != null
        && type.isRepetition(Repetition.OPTIONAL)
        && element.isRepetition(Repetition.OPTIONAL)) {
      return ColumnTypes.listOf(nameless(element));
    }
    return LogicalTypeAnnotation.intType(64, true).equals(type.getLogicalTypeAnnotation())
        ? ColumnTypes.rebuilt(ColumnTypes.int64(ANY_NAME), ANY_NAME, type.getRepetition())
        : ColumnTypes.renamed(type, ANY_NAME);
  }

  /** Arrow's null type, which parquet-java hands over as a bare int32 or as UNKNOWN. */
  private static boolean isAlwaysNull(Type type) {
    return String.valueOf(type.getLogicalTypeAnnotation()).equals("UNKNOWN");
  }

  private static Type widest(String name, List<Type> types) {
    Predicate<Type> unsigned64 =
        type -> LogicalTypeAnnotation.intType(64, false).equals(type.getLogicalTypeAnnotation());
    if (types.stream().allMatch(type -> ColumnTypes.isInteger(type) && !unsigned64.test(type))) {
      return ColumnTypes.int64(name);
    }
    Predicate<Type> fitsDouble =
        type ->
            is(type, PrimitiveTypeName.FLOAT)
                || is(type, PrimitiveTypeName.DOUBLE)
                || (is(type, PrimitiveTypeName.INT32) && ColumnTypes.isInteger(type));
    if (types.stream().allMatch(fitsDouble)) {
      return ColumnTypes.float64(name);
    }
    return types.stream().allMatch(type -> is(type, PrimitiveTypeName.BOOLEAN))
        ? ColumnTypes.bool(name)
        : ColumnTypes.text(name);
  }

  private static boolean is(Type type, PrimitiveTypeName physical) {
    return type.isPrimitive() && type.asPrimitiveType().getPrimitiveTypeName() == physical;
  }
}
