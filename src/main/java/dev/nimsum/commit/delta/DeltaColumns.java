package dev.nimsum.commit.delta;

import dev.nimsum.format.parquet.notes.StoredField;
import dev.nimsum.read.table.ScalaCalls;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.delta.actions.Metadata;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** What the files and the log of a Delta table call its columns. */
record DeltaColumns(Metadata table) {
  List<String> partitions() {
    return ScalaCalls.list(table, "partitionColumns");
  }

  StoredField stored(StructField field) {
    return table.columnMappingMode().name().equals("none")
        ? new StoredField(field.name(), null)
        : new StoredField(
            field.metadata().getString("delta.columnMapping.physicalName"),
            Math.toIntExact(field.metadata().getLong("delta.columnMapping.id")));
  }

  String storedName(String column) {
    return stored(table.schema().apply(column)).name();
  }

  /** For {@link StoredField#putAll}. */
  List<StoredField> inFiles() {
    List<StoredField> fields = new ArrayList<>();
    addInner(table.dataSchema(), fields);
    return fields;
  }

  private void addInner(DataType type, List<StoredField> fields) {
    if (type instanceof StructType struct) {
      for (StructField field : struct.fields()) {
        fields.add(stored(field));
        addInner(field.dataType(), fields);
      }
    } else if (type instanceof ArrayType array) {
      fields.addAll(List.of(new StoredField("list", null), new StoredField("element", null)));
      addInner(array.elementType(), fields);
    } else if (type instanceof MapType map) {
      fields.addAll(List.of(new StoredField("key_value", null), new StoredField("key", null)));
      addInner(map.keyType(), fields);
      fields.add(new StoredField("value", null));
      addInner(map.valueType(), fields);
    }
  }
}
