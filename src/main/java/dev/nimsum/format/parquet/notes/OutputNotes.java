package dev.nimsum.format.parquet.notes;

import java.io.Serializable;
import java.util.List;
import java.util.Map;

/**
 * What every Parquet file of an output notes.
 *
 * @param keys for the footer
 * @param logicalTypes for {@link LogicalTypes#putBack}
 * @param categories by column, what its dictionary must start with, with a char for each byte
 * @param fields for {@link StoredField#putAll}; none if the fields keep their names, and get no ids
 */
public record OutputNotes(
    Map<String, String> keys,
    Map<Integer, String> logicalTypes,
    Map<String, List<String>> categories,
    List<StoredField> fields)
    implements Serializable {
  /** For files that parquet-java or Spark will read again, to join them or to load a table. */
  public OutputNotes withoutLogicalTypes() {
    return new OutputNotes(keys, Map.of(), categories, fields);
  }

  /** A writer reads them only when it ends its file, so they may grow until then. */
  public OutputNotes withKeys(Map<String, String> others) {
    return new OutputNotes(others, logicalTypes, categories, fields);
  }
}
