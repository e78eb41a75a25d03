package dev.nimsum.solve;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.function.LongUnaryOperator;

/**
 * Evaluates positions whose piles are single bytes, in a game whose value is an XOR over piles.
 * Each size is valued once. A word holds eight piles, so most rows take no branch on their length,
 * which the processor cannot foresee.
 */
public final class SmallPiles {
  public static final long EVERY_PILE = -1;

  /** The first, the third and so on. */
  public static final long EVERY_OTHER_PILE = 0x00ff00ff00ff00ffL;

  private static final int SIZES = 256;
  private static final VarHandle WORD =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  private final long[] bySize = new long[SIZES];
  private final long counted;
  private final boolean isNim;

  /**
   * @param pileValue is 0 for an empty pile, which stands in for those that do not count
   * @param counted a mask of the bytes in a word that count
   */
  public SmallPiles(LongUnaryOperator pileValue, long counted) {
    this.counted = counted;
    long differences = 0;
    for (int size = 0; size < SIZES; size++) {
      bySize[size] = pileValue.applyAsLong(size);
      differences |= bySize[size] ^ size;
    }
    isNim = differences == 0;
  }

  /** The value of at least one pile. The array goes on for seven more bytes. */
  public long value(byte[] piles, int from, int to) {
    long total = 0;
    int at = from;
    while (to - at > Long.BYTES) {
      total ^= valueOf((long) WORD.get(piles, at));
      at += Long.BYTES;
    }
    return total ^ valueOf((long) WORD.get(piles, at) & (-1L >>> (Byte.SIZE * (at - to))));
  }

  private long valueOf(long eightPiles) {
    long word = eightPiles & counted;
    if (isNim) {
      word ^= word >>> 32;
      word ^= word >>> 16;
      return (word ^ word >>> 8) & 0xff;
    }
    long total = 0;
    for (int shift = 0; shift < Long.SIZE; shift += Byte.SIZE) {
      total ^= bySize[(int) (word >>> shift) & 0xff];
    }
    return total;
  }
}
