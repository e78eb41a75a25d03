package dev.nimsum.write.schema;

import dev.nimsum.batch.Column;
import dev.nimsum.batch.ColumnTypes;
import dev.nimsum.batch.ExtendedType;
import dev.nimsum.batch.Leaf;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.LogicalTypeAnnotation.IntLogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Type;
import org.apache.parquet.schema.Type.Repetition;
import org.jspecify.annotations.Nullable;

/**
 * Gives a whole column a type that differs only in what may be null, and in the width of integers.
 * The values keep their slots, so no cell is put together.
 */
@SuppressWarnings("ArrayRecordComponent") // They are never compared.
public final class Releveling {
  private static final int FORBIDDEN = -1;

  /**
   * What becomes of one leaf.
   *
   * @param levels the new definition level for each old one
   * @param spareBits how many top bits of a slot must repeat its sign
   */
  private record Step(int[] levels, int spareBits, boolean changesNothing) {
    boolean takes(Leaf leaf, int[] rows, int count) {
      if (spareBits == 0 && leaf.hasNoNulls()) {
        return true;
      }
      for (int i = 0; i < count; i++) {
        for (int entry = leaf.start(rows[i]); entry < leaf.start(rows[i] + 1); entry++) {
          long value = leaf.values()[entry];
          if (levels[leaf.definitions()[entry]] == FORBIDDEN
              || (value << spareBits >> spareBits != value && leaf.isPresent(entry))) {
            return false;
          }
        }
      }
      return true;
    }
  }

  /** The levels of the fields above, and the new level of an entry in which they are all there. */
  private record Above(int[] levels, int present) {
    Above plus(boolean wasOptional, boolean isOptional) {
      int next = isOptional ? present + 1 : present;
      return new Above(wasOptional ? with(isOptional ? present : FORBIDDEN) : levels, next);
    }

    int[] with(int level) {
      int[] more = Arrays.copyOf(levels, levels.length + 1);
      more[levels.length] = level;
      return more;
    }
  }

  private final List<Step> steps = new ArrayList<>();
  private final Column converted;

  private Releveling(Type target) {
    converted = new Column(target);
  }

  /** Null if the types differ in more. */
  public static @Nullable Releveling of(Type source, Type target) {
    Releveling plan = new Releveling(target);
    return plan.match(source, target, new Above(new int[0], 0)) ? plan : null;
  }

  private boolean match(Type from, Type to, Above outer) {
    if (!isPlain(from) || !isPlain(to) || from.isPrimitive() != to.isPrimitive()) {
      return false;
    }
    Above above =
        outer.plus(from.isRepetition(Repetition.OPTIONAL), to.isRepetition(Repetition.OPTIONAL));
    if (from.isPrimitive()) {
      return matchLeaf(from.asPrimitiveType(), to.asPrimitiveType(), above.with(above.present));
    }
    Type fromElement = ColumnTypes.element(from);
    Type toElement = ColumnTypes.element(to);
    if (fromElement != null && toElement != null) {
      return match(fromElement, toElement, above.plus(true, true));
    } else if (ColumnTypes.isMap(from) && ColumnTypes.isMap(to)) {
      return matchFields(pairOf(from), pairOf(to), above.plus(true, true));
    }
    return from.getLogicalTypeAnnotation() == null
        && to.getLogicalTypeAnnotation() == null
        && namesIn(from).equals(namesIn(to))
        && matchFields(from.asGroupType(), to.asGroupType(), above);
  }

  private static boolean isPlain(Type type) {
    return !type.isRepetition(Repetition.REPEATED) && ExtendedType.of(type) == ExtendedType.PLAIN;
  }

  private static GroupType pairOf(Type map) {
    return map.asGroupType().getType(0).asGroupType();
  }

  private static List<String> namesIn(Type struct) {
    return struct.asGroupType().getFields().stream().map(Type::getName).toList();
  }

  private boolean matchFields(GroupType from, GroupType to, Above above) {
    return from.getFieldCount() == to.getFieldCount()
        && IntStream.range(0, from.getFieldCount())
            .allMatch(i -> match(from.getType(i), to.getType(i), above));
  }

  private boolean matchLeaf(PrimitiveType from, PrimitiveType to, int[] levels) {
    boolean isStoredAlike = from.getPrimitiveTypeName() == to.getPrimitiveTypeName();
    boolean narrows = signedBits(to) < signedBits(from);
    boolean keepsLevels = IntStream.range(0, levels.length).allMatch(old -> levels[old] == old);
    steps.add(
        new Step(
            levels,
            narrows ? Long.SIZE - signedBits(to) : 0,
            isStoredAlike && keepsLevels && !narrows));
    return (signedBits(from) > 0 && signedBits(to) > 0)
        || (isStoredAlike
            && from.getTypeLength() == to.getTypeLength()
            && Objects.equals(from.getLogicalTypeAnnotation(), to.getLogicalTypeAnnotation()));
  }

  /** The width of a signed integer; 0 for any other type. */
  private static int signedBits(PrimitiveType type) {
    if (!ColumnTypes.isInteger(type)) {
      return 0;
    } else if (type.getLogicalTypeAnnotation() instanceof IntLogicalTypeAnnotation integer) {
      return integer.isSigned() ? integer.getBitWidth() : 0;
    }
    return type.getPrimitiveTypeName() == PrimitiveTypeName.INT32 ? Integer.SIZE : Long.SIZE;
  }

  /**
   * Null if one of the first {@code count} of these rows does not fit. Good until the next call.
   */
  @Nullable Column apply(Column source, int[] rows, int count) {
    if (steps.stream().allMatch(Step::changesNothing)) {
      return source;
    }
    converted.clear();
    for (int i = 0; i < steps.size(); i++) {
      Leaf from = source.leaves().get(i);
      if (!steps.get(i).takes(from, rows, count)) {
        return null;
      }
      copy(from, converted.leaves().get(i), steps.get(i).levels);
    }
    return converted;
  }

  private static void copy(Leaf from, Leaf to, int[] levels) {
    int size = from.size();
    to.reserve(size);
    System.arraycopy(from.values(), 0, to.values(), 0, size);
    to.borrowHeap(from.heap());
    Arrays.fill(to.definitions(), 0, size, (byte) to.maxDefinition());
    for (int entry = from.hasNoNulls() ? size : 0; entry < size; entry++) {
      int level = levels[from.definitions()[entry]];
      if (level == FORBIDDEN) {
        to.values()[entry] = 0; // Its row is not written.
      } else {
        to.definitions()[entry] = (byte) level;
      }
    }
    if (from.maxRepetition() == 0) {
      to.extend(size, true);
      return;
    }
    System.arraycopy(from.repetitions(), 0, to.repetitions(), 0, size);
    for (int row = 0; row < from.rows(); row++) {
      to.extend(from.start(row + 1) - from.start(row), true);
    }
  }
}
