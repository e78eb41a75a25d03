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
 */
public record OutputNotes(
    Map<String, String> keys,
    Map<Integer, String> logicalTypes,
    Map<String, List<String>> categories)
    implements Serializable {
  /** For files that parquet-java or Spark will read again, to join them or to load a table. */
  public OutputNotes withoutLogicalTypes() {
    return new OutputNotes(keys, Map.of(), categories);
  }
}
