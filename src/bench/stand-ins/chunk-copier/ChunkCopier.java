package dev.nimsum.format.parquet.write;

import dev.nimsum.batch.Leaf;
import java.util.List;
import java.util.function.IntPredicate;

/** Never copies, so every column is encoded again. */
final class ChunkCopier {
  static ChunkCopier start(
      List<Leaf> leaves, int count, WriterSettings settings, IntPredicate mayCopy) {
    return null;
  }
}
