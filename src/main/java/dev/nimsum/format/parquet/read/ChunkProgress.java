package dev.nimsum.format.parquet.read;

import dev.nimsum.batch.Leaf;
import org.apache.parquet.column.EncodingStats;

/**
 * Says that a leaf holds the latest rows of a column chunk, so that a writer that takes all its
 * rows may copy the chunk instead.
 *
 * @param rowsRead the rows of the chunk up to the end of this batch
 * @param nulls the entries so far that have no value, which some footers get wrong
 * @param pages the kinds of page so far, which not every footer tells
 * @param regular whether even strict readers take those pages
 */
public record ChunkProgress(
    KeptGroup kept, int index, long rowsRead, long nulls, EncodingStats pages, boolean regular)
    implements Leaf.Provenance {
  public RowGroup.Chunk chunk() {
    return kept.group().chunks().get(index);
  }
}
