package dev.nimsum.format.parquet.notes;

import dev.nimsum.batch.ExtendedType;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Statistics;
import shaded.parquet.org.apache.thrift.TException;
import shaded.parquet.org.apache.thrift.protocol.TCompactProtocol;
import shaded.parquet.org.apache.thrift.protocol.TField;
import shaded.parquet.org.apache.thrift.protocol.TProtocol;
import shaded.parquet.org.apache.thrift.protocol.TProtocolUtil;
import shaded.parquet.org.apache.thrift.transport.TIOStreamTransport;

/**
 * Carries logical types past a parquet-java that does not know them. Each is taken out of the
 * footer as its Thrift bytes, leaves a {@link ExtendedType} behind, and is put back into the
 * output's.
 */
public final class LogicalTypes {
  /** The numbers of fields in parquet.thrift. */
  private static final short SCHEMA = 2;

  private static final short LOGICAL_TYPE = 10;
  private static final short UUID = 14;

  private static final byte END_OF_STRUCT = 0;

  private static final String NULL = "bc0000";
  private static final String FLOAT16 = "fc0000";

  private LogicalTypes() {}

  /**
   * Returns the types that were taken out, in hexadecimal, by the field ids that stand for them.
   */
  static Map<Integer, String> takeOut(FileMetaData footer, byte[] stored) throws IOException {
    List<SchemaElement> schema = footer.getSchema();
    schema.forEach(SchemaElement::unsetField_id);
    if (schema.stream().noneMatch(LogicalTypes::isForeign)) {
      return Map.of();
    }
    List<String> definitions = definitions(stored);
    Map<Integer, String> taken = new HashMap<>();
    for (int i = 0; i < schema.size(); i++) {
      SchemaElement field = schema.get(i);
      if (isForeign(field)) {
        field.unsetLogicalType();
        // parquet-java marks an interval as always null.
        if (field.getConverted_type() != ConvertedType.INTERVAL) {
          field.setField_id(id(field, definitions.get(i)));
          taken.put(field.getField_id(), definitions.get(i));
        }
      }
    }
    return taken;
  }

  /** The same types count as foreign on every Spark: those that parquet-java 1.13 drops. */
  private static boolean isForeign(SchemaElement field) {
    LogicalType type = field.getLogicalType();
    return type != null
        && (!type.isSet() || type.isSetUNKNOWN() || type.getSetField().getThriftFieldId() > UUID);
  }

  private static int id(SchemaElement field, String definition) {
    if (definition.equals(NULL) && field.isSetType()) {
      return ExtendedType.ALWAYS_NULL.id();
    }
    boolean twoBytes =
        field.getType() == org.apache.parquet.format.Type.FIXED_LEN_BYTE_ARRAY
            && field.getType_length() == 2;
    return definition.equals(FLOAT16) && twoBytes
        ? ExtendedType.FLOAT16.id()
        : ExtendedType.idOfOpaque(definition);
  }

  /** The logical type of each element of the schema, or nothing. */
  private static List<String> definitions(byte[] footer) throws IOException {
    ByteArrayInputStream in = new ByteArrayInputStream(footer);
    try {
      TProtocol thrift = new TCompactProtocol(new TIOStreamTransport(in));
      thrift.readStructBegin();
      for (TField field = thrift.readFieldBegin(); field.id != SCHEMA; ) {
        TProtocolUtil.skip(thrift, field.type);
        field = thrift.readFieldBegin();
      }
      List<String> definitions = new ArrayList<>();
      for (int left = thrift.readListBegin().size; left > 0; left--) {
        String definition = "";
        thrift.readStructBegin();
        for (TField field = thrift.readFieldBegin(); field.type != END_OF_STRUCT; ) {
          int from = footer.length - in.available();
          TProtocolUtil.skip(thrift, field.type);
          if (field.id == LOGICAL_TYPE) {
            definition = HexFormat.of().formatHex(footer, from, footer.length - in.available());
          }
          field = thrift.readFieldBegin();
        }
        thrift.readStructEnd();
        definitions.add(definition);
      }
      return definitions;
    } catch (TException e) {
      throw new IOException(e);
    }
  }

  /** Turns the field ids of a footer that parquet-java has made into the types they stand for. */
  public static void putBack(FileMetaData footer, Map<Integer, String> definitions) {
    int leaf = 0;
    for (SchemaElement field : footer.getSchema()) {
      // parquet-java marks an interval as always null, and DuckDB believes it.
      if (field.getConverted_type() == ConvertedType.INTERVAL) {
        field.unsetLogicalType();
      }
      if (field.isSetField_id()) {
        String definition = definitions.get(field.getField_id());
        if (definition != null) {
          field.setLogicalType(new Verbatim(definition));
        }
        if (field.isSetType() && !ExtendedType.ofId(field.getField_id()).isDuration()) {
          for (RowGroup group : footer.getRow_groups()) {
            dropBounds(group.getColumns().get(leaf));
          }
        }
        field.unsetField_id();
      }
      leaf += field.isSetType() ? 1 : 0;
    }
  }

  /** They are in the order of the stored bytes, by which readers would skip the wrong rows. */
  private static void dropBounds(ColumnChunk chunk) {
    Statistics old = chunk.getMeta_data().getStatistics();
    boolean countsNulls = old != null && old.isSetNull_count();
    chunk
        .getMeta_data()
        .setStatistics(countsNulls ? new Statistics().setNull_count(old.getNull_count()) : null);
    chunk.unsetColumn_index_offset();
    chunk.unsetColumn_index_length();
  }

  private static final class Verbatim extends LogicalType {
    private final String definition;

    Verbatim(String definition) {
      this.definition = definition;
    }

    @Override
    public void write(TProtocol thrift) throws TException {
      thrift.getTransport().write(HexFormat.of().parseHex(definition));
    }
  }
}
