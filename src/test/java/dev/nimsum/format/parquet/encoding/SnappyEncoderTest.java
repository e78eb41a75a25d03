package dev.nimsum.format.parquet.encoding;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.LongSummaryStatistics;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.xerial.snappy.Snappy;

class SnappyEncoderTest {
  @Test
  void theLibraryUnpacksWhatIsWritten() throws IOException {
    Random random = new Random(1);
    int[] seen = new int[5];
    for (int round = 0; round < 500; round++) {
      long base = random.nextLong() >> random.nextInt(64);
      long[] values = random.longs(1 + random.nextInt(300), 0, 2L << random.nextInt(34)).toArray();
      Arrays.setAll(values, i -> base + values[i]);
      LongSummaryStatistics bounds = Arrays.stream(values).summaryStatistics();
      int varying =
          SnappyEncoder.varyingBytes(values, values.length, bounds.getMin(), bounds.getMax());
      seen[varying]++;
      if (varying == 0) {
        continue;
      }
      byte[] head = new byte[random.nextInt(100)];
      random.nextBytes(head);
      PageBuffer levels = new PageBuffer();
      levels.add(head, 0, head.length);
      PageBuffer packed = new PageBuffer();
      SnappyEncoder.compress(levels, values, values.length, varying, packed);

      ByteBuffer expected = ByteBuffer.allocate(head.length + values.length * Long.BYTES);
      expected.put(head).order(ByteOrder.LITTLE_ENDIAN).asLongBuffer().put(values);
      assertThat(Snappy.uncompress(Arrays.copyOf(packed.array, packed.size)))
          .isEqualTo(expected.array());
    }
    assertThat(seen).doesNotContain(0);
  }
}
