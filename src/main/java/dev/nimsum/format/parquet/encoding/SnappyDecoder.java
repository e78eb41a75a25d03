package dev.nimsum.format.parquet.encoding;

import dev.nimsum.batch.LittleEndian;
import org.apache.parquet.io.ParquetDecodingException;

/**
 * Unpacks Snappy that holds plain integers, about twice as fast as the native library does, with
 * which a whole job takes 1.07 times as long (docs/reference/performance.md, "Fast paths"). Such
 * data is almost all pairs of a literal of a few bytes and a short copy (the zeros on top), and one
 * word holds the tags of both. Any other Snappy unpacks correctly, but not as fast.
 */
final class SnappyDecoder {
  /** The loop returns this often, so that it is compiled as a method, and early. */
  private static final int STRETCH = 4096;

  private static final int LITERAL = 0;
  private static final int NEAR_COPY = 1;
  private static final int FAR_COPY = 2;
  private static final int LONGEST_INLINE_LITERAL = 60;

  /** By tag: a copy's length, the offset's bits in the tag, and the mask of those that follow. */
  private static final int[] COPIES = new int[256];

  static {
    for (int tag = 0; tag < COPIES.length; tag++) {
      COPIES[tag] =
          switch (tag & 3) {
            case NEAR_COPY -> ((tag >> 2 & 7) + 4) | (tag >> 5) << 8 | 0xff << 16;
            case FAR_COPY -> ((tag >> 2) + 1) | 0xffff << 16;
            default -> 0xff;
          };
    }
  }

  private final byte[] in;
  private final byte[] out;
  private int read;
  private int written;

  private SnappyDecoder(byte[] in, int from, byte[] out) {
    this.in = in;
    this.out = out;
    read = from;
  }

  /** Returns the bytes written, or -1 if the data is not that. The output needs slack. */
  static int decompress(PageCursor input, byte[] out, int size) {
    if (input.readVarint() != size) {
      return -1;
    }
    int length = input.remaining();
    SnappyDecoder decoder = new SnappyDecoder(input.bytes, input.take(length), out);
    int end = decoder.read + length;
    while (decoder.read < end - Long.BYTES) {
      decoder.pairs(Math.min(end - Long.BYTES, decoder.read + STRETCH));
    }
    while (decoder.read < end) {
      decoder.element();
    }
    return decoder.read == end ? decoder.written : -1;
  }

  private void pairs(int until) {
    int from = read;
    int to = written;
    while (from < until) {
      long word = LittleEndian.getLong(in, from);
      int tag = (int) word & 0xff;
      int copy = (int) word;
      if ((tag & 0xf3) == LITERAL) {
        // A literal of n = 1 to 4 bytes has the tag 4(n - 1), so the next tag is 2 tag + 16 bits
        // up.
        copy = (int) (word >>> (copy * 2 + 16));
        LittleEndian.setLong(out, to, word >>> 8);
        to += (tag >> 2) + 1;
        from += (tag >> 2) + 2;
      }
      int entry = COPIES[copy & 0xff];
      int length = entry & 0xff;
      int offset = (entry & 0x700) | (copy >>> 8 & entry >>> 16);
      if (length <= Long.BYTES && offset >= length) {
        LittleEndian.setLong(out, to, LittleEndian.getLong(out, to - offset));
      } else if (length <= 2 * Long.BYTES && offset >= Long.BYTES) {
        LittleEndian.setLong(out, to, LittleEndian.getLong(out, to - offset));
        LittleEndian.setLong(
            out, to + Long.BYTES, LittleEndian.getLong(out, to + Long.BYTES - offset));
      } else {
        read = from;
        written = to;
        element();
        from = read;
        to = written;
        continue;
      }
      to += length;
      from += (copy & 3) + 1;
    }
    read = from;
    written = to;
  }

  /** One literal or copy of any kind. */
  private void element() {
    int tag = in[read++] & 0xff;
    int length = (tag >> 2) + 1;
    if ((tag & 3) == LITERAL) {
      if (length > LONGEST_INLINE_LITERAL) {
        length = Math.addExact(number(length - LONGEST_INLINE_LITERAL), 1);
      }
      System.arraycopy(in, read, out, written, length);
      read += length;
      written += length;
      return;
    }
    int offset;
    if ((tag & 3) == NEAR_COPY) {
      length = (tag >> 2 & 7) + 4;
      offset = (tag >> 5) << 8 | number(1);
    } else {
      offset = number((tag & 3) == FAR_COPY ? 2 : 4);
    }
    if (offset == 0) {
      throw new ParquetDecodingException("a page's Snappy data copies from nowhere");
    }
    // A copy may overlap what it writes, which repeats the last bytes.
    for (int source = written - offset; length > 0; ) {
      int step = Math.min(length, written - source);
      System.arraycopy(out, source, out, written, step);
      written += step;
      length -= step;
    }
  }

  private int number(int bytes) {
    read += bytes;
    return Math.toIntExact(LittleEndian.getLong(in, read - bytes) & ((1L << (8 * bytes)) - 1));
  }
}
