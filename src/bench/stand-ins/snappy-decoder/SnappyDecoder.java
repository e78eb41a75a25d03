package dev.nimsum.format.parquet.encoding;

import java.io.IOException;
import org.xerial.snappy.Snappy;

/** Leaves every page to snappy-java's native code. */
final class SnappyDecoder {
  static int decompress(PageCursor input, byte[] out, int size) throws IOException {
    int length = input.remaining();
    return Snappy.uncompress(input.bytes, input.take(length), length, out, 0);
  }
}
