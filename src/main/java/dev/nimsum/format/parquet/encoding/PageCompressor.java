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
  private PageBuffer slab = new PageBuffer();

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
    int start = reserve(SnappyEncoder.mostBytes(levels, count, varying));
    SnappyEncoder.compress(levels, values, count, varying, slab);
    int size = Math.toIntExact(levels.size + (long) count * Long.BYTES);
    return new ValueEncoder.Body(keptFrom(start), size, Encoding.PLAIN);
  }

  @SuppressWarnings("deprecation") // PLAIN_DICTIONARY is the name that every reader knows
  DictionaryPage finishDictionary(PageBuffer plain, int entries) throws IOException {
    return new DictionaryPage(compress(plain), plain.size, entries, Encoding.PLAIN_DICTIONARY);
  }

  private BytesInput compress(PageBuffer plain) throws IOException {
    compressed.size = 0;
    Codecs.compress(codec, plain, compressed);
    int start = reserve(compressed.size);
    slab.add(compressed.array, 0, compressed.size);
    return keptFrom(start);
  }

  /** Finds a slab with room for so many bytes, and returns where they will start. */
  private int reserve(int bytes) {
    if (slab.array.length - PageBuffer.SLACK - slab.size < bytes) {
      // A task may have a hundred files open, and none must take much more than it fills.
      int grown =
          slabs.size() > SMALL_SLABS
              ? BufferPool.SLAB
              : Math.min(BufferPool.LARGE, Math.max(SMALLEST_SLAB, 8 * slab.array.length));
      slab.array = BufferPool.take(Math.max(grown, bytes));
      slab.size = 0;
      slabs.add(slab.array);
    }
    return slab.size;
  }

  /** The result is good until {@link #release}. */
  private BytesInput keptFrom(int start) {
    return BytesInput.from(slab.array, start, slab.size - start);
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
    slab = new PageBuffer();
  }
}
