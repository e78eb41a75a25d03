package dev.nimsum.format.parquet.encoding;

import dev.nimsum.batch.Leaf;
import java.util.Arrays;
import org.apache.parquet.io.ParquetDecodingException;
import org.jspecify.annotations.Nullable;

/**
 * Reads DELTA_LENGTH_BYTE_ARRAY and DELTA_BYTE_ARRAY, in which a value may also share a prefix with
 * the one before. The library's readers allocate whatever a damaged page claims.
 */
final class DeltaByteArrayDecoder implements ValueDecoder {
  private final @Nullable DeltaBinaryPackedDecoder prefixes;
  private final DeltaBinaryPackedDecoder suffixes;
  private final PageCursor input;
  private final int fixedLength;
  private final Leaf leaf;
  private final int longest;
  private byte[] value = {};
  private int length;

  /** {@code fixedLength} is 0 if values may have any length. */
  DeltaByteArrayDecoder(PageCursor input, boolean sharesPrefixes, int fixedLength, Leaf leaf) {
    prefixes = sharesPrefixes ? DeltaBinaryPackedDecoder.stepOver(input) : null;
    suffixes = DeltaBinaryPackedDecoder.stepOver(input);
    longest = sharesPrefixes ? input.remaining() : 0;
    this.input = input;
    this.fixedLength = fixedLength;
    this.leaf = leaf;
  }

  /** A value is put together from suffixes, so it is no longer than all of them. */
  @Override
  public int longestValue() {
    return longest;
  }

  @Override
  public boolean isExhausted() {
    return suffixes.isExhausted() && input.hasOnlyZerosLeft();
  }

  @Override
  public void read(long[] into, int from, int to) {
    long[] shared = new long[to - from];
    if (prefixes != null) {
      prefixes.read(shared, 0, shared.length);
    }
    suffixes.read(into, from, to);
    for (int i = from; i < to; i++) {
      int prefix = (int) shared[i - from];
      int suffix = (int) into[i];
      int start = input.take(suffix);
      if (prefix < 0 || prefix > length || (fixedLength > 0 && prefix + suffix != fixedLength)) {
        throw new ParquetDecodingException("a value has an impossible length");
      }
      length = prefix + suffix;
      if (value.length < length) {
        value = Arrays.copyOf(value, length);
      }
      System.arraycopy(input.bytes, start, value, prefix, suffix);
      into[i] = leaf.store(value, 0, length);
    }
  }
}
