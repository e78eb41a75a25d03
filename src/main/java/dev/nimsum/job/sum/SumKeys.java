package dev.nimsum.job.sum;

import static dev.nimsum.batch.CommonType.is;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.nimsum.batch.Batch;
import dev.nimsum.batch.Column;
import dev.nimsum.batch.ColumnTypes;
import dev.nimsum.batch.CommonType;
import dev.nimsum.batch.Conversion;
import dev.nimsum.batch.ExtendedType;
import dev.nimsum.batch.JsonText;
import dev.nimsum.batch.Leaf;
import dev.nimsum.batch.Scalars;
import dev.nimsum.batch.Schema;
import dev.nimsum.error.Message;
import dev.nimsum.error.Refusal;
import dev.nimsum.error.Rejection;
import dev.nimsum.error.Setting;
import dev.nimsum.error.UsageException;
import dev.nimsum.job.shuffle.Parcel;
import dev.nimsum.job.shuffle.ParcelWriter;
import dev.nimsum.position.ColumnFinder;
import java.io.Serializable;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DecimalLogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Type;
import org.jspecify.annotations.Nullable;

/**
 * The keys of sums as plain objects that a shuffle can hash: a leaf's slot, or its bytes as a
 * string of one character each. They keep their column's type, whatever it is.
 *
 * <p>If the column mixes types, one key may have several spellings, such as 1, 1.0 and "1". Rows
 * are then grouped by what their keys may mean, and a group with two spellings stops the job.
 */
final class SumKeys {
  /** Stands for a key that is null, empty or NaN. */
  static final Object MISSING = false;

  /** The key's column in all files: its name as given, and one type that holds its values. */
  record Key(String name, Schema schema, boolean mixesTypes) implements Serializable {
    static Key of(Map<Schema, String> inputs, String name) {
      List<Type> types = new ArrayList<>();
      inputs.forEach((schema, file) -> types.add(schema.fields().get(place(schema, file, name))));
      Type type = CommonType.of(types.get(0).getName(), types, false);
      if (!ColumnTypes.isScalar(type)) {
        throw Refusal.BAD_INPUT.because(
            "%s %s is a list or a struct; expected a plain column",
            Setting.SUM_BY, Rejection.quote(name));
      }
      if (types.stream().anyMatch(SumKeys::isComparedAsBytes)) {
        throw Refusal.BAD_INPUT.because(
            "%s cannot compare values of the Parquet type of %s. Store integers or text",
            Setting.SUM_BY, Rejection.quote(name));
      }
      if (ColumnTypes.isText(type) && types.stream().anyMatch(SumKeys::hasDecimals)) {
        throw Refusal.BAD_INPUT.because(
            "the files give %s %s different types, so that 1 and 1.0 would be two keys. Store it as one type",
            Setting.SUM_BY, Rejection.quote(name));
      }
      boolean mixesTypes =
          ColumnTypes.isText(type)
              ? !types.stream().allMatch(SumKeys::holdsOnlyStrings)
              : is(type, PrimitiveTypeName.DOUBLE)
                  && types.stream().anyMatch(one -> is(one, PrimitiveTypeName.FLOAT));
      return new Key(name, new Schema(List.of(type)), mixesTypes);
    }

    /** Where each input has the key. */
    Map<Schema, List<Integer>> places(Map<Schema, String> inputs) {
      Map<Schema, List<Integer>> places = new HashMap<>();
      inputs.forEach((input, file) -> places.put(input, List.of(place(input, file, name))));
      return places;
    }

    Type type() {
      return schema.fields().get(0);
    }
  }

  private final Key key;
  private Column column;

  SumKeys(Key key) {
    this.key = key;
    column = new Column(key.type());
  }

  private static boolean hasDecimals(Type type) {
    return type.getLogicalTypeAnnotation() instanceof DecimalLogicalTypeAnnotation
        || is(type, PrimitiveTypeName.FLOAT)
        || is(type, PrimitiveTypeName.DOUBLE);
  }

  /** One value of such a type may be stored in several ways, as 0 and -0 are. */
  private static boolean isComparedAsBytes(Type type) {
    return ExtendedType.isIn(type, ExtendedType::isNewerType);
  }

  private static boolean holdsOnlyStrings(Type type) {
    return CommonType.hasNoValues(type)
        || (ColumnTypes.isText(type)
            && !LogicalTypeAnnotation.jsonType().equals(type.getLogicalTypeAnnotation()));
  }

  private static int place(Schema schema, String source, String name) {
    return new ColumnFinder(schema, source).named(name, Setting.SUM_BY);
  }

  private int place(Batch batch) {
    return place(batch.schema(), batch.origin().source(), key.name());
  }

  void bind(Batch batch) {
    Column stored = batch.columns().get(place(batch));
    column = new Conversion(stored.type(), key.type()).apply(stored, batch.rows());
  }

  Object read(int row) {
    Leaf leaf = column.leaf();
    if (!leaf.isPresent(row)) {
      return MISSING;
    }
    long slot = leaf.values()[row];
    if (leaf.holdsBytes()) {
      if (key.mixesTypes()) {
        Object cell = column.get(row);
        return ofText(cell instanceof JsonText json ? json.unquoted() : Scalars.toText(cell));
      }
      int length = Leaf.length(slot);
      return length == 0 ? MISSING : new String(leaf.heap(), Leaf.offset(slot), length, ISO_8859_1);
    }
    return switch (leaf.type()) {
      case FLOAT -> ofFloat(Float.intBitsToFloat((int) slot));
      case DOUBLE -> ofDouble(Double.longBitsToDouble(slot));
      default -> slot;
    };
  }

  /** The key as it is to be written, or null where that is what {@link #read} returns. */
  @Nullable Object spelling(int row) {
    Object cell = key.mixesTypes() ? column.get(row) : null;
    return cell instanceof Double number ? Double.valueOf(number + 0.0) : cell;
  }

  static void packSpelling(@Nullable Object spelling, ParcelWriter out) {
    out.writeBoolean(spelling instanceof JsonText);
    out.writeKey(
        spelling instanceof Double number
            ? (Object) Double.doubleToRawLongBits(number)
            : spelling instanceof JsonText json
                ? json.text()
                : Objects.requireNonNullElse(spelling, ""));
  }

  static @Nullable Object unpackSpelling(Parcel in) {
    boolean isJson = in.readBoolean();
    Object packed = in.readKey();
    if (packed instanceof Long bits) {
      return Double.longBitsToDouble(bits);
    }
    return isJson ? new JsonText((String) packed) : packed.equals("") ? null : packed;
  }

  /** The keys to which a row that has no cells may belong. */
  Set<Object> ofUnreadable(Batch batch, int row) {
    if (column.leaf().isPresent(row)) {
      // A folder's name gave it.
      return Set.of();
    }
    Batch.Unreadable raw = Objects.requireNonNull(batch.unreadable().get(row));
    Set<String> readings = raw.possibleCells(place(batch));
    if (readings.isEmpty()) {
      throw uncertain(Message.of("%s: %s", batch.origin().place(row), raw.rejection().message()));
    }
    return readings.stream()
        .map(this::ofText)
        .filter(one -> !one.equals(MISSING))
        .collect(Collectors.toSet());
  }

  static UsageException uncertain(Message malformedRow) {
    return Refusal.BAD_INPUT.because(
        "%s cannot tell the key of a malformed row, so any sum might lack it. Mend %s",
        Setting.SUM_BY, malformedRow);
  }

  /** Text files give keys only the types below. Text that is no such value matches no key. */
  private Object ofText(String text) {
    if (column.leaf().holdsBytes()) {
      String meant = key.mixesTypes() ? KeyMeaning.of(text) : text;
      return meant.isEmpty() ? MISSING : new String(meant.getBytes(UTF_8), ISO_8859_1);
    }
    try {
      return column.leaf().type() == PrimitiveTypeName.DOUBLE
          ? ofDouble(Double.parseDouble(text))
          : new BigDecimal(KeyMeaning.of(text)).longValueExact();
    } catch (NumberFormatException | ArithmeticException noSuchValue) {
      return MISSING;
    }
  }

  /** Adding zero turns -0.0 into 0.0. */
  private Object ofDouble(double number) {
    if (key.mixesTypes()) {
      return ofFloat((float) number);
    }
    return Double.isNaN(number) ? MISSING : Double.doubleToRawLongBits(number + 0.0);
  }

  private static Object ofFloat(float number) {
    return Float.isNaN(number) ? MISSING : (long) Float.floatToRawIntBits(number + 0.0f);
  }

  static void write(Object key, @Nullable Object spelling, Column target) {
    Leaf leaf = target.leaf();
    if (spelling != null) {
      target.add(spelling);
    } else if (key instanceof String text) {
      byte[] bytes = text.getBytes(ISO_8859_1);
      leaf.add(leaf.store(bytes, 0, bytes.length));
    } else {
      leaf.add((Long) key);
    }
  }
}
