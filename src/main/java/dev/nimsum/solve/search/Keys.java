package dev.nimsum.solve.search;

import java.util.Arrays;

/**
 * A list of positions as a search holds them. A key is one negative word if the position fits into
 * it. Otherwise it is a head, which has a hash and a count, and then so many words.
 */
public class Keys {
  static final long MIX = 0x9e3779b97f4a7c15L;

  /** A longer position counts as several, so that the limit bounds the memory too. */
  private static final int WORDS_A_POSITION = 4;

  private static final int COUNT_BITS = 24;
  private static final long COUNT = (1L << COUNT_BITS) - 1;
  private static final long HEAD = 1L << 62;

  long[] words = new long[16];
  int size;

  /** Adds a position of up to 63 bits. */
  public final void add(long bits) {
    addWord(Long.MIN_VALUE | bits);
  }

  /** Adds a position of any length. */
  public final void add(long[] body, int count) {
    if (count > COUNT) {
      throw PositionTable.tooLong();
    }
    reserve(1 + count);
    long hash = count;
    for (int i = 0; i < count; i++) {
      words[size + 1 + i] = body[i];
      hash = Long.rotateLeft((hash + body[i]) * MIX, 29);
    }
    words[size] = HEAD | ((hash * MIX) >>> 2 & ~COUNT) | count;
    size += 1 + count;
  }

  public final void clear() {
    size = 0;
  }

  /** The array itself, which is replaced when it grows. */
  public final long[] words() {
    return words;
  }

  /** A hash of all its keys. */
  public final long fingerprint() {
    long hash = 0;
    for (int at = 0; at < size; at++) {
      hash = hash(hash + words[at]);
    }
    return hash;
  }

  final void addWord(long word) {
    reserve(1);
    words[size++] = word;
  }

  final void addWords(long[] source, int from, int to) {
    reserve(to - from);
    System.arraycopy(source, from, words, size, to - from);
    size += to - from;
  }

  private void reserve(int count) {
    if (size + count > words.length) {
      words = Arrays.copyOf(words, size + size / 2 + count);
    }
  }

  /** False for the small numbers that stand between keys in a list of options. */
  static boolean startsKey(long word) {
    return word >>> 62 != 0;
  }

  public static boolean isShort(long first) {
    return first < 0;
  }

  /** The words of the key that starts with this one. */
  public static int length(long first) {
    return first < 0 ? 1 : 1 + (int) (first & COUNT);
  }

  /** For how many positions it counts. */
  static int weight(long first) {
    return 1 + Math.max(0, length(first) - 2) / WORDS_A_POSITION;
  }

  static long hash(long first) {
    long mixed = first * MIX;
    return (mixed ^ (mixed >>> 32)) * MIX;
  }

  static int compare(long[] words, int one, int other) {
    return words[one] != words[other]
        ? Long.compare(words[one], words[other])
        : Arrays.compare(
            words, one, one + length(words[one]), words, other, other + length(words[other]));
  }
}
