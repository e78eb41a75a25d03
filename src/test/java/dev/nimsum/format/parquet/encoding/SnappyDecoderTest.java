package dev.nimsum.format.parquet.encoding;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nimsum.batch.LittleEndian;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.xerial.snappy.Snappy;

class SnappyDecoderTest {
  private static byte[] unpack(byte[] packed, int size) {
    byte[] out = new byte[size + PageBuffer.SLACK];
    PageCursor input =
        new PageCursor(Arrays.copyOf(packed, packed.length + PageBuffer.SLACK), 0, packed.length);
    return SnappyDecoder.decompress(input, out, size) == size ? Arrays.copyOf(out, size) : null;
  }

  @Test
  void undoesTheLibrarysCompressionOfAnyMixOfNumbersRepeatsAndNoise() throws IOException {
    Random random = new Random(1);
    for (int trial = 0; trial < 400; trial++) {
      int size = random.nextInt(trial % 20 == 0 ? 200_000 : 900);
      byte[] data = new byte[size + Long.BYTES];
      for (int at = 0; at < size; ) {
        int end = Math.min(size, at + 1 + random.nextInt(300));
        int bits = 1 + random.nextInt(64);
        int distance = random.nextBoolean() ? 0 : 1 + random.nextInt(Math.min(20, at + 1));
        for (; at < end; at += distance == 0 || distance > at ? Long.BYTES : 1) {
          if (distance == 0 || distance > at) {
            LittleEndian.setLong(data, at, random.nextLong() >>> (64 - bits));
          } else {
            data[at] = data[at - distance];
          }
        }
      }
      byte[] plain = Arrays.copyOf(data, size);
      assertThat(unpack(Snappy.compress(plain), size)).isEqualTo(plain);
    }
  }

  @Test
  void readsTheFourByteOffsetsThatTheLibraryNeverWrites() {
    byte[] packed = {5, 4, 'a', 'b', 2 << 2 | 3, 2, 0, 0, 0};
    assertThat(unpack(packed, 5)).asString().isEqualTo("ababa");
  }

  @Test
  void refusesDataThatIsCutShort() throws IOException {
    byte[] packed =
        Snappy.compress("some text, some text, and more".getBytes(StandardCharsets.UTF_8));
    assertThat(unpack(Arrays.copyOf(packed, packed.length - 1), 30)).isNull();
  }
}
