package dev.nimsum.format.parquet.notes;

import dev.nimsum.batch.ExtendedType;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.Channels;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.apache.arrow.flatbuf.Message;
import org.apache.arrow.vector.ipc.WriteChannel;
import org.apache.arrow.vector.ipc.message.MessageSerializer;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.DictionaryEncoding;
import org.apache.arrow.vector.types.pojo.Field;
import org.apache.arrow.vector.types.pojo.FieldType;
import org.apache.arrow.vector.types.pojo.Schema;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.schema.Type;
import org.jspecify.annotations.Nullable;

/** The Arrow schema that pyarrow and Polars store, as an IPC message in Base64. */
final class ArrowNotes {
  static final String KEY = "ARROW:schema";

  /** By their number in the format, the views that Spark 3.5's Arrow lacks, and their like. */
  private static final Map<Integer, ArrowType> VIEWS =
      Map.of(
          23, ArrowType.LargeBinary.INSTANCE,
          24, ArrowType.LargeUtf8.INSTANCE,
          25, ArrowType.List.INSTANCE,
          26, ArrowType.LargeList.INSTANCE);

  private ArrowNotes() {}

  /** The top-level fields, or none if the note cannot be understood. */
  static List<Field> parse(String note) {
    try {
      ByteBuffer bytes = ByteBuffer.wrap(Base64.getDecoder().decode(note));
      // The message follows its length, which since Arrow 0.15 follows a mark of -1.
      bytes.order(ByteOrder.LITTLE_ENDIAN).position(bytes.getInt(0) == -1 ? 8 : 4);
      org.apache.arrow.flatbuf.Schema schema = new org.apache.arrow.flatbuf.Schema();
      Message.getRootAsMessage(bytes).header(schema);
      List<Field> fields = new ArrayList<>();
      for (int i = 0; i < schema.fieldsLength(); i++) {
        fields.add(parse(schema.fields(i), schema.fields(i).name(), false));
      }
      return fields;
    } catch (RuntimeException unreadable) {
      return List.of();
    }
  }

  /** Leaves out what differs between writers of one type: field ids, and the names inside lists. */
  private static Field parse(org.apache.arrow.flatbuf.Field stored, String name, boolean isPair) {
    ArrowType view = VIEWS.get((int) stored.typeType());
    ArrowType type = view == null ? ArrowType.getTypeForField(stored) : view;
    boolean isMap = type instanceof ArrowType.Map;
    List<Field> children = new ArrayList<>();
    for (int i = 0; i < stored.childrenLength(); i++) {
      String child =
          type instanceof ArrowType.Struct
              ? (isPair ? ArrowTypes.KEY_AND_VALUE.get(i) : stored.children(i).name())
              : (isMap ? ArrowTypes.ENTRIES : ArrowTypes.ELEMENT);
      children.add(parse(stored.children(i), child, isMap));
    }
    Map<String, String> metadata = new HashMap<>();
    for (int i = 0; i < stored.customMetadataLength(); i++) {
      metadata.put(stored.customMetadata(i).key(), stored.customMetadata(i).value());
    }
    metadata.remove("PARQUET:field_id");
    DictionaryEncoding dictionary = stored.dictionary() == null ? null : parse(stored.dictionary());
    return new Field(name, new FieldType(stored.nullable(), type, dictionary, metadata), children);
  }

  /** Signed ids, as pandas has them, are widened to hold the categories of many files. */
  private static DictionaryEncoding parse(org.apache.arrow.flatbuf.DictionaryEncoding stored) {
    org.apache.arrow.flatbuf.Int id = stored.indexType();
    boolean signed = id == null || id.isSigned();
    return new DictionaryEncoding(
        0, stored.isOrdered(), new ArrowType.Int(signed ? 32 : id.bitWidth(), signed));
  }

  /** Parquet has no type for a duration, so only this note tells it from a number. */
  static void markDurations(List<Field> fields, List<SchemaElement> schema) {
    List<Field> noted = fields.stream().flatMap(ArrowNotes::leaves).toList();
    List<SchemaElement> stored = schema.stream().filter(SchemaElement::isSetType).toList();
    for (int i = 0; noted.size() == stored.size() && i < stored.size(); i++) {
      SchemaElement leaf = stored.get(i);
      if (noted.get(i).getType() instanceof ArrowType.Duration duration
          && leaf.getType() == org.apache.parquet.format.Type.INT64
          && !leaf.isSetField_id()) {
        leaf.setField_id(ArrowTypes.extendedType(duration).id());
      }
    }
  }

  private static Stream<Field> leaves(Field field) {
    return field.getChildren().isEmpty()
        ? Stream.of(field)
        : field.getChildren().stream().flatMap(ArrowNotes::leaves);
  }

  /** The field without its name, if it says more than the Parquet type does. */
  static @Nullable Field beyond(Type type, Field field) {
    Field note = relabeled(field, "", true, new AtomicLong());
    return note.equals(relabeled(ArrowTypes.of(type, ""), "", true, new AtomicLong()))
        ? null
        : note;
  }

  /** pyarrow reads the footer's other {@code keys} from inside this note, if there is one. */
  static @Nullable String write(List<Type> types, List<ColumnNotes> notes, Map<String, String> keys)
      throws IOException {
    if (notes.stream().allMatch(column -> column.arrow() == null)
        && types.stream().noneMatch(type -> ExtendedType.isIn(type, ExtendedType::isDuration))) {
      return null;
    }
    AtomicLong dictionaries = new AtomicLong();
    List<Field> fields = new ArrayList<>();
    for (int i = 0; i < types.size(); i++) {
      Field plain = ArrowTypes.of(types.get(i), types.get(i).getName());
      Field noted = notes.get(i).arrow();
      fields.add(
          noted == null
              ? plain
              : relabeled(noted, plain.getName(), plain.isNullable(), dictionaries));
    }
    ByteArrayOutputStream message = new ByteArrayOutputStream();
    MessageSerializer.serialize(
        new WriteChannel(Channels.newChannel(message)), new Schema(fields, keys));
    return Base64.getEncoder().encodeToString(message.toByteArray());
  }

  /** Also numbers the dictionaries, which must differ within a schema. */
  private static Field relabeled(Field field, String name, boolean nullable, AtomicLong ids) {
    DictionaryEncoding old = field.getDictionary();
    DictionaryEncoding dictionary =
        old == null
            ? null
            : new DictionaryEncoding(ids.getAndIncrement(), old.isOrdered(), old.getIndexType());
    return new Field(
        name,
        new FieldType(nullable, field.getType(), dictionary, field.getMetadata()),
        field.getChildren().stream()
            .map(child -> relabeled(child, child.getName(), child.isNullable(), ids))
            .toList());
  }
}
