package dev.nimsum.read.files;

import dev.nimsum.batch.Batch;
import dev.nimsum.batch.ColumnTypes;
import dev.nimsum.batch.Leaf;
import dev.nimsum.format.parquet.notes.RangeIndex;
import org.apache.parquet.schema.Type;

/** The column for a pandas index that a file only describes. */
record IndexColumn(RangeIndex index) implements AddedColumns.Values {
  @Override
  public Type type() {
    return ColumnTypes.int64(index.column());
  }

  @Override
  public void fill(Leaf leaf, Batch batch) {
    leaf.clear();
    for (int row = 0; row < batch.rows(); row++) {
      leaf.add(index.valueAt(batch.origin().position(row) - 1));
    }
  }
}
