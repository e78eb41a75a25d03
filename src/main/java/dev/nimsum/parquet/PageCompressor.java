package dev.nimsum.parquet;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;

/**
 * Builds and compresses the pages of one file, and holds them until their row group is written.
 * They lie in pooled slabs, which spares the collector from copying a row group about.
 */
final class PageCompressor {
  private static final int SMALLEST_SLAB = 1 << 12;

  final CompressionCodecName codec;
  private final Bytes page = new Bytes();
  private final Bytes compressed = new Bytes();
  private final List<byte[]> slabs = new ArrayList<>();
  private byte[] slab = {};
  private int used;

  PageCompressor(CompressionCodecName codec) {
    this.codec = codec;
  }

  Bytes emptyPage() {
    page.size = 0;
    return page;
  }

  /** The result is good until {@link #release}. */
  BytesInput compress(Bytes plain) throws IOException {
    compressed.size = 0;
    Codecs.compress(codec, plain, compressed);
    if (slab.length - used < compressed.size) {
      int grown = Math.min(BufferPool.SLAB, Math.max(SMALLEST_SLAB, 16 * slab.length));
      slab = BufferPool.take(Math.max(grown, compressed.size));
      slabs.add(slab);
      used = 0;
    }
    System.arraycopy(compressed.array, 0, slab, used, compressed.size);
    used += compressed.size;
    return BytesInput.from(slab, used - compressed.size, compressed.size);
  }

  void release() {
    slabs.forEach(BufferPool::giveBack);
    slabs.clear();
    slab = new byte[0];
    used = 0;
  }
}
