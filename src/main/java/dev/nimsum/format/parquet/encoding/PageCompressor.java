package dev.nimsum.format.parquet.encoding;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;

/**
 * Builds and compresses the pages of one file, and holds them until their row group is written.
 * They lie in pooled slabs, which spares the collector from copying a row group about.
 */
public final class PageCompressor {
  private static final int SMALLEST_SLAB = 1 << 12;
  private static final int SMALL_SLABS = 12;

  public final CompressionCodecName codec;
  private PageBuffer page = new PageBuffer();
  private PageBuffer compressed = new PageBuffer();
  private final List<byte[]> slabs = new ArrayList<>();
  private byte[] slab = {};
  private int used;

  public PageCompressor(CompressionCodecName codec) {
    this.codec = codec;
  }

  public PageBuffer emptyPage() {
    page.size = 0;
    return page;
  }

  ValueEncoder.Body finish(PageBuffer plain, Encoding encoding) throws IOException {
    return new ValueEncoder.Body(compress(plain), plain.size, encoding);
  }

  /** Ends a page of levels with plain values, in the way of {@link SnappyEncoder}. */
  ValueEncoder.Body finishAsSnappy(PageBuffer levels, long[] values, int count, int varying) {
    compressed.size = 0;
    SnappyEncoder.compress(levels, values, count, varying, compressed);
    int size = Math.toIntExact(levels.size + (long) count * Long.BYTES);
    return new ValueEncoder.Body(keepCompressed(), size, Encoding.PLAIN);
  }

  @SuppressWarnings("deprecation") // PLAIN_DICTIONARY is the name that every reader knows
  DictionaryPage finishDictionary(PageBuffer plain, int entries) throws IOException {
    return new DictionaryPage(compress(plain), plain.size, entries, Encoding.PLAIN_DICTIONARY);
  }

  private BytesInput compress(PageBuffer plain) throws IOException {
    compressed.size = 0;
    Codecs.compress(codec, plain, compressed);
    return keepCompressed();
  }

  /** The result is good until {@link #release}. */
  private BytesInput keepCompressed() {
    if (slab.length - used < compressed.size) {
      // A task may have a hundred files open, and none must take much more than it fills.
      int grown =
          slabs.size() > SMALL_SLABS
              ? BufferPool.SLAB
              : Math.min(BufferPool.LARGE, Math.max(SMALLEST_SLAB, 8 * slab.length));
      slab = BufferPool.take(Math.max(grown, compressed.size));
      slabs.add(slab);
      used = 0;
    }
    System.arraycopy(compressed.array, 0, slab, used, compressed.size);
    used += compressed.size;
    return BytesInput.from(slab, used - compressed.size, compressed.size);
  }

  /** The bytes of the two buffers that every page passes through. */
  public long bufferedBytes() {
    return (long) page.array.length + compressed.array.length;
  }

  public void release() {
    page = new PageBuffer();
    compressed = new PageBuffer();
    slabs.forEach(BufferPool::giveBack);
    slabs.clear();
    slab = new byte[0];
    used = 0;
  }
}
