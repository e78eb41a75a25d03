package dev.nimsum.batch;

import java.util.function.Predicate;
import org.apache.parquet.schema.Type;

/**
 * A logical type for which parquet-java has no annotation, at least on some Spark. Its annotations
 * cannot be extended, so this rides in a type's field id, which never reaches a file. Types that
 * differ in it are then not equal.
 */
public enum ExtendedType {
  /** The type says it all. */
  PLAIN,
  ALWAYS_NULL,
  FLOAT16,
  /** This and the next three are lengths of time, by their unit. */
  SECONDS,
  MILLISECONDS,
  MICROSECONDS,
  NANOSECONDS,
  /** A logical type that passes through without being understood, such as GEOMETRY or VARIANT. */
  OPAQUE;

  /** An id has the constant in its lowest bits. The others tell opaque types apart. */
  private static final int BITS = 4;

  private static final ExtendedType[] ALL = values();

  public static ExtendedType of(Type type) {
    return type.getId() == null ? PLAIN : ofId(type.getId().intValue());
  }

  public static ExtendedType ofId(int id) {
    return ALL[id & ((1 << BITS) - 1)];
  }

  @SuppressWarnings("EnumOrdinal") // An id never outlives its job.
  public int id() {
    return ordinal();
  }

  public static int idOfOpaque(String definition) {
    return (definition.hashCode() << BITS | OPAQUE.id()) & Integer.MAX_VALUE;
  }

  public boolean isDuration() {
    return compareTo(SECONDS) >= 0 && compareTo(NANOSECONDS) <= 0;
  }

  /** Whether it is a logical type that Spark 3.5 cannot read. */
  public boolean isNewerType() {
    return this == FLOAT16 || this == OPAQUE;
  }

  /** Whether a type, or any field inside it, has such an extended type. */
  public static boolean isIn(Type type, Predicate<ExtendedType> wanted) {
    return wanted.test(of(type))
        || (!type.isPrimitive()
            && type.asGroupType().getFields().stream().anyMatch(field -> isIn(field, wanted)));
  }
}
