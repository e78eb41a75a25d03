package dev.nimsum.job.sum;

import static dev.nimsum.batch.CommonType.is;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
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
import dev.nimsum.job.shuffle.Records;
import dev.nimsum.job.shuffle.Texts;
import dev.nimsum.position.ColumnFinder;
import dev.nimsum.position.PerSchema;
import java.io.Serializable;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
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
 * The keys of sums as those of {@link Records}: a leaf's slot, or its bytes. They keep their
 * column's type, whatever it is.
 *
 * <p>If the column mixes types, one key may have several spellings, such as 1, 1.0 and "1". Rows
 * are then grouped by what their keys may mean, and a group with two spellings stops the job.
 */
final class SumKeys {
  /** A key that takes more than copying is first a {@code Long}, a {@code String}, or this. */
  private static final Object NO_KEY = false;

  /** The last bits of a text's hash say what it is: a key, or none, or a flight of stairs. */
  private static final int KIND_BITS = 2;

  private static final int MISSING = 1;
  private static final int FLIGHT = 2;
  private static final byte[] ANY_TEXT = {0};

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

    /** What the inputs call it. */
    Set<String> names(Map<Schema, String> inputs) {
      Set<String> names = new HashSet<>();
      inputs.forEach(
          (input, file) -> names.add(input.fields().get(place(input, file, name)).getName()));
      return names;
    }

    Type type() {
      return schema.fields().get(0);
    }
  }

  private final Key key;
  private final PerSchema<Integer> places;
  private final PerSchema<Conversion> conversions;
  private Column column;

  SumKeys(Key key) {
    this.key = key;
    column = new Column(key.type());
    places = new PerSchema<>((schema, source) -> place(schema, source, key.name()));
    conversions =
        new PerSchema<>(
            (schema, source) ->
                new Conversion(schema.fields().get(place(schema, source, key.name())), key.type()));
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

  /** Gives each row's record its key. */
  void read(Batch batch, Records records) {
    Column stored = batch.columns().get(places.of(batch));
    column = conversions.of(batch).apply(stored, batch.rows());
    Leaf leaf = column.leaf();
    long[] slots = leaf.values();
    boolean isCopied =
        !key.mixesTypes()
            && leaf.type() != PrimitiveTypeName.FLOAT
            && leaf.type() != PrimitiveTypeName.DOUBLE;
    boolean holdsBytes = leaf.holdsBytes();
    for (int row = 0; row < batch.rows(); row++) {
      if (!isCopied || !leaf.isPresent(row)) {
        set(records, row, workOut(row));
      } else if (holdsBytes) {
        setText(records, row, leaf.heap(), Leaf.offset(slots[row]), Leaf.length(slots[row]));
      } else {
        records.setKey(row, slots[row]);
      }
    }
  }

  private Object workOut(int row) {
    Leaf leaf = column.leaf();
    if (!leaf.isPresent(row)) {
      return NO_KEY;
    }
    if (leaf.holdsBytes()) {
      Object cell = column.get(row);
      return ofText(cell instanceof JsonText json ? json.unquoted() : Scalars.toText(cell));
    }
    long slot = leaf.values()[row];
    return leaf.type() == PrimitiveTypeName.FLOAT
        ? ofFloat(Float.intBitsToFloat((int) slot))
        : ofDouble(Double.longBitsToDouble(slot));
  }

  /** Sets a key that {@link #ofUnreadable} has given. */
  static void set(Records records, int record, Object key) {
    if (key instanceof Long number) {
      records.setKey(record, number);
    } else {
      byte[] text = key instanceof String given ? given.getBytes(UTF_8) : new byte[0];
      setText(records, record, text, 0, text.length);
    }
  }

  private static void setText(Records records, int record, byte[] text, int from, int length) {
    if (length == 0) {
      records.setKey(record, MISSING, ANY_TEXT, 0, 1);
    } else {
      records.setKey(record, Texts.hash(text, from, length) << KIND_BITS, text, from, length);
    }
  }

  private static boolean isOfKind(Records records, int record, int kind) {
    return records.keyText(record) != Texts.EMPTY
        && (records.key(record) & ((1 << KIND_BITS) - 1)) == kind;
  }

  /** Whether the key is null, empty or NaN. */
  static boolean isMissing(Records records, int record) {
    return isOfKind(records, record, MISSING);
  }

  /**
   * Narrows a record's key to a flight: up to 64 neighbouring steps of its staircase with these
   * rules, among which a bit mask finds repeats.
   */
  static void enterFlight(Records records, int record, String rules, long step) {
    Texts texts = records.keyTexts();
    int text = records.keyText(record);
    Output flight = new Output(64, -1);
    flight.writeLong(records.key(record));
    flight.writeVarInt(texts.length(text), true);
    flight.writeBytes(texts.heap(), texts.start(text), texts.length(text));
    flight.writeString(rules);
    flight.writeVarLong(step / Long.SIZE, true);
    long hash = Texts.hash(flight.getBuffer(), 0, flight.position()) << KIND_BITS | FLIGHT;
    records.setKey(record, hash, flight.getBuffer(), 0, flight.position());
  }

  /** Undoes that, and tells whether there was anything to undo. */
  static boolean leaveFlight(Records records, int record) {
    if (!isOfKind(records, record, FLIGHT)) {
      return false;
    }
    Input flight = records.keyTexts().open(records.keyText(record));
    long number = flight.readLong();
    int length = flight.readVarInt(true);
    records.setKey(record, number, flight.getBuffer(), flight.position(), length);
    return true;
  }

  boolean hasSpellings() {
    return key.mixesTypes();
  }

  /** The key as it is to be written, or null where that is what {@link #read} gives. */
  @Nullable Object spelling(int row) {
    Object cell = key.mixesTypes() ? column.get(row) : null;
    return cell instanceof Double number ? Double.valueOf(number + 0.0) : cell;
  }

  static void packSpelling(@Nullable Object spelling, Output out) {
    out.writeBoolean(spelling instanceof Double);
    if (spelling instanceof Double number) {
      out.writeDouble(number);
    } else {
      out.writeBoolean(spelling instanceof JsonText);
      out.writeString(spelling instanceof JsonText json ? json.text() : (String) spelling);
    }
  }

  static @Nullable Object unpackSpelling(Input in) {
    if (in.readBoolean()) {
      return in.readDouble();
    }
    return in.readBoolean() ? new JsonText(in.readString()) : in.readString();
  }

  /** The keys to which a row that has no cells may belong. */
  Set<Object> ofUnreadable(Batch batch, int row) {
    if (column.leaf().isPresent(row)) {
      // A folder's name gave it.
      return Set.of();
    }
    Batch.Unreadable raw = Objects.requireNonNull(batch.unreadable().get(row));
    Set<String> readings = raw.possibleCells(places.of(batch));
    if (readings.isEmpty()) {
      throw uncertain(Message.of("%s: %s", batch.origin().place(row), raw.rejection().message()));
    }
    return readings.stream()
        .map(this::ofText)
        .filter(one -> !one.equals(NO_KEY))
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
      return meant.isEmpty() ? NO_KEY : meant;
    }
    try {
      return column.leaf().type() == PrimitiveTypeName.DOUBLE
          ? ofDouble(Double.parseDouble(text))
          : new BigDecimal(KeyMeaning.of(text)).longValueExact();
    } catch (NumberFormatException | ArithmeticException noSuchValue) {
      return NO_KEY;
    }
  }

  /** Adding zero turns -0.0 into 0.0. */
  private Object ofDouble(double number) {
    if (key.mixesTypes()) {
      return ofFloat((float) number);
    }
    return Double.isNaN(number) ? NO_KEY : Double.doubleToRawLongBits(number + 0.0);
  }

  private static Object ofFloat(float number) {
    return Float.isNaN(number) ? NO_KEY : (long) Float.floatToRawIntBits(number + 0.0f);
  }

  static void write(Records sums, int record, @Nullable Object spelling, Column target) {
    Leaf leaf = target.leaf();
    int text = sums.keyText(record);
    if (spelling != null) {
      target.add(spelling);
    } else if (text != Texts.EMPTY) {
      Texts texts = sums.keyTexts();
      leaf.add(leaf.store(texts.heap(), texts.start(text), texts.length(text)));
    } else {
      leaf.add(sums.key(record));
    }
  }
}
