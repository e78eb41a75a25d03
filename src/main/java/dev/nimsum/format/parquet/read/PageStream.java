package dev.nimsum.format.parquet.read;

import dev.nimsum.format.parquet.encoding.BufferPool;
import dev.nimsum.format.parquet.encoding.Codecs;
import dev.nimsum.format.parquet.encoding.PageBuffer;
import dev.nimsum.format.parquet.encoding.PageCursor;
import dev.nimsum.format.parquet.encoding.UnsupportedFeature;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Objects;
import java.util.zip.CRC32;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.Util;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.ParquetDecodingException;
import org.jspecify.annotations.Nullable;

/**
 * The pages of one column chunk, one in memory at a time unless they are {@linkplain KeptGroup
 * kept} for a copy.
 */
final class PageStream extends InputStream {
  /** Not every writer's footer adds up, so a page this small is believed without it. */
  private static final int MODEST_PAGE = 16 << 20;

  private final PageSource file;
  private final long largestPage;
  private final CompressionCodecName codec;
  private final boolean holdsLongs;
  private final int readAhead;
  private long nextOffset;
  private long unfetched;
  private byte[] window = {};
  private int position;
  private int limit;
  private byte[] unpacked = {};
  private @Nullable KeptPages kept;

  /** It asks for at least {@code readAhead} bytes at a time, in their order, and for each once. */
  PageStream(PageSource file, RowGroup.Chunk chunk, boolean holdsLongs, int readAhead) {
    this.readAhead = readAhead;
    this.holdsLongs = holdsLongs;
    this.file = file;
    largestPage = Math.max(MODEST_PAGE, chunk.unpackedLength());
    codec = chunk.codec();
    nextOffset = chunk.offset();
    unfetched = chunk.length();
    kept = chunk.metadata() == null ? null : new KeptPages();
  }

  long bufferBytes() {
    return (long) window.length + unpacked.length;
  }

  long keptBytes() {
    return kept == null ? 0 : kept.length();
  }

  /** Returns all pages so far, which are good until the next one is read, and keeps no more. */
  KeptPages stopKeeping() {
    KeptPages pages = Objects.requireNonNull(kept);
    kept = null;
    pages.lend(window, position);
    return pages;
  }

  PageHeader nextHeader() throws IOException {
    try {
      return Util.readPageHeader(this);
    } catch (IOException e) {
      UnsupportedFeature.throwIfUnknown("encoding", e);
      throw e;
    }
  }

  /** The stored bytes that follow a header, good until the next header is read. */
  PageCursor body(PageHeader header) throws IOException {
    int size = header.getCompressed_page_size();
    fetch(size);
    PageCursor body = new PageCursor(window, position, position + size);
    if (header.isSetCrc()) {
      CRC32 checksum = new CRC32();
      checksum.update(window, position, size);
      if ((int) checksum.getValue() != header.getCrc()) {
        throw new ParquetDecodingException("a page fails its checksum");
      }
    }
    position += size;
    return body;
  }

  PageCursor decompress(PageCursor stored, int size) throws IOException {
    if (codec == CompressionCodecName.UNCOMPRESSED) {
      return stored;
    }
    if (size == 0) {
      return stored.section(0);
    }
    if (size < 0 || size > largestPage) {
      throw new ParquetDecodingException("a page claims to be larger than its column");
    }
    if (unpacked.length - PageBuffer.SLACK < size) {
      BufferPool.giveBack(unpacked);
      unpacked = BufferPool.take(size);
    }
    Codecs.decompress(codec, holdsLongs, stored, unpacked, size);
    return new PageCursor(unpacked, 0, size);
  }

  @Override
  public int read() throws IOException {
    fetch(1);
    return window[position++] & 0xff;
  }

  @Override
  public int read(byte[] into, int from, int length) throws IOException {
    fetch(length);
    System.arraycopy(window, position, into, from, length);
    position += length;
    return length;
  }

  @Override
  public void close() {
    keepWhatWasRead();
    BufferPool.giveBack(window);
    BufferPool.giveBack(unpacked);
    window = new byte[0];
    unpacked = window;
    position = 0;
    limit = 0;
  }

  private void keepWhatWasRead() {
    if (kept != null) {
      kept.add(window, position);
    }
  }

  private void fetch(int needed) throws IOException {
    int held = limit - position;
    if (needed < 0 || needed - held > unfetched) {
      throw new EOFException("a column ends before its pages do");
    }
    if (held >= needed) {
      return;
    }
    keepWhatWasRead();
    int more = (int) Math.min(unfetched, Math.max(needed - held, readAhead));
    byte[] old = window;
    if (old.length - PageBuffer.SLACK < held + more) {
      window = BufferPool.take(held + more);
      System.arraycopy(old, position, window, 0, held);
      BufferPool.giveBack(old);
    } else {
      System.arraycopy(window, position, window, 0, held);
    }
    readFile(nextOffset, held, more);
    nextOffset += more;
    unfetched -= more;
    position = 0;
    limit = held + more;
  }

  /** A failing disk or network is worth a retry; unchecked, it is not taken for damaged data. */
  private void readFile(long offset, int at, int length) throws EOFException {
    try {
      file.readFully(offset, window, at, length);
    } catch (EOFException e) {
      throw e;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
