package dev.nimsum.solve.search;

import java.util.Arrays;
import java.util.stream.IntStream;

/** Turns lists of numbers into {@link Keys} and back, for one thread. */
final class NumberKeys {
  private static final int PACKED_BITS = 57;
  private static final int LONGEST_VARINT = 10;
  private static final int[] BITS_EACH =
      IntStream.rangeClosed(0, PACKED_BITS)
          .map(count -> PACKED_BITS / Math.max(1, count))
          .toArray();

  private long[] body = {};

  /** The place of the next byte in the body of a long key. */
  private int place;

  /** A short key has the count, and the numbers in even shares of the rest. */
  void add(long[] numbers, int from, int to, Keys out) {
    int count = to - from;
    if (count <= PACKED_BITS) {
      int bits = BITS_EACH[count];
      long packed = 0;
      long all = 0;
      for (int i = from; i < to; i++) {
        packed = packed << bits | numbers[i];
        all |= numbers[i];
      }
      if (all >>> bits == 0) {
        out.add((long) count << PACKED_BITS | packed);
        return;
      }
    }
    addLong(numbers, from, to, out);
  }

  /** The count and the numbers, with seven bits to a byte. */
  private void addLong(long[] numbers, int from, int to, Keys out) {
    int room = (int) (LONGEST_VARINT * (to - from + 2L) / Long.BYTES);
    if (body.length < room) {
      body = new long[room];
    }
    place = 0;
    write(to - from);
    for (int i = from; i < to; i++) {
      write(numbers[i]);
    }
    int count = (place + Long.BYTES - 1) / Long.BYTES;
    try {
      out.add(body, count);
    } finally {
      Arrays.fill(body, 0, count, 0);
    }
  }

  private void write(long number) {
    long rest = number;
    for (; rest >>> 7 != 0; rest >>>= 7) {
      body[place >> 3] |= ((rest & 0x7f) | 0x80) << (Byte.SIZE * place++);
    }
    body[place >> 3] |= rest << (Byte.SIZE * place++);
  }

  /** In a new array. */
  long[] numbers(long[] keys, int at) {
    long first = keys[at];
    if (!Keys.isShort(first)) {
      place = 0;
      long[] numbers = new long[(int) read(keys, at + 1)];
      Arrays.setAll(numbers, i -> read(keys, at + 1));
      return numbers;
    }
    long[] numbers = new long[(int) (first << 1 >>> (PACKED_BITS + 1))];
    int bits = BITS_EACH[numbers.length];
    for (int i = numbers.length - 1; i >= 0; i--, first >>>= bits) {
      numbers[i] = first & ((1L << bits) - 1);
    }
    return numbers;
  }

  private long read(long[] keys, int start) {
    long number = 0;
    for (int shift = 0; ; shift += 7) {
      long next = keys[start + (place >> 3)] >>> (Byte.SIZE * place++);
      number |= (next & 0x7f) << shift;
      if ((next & 0x80) == 0) {
        return number;
      }
    }
  }
}
