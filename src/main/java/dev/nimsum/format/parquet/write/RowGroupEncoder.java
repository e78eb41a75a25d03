package dev.nimsum.format.parquet.write;

import dev.nimsum.batch.Leaf;
import java.io.IOException;
import java.util.List;
import org.apache.parquet.hadoop.ParquetFileWriter;

/** Collects the encoded pages of one row group after another. */
interface RowGroupEncoder {
  /**
   * Takes the selected rows from one leaf for each leaf of the schema, and returns whether the row
   * group must end with them.
   */
  boolean add(List<Leaf> leaves, int[] rows, int count, boolean startsGroup) throws IOException;

  long bufferedBytes();

  /** About the memory that each leaf takes before it has any value. */
  int bytesPerLeaf();

  /** Writes all column chunks into a row group that has been started, and forgets them. */
  void drainTo(ParquetFileWriter file) throws IOException;
}
