package dev.nimsum.format.parquet.encoding;

import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.api.FuzzedDataProvider;
import java.io.IOException;
import java.util.Arrays;
import org.apache.parquet.bytes.HeapByteBufferAllocator;
import org.apache.parquet.column.values.delta.DeltaBinaryPackingValuesWriterForLong;
import org.apache.parquet.column.values.rle.RunLengthBitPackingHybridEncoder;

/**
 * Levels, ids and deltas that parquet-java has encoded decode to the same, in steps of any size.
 */
public final class LevelFuzzer {
  private interface Stretch {
    void read(long[] into, int from, int to);
  }

  private LevelFuzzer() {}

  public static void fuzzerTestOneInput(FuzzedDataProvider data) throws IOException {
    int width = data.consumeInt(1, 64);
    int step = data.consumeInt(1, 300);
    long[] values = new long[data.consumeInt(1, 1000)];
    for (int at = 0; at < values.length; ) {
      int end = Math.min(values.length, at + data.consumeInt(1, 20));
      Arrays.fill(values, at, end, data.consumeLong() >>> (Long.SIZE - width));
      at = end;
    }

    var deltas = new DeltaBinaryPackingValuesWriterForLong(64, 1024, new HeapByteBufferAllocator());
    Arrays.stream(values).forEach(deltas::writeLong);
    check(
        new DeltaBinaryPackedDecoder(cursor(deltas.getBytes().toByteArray()), false)::read,
        step,
        values);
    if (width >= Integer.SIZE) {
      return;
    }

    var runs = new RunLengthBitPackingHybridEncoder(width, 64, 1024, new HeapByteBufferAllocator());
    for (long value : values) {
      runs.writeInt((int) value);
    }
    byte[] encoded = runs.toBytes().toByteArray();
    check(new RleBitPackedDecoder(cursor(encoded), width)::read, step, values);
    if (width < Byte.SIZE) {
      RleBitPackedDecoder decoder = new RleBitPackedDecoder(cursor(encoded), width);
      byte[] levels = new byte[step + PageBuffer.SLACK];
      Stretch widened =
          (into, from, to) -> {
            decoder.read(levels, 0, to - from);
            for (int i = from; i < to; i++) {
              into[i] = levels[i - from];
            }
          };
      check(widened, step, values);
    }
  }

  private static void check(Stretch decoder, int step, long[] expected) {
    long[] decoded = new long[expected.length];
    for (int at = 0; at < decoded.length; at += step) {
      decoder.read(decoded, at, Math.min(decoded.length, at + step));
    }
    assertThat(decoded).isEqualTo(expected);
  }

  private static PageCursor cursor(byte[] bytes) {
    return new PageCursor(Arrays.copyOf(bytes, bytes.length + PageBuffer.SLACK), 0, bytes.length);
  }
}
