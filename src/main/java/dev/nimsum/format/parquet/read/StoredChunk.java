package dev.nimsum.format.parquet.read;

import dev.nimsum.batch.Leaf;
import org.apache.hadoop.fs.FileSystem;

/** Marks a leaf whose rows, batch after batch, are those of one column chunk in a file. */
public record StoredChunk(RowGroupReader reader, FileSystem files, int index)
    implements Leaf.Provenance {}
