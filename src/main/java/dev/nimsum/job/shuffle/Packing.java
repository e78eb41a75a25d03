package dev.nimsum.job.shuffle;

import static dev.nimsum.job.shuffle.Records.WORDS;

import dev.nimsum.batch.LittleEndian;
import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * How some records are stored as bytes. Of each word only the low bytes are, in which the records
 * differ, so a word that a job does not use takes no room. Whole words are read and written, so
 * there must be one to spare behind the last record.
 */
final class Packing {
  static final int HEADER_BYTES = WORDS * (Long.BYTES + 1);

  /** By word: the high bytes that all records share, and the others as a mask and as a number. */
  private final long[] shared = new long[WORDS];

  private final long[] masks = new long[WORDS];
  private final int[] widths = new int[WORDS];
  private int stride;

  /** The words that have any bytes. */
  private final int[] stored = new int[WORDS];

  private int storedWords;

  private Packing() {}

  private void set(int word, long sample, int width) {
    widths[word] = width;
    masks[word] = width == Long.BYTES ? -1 : (1L << (Byte.SIZE * width)) - 1;
    shared[word] = sample & ~masks[word];
    stride += width;
    if (width > 0) {
      stored[storedWords++] = word;
    }
  }

  /** One that is to be {@linkplain #widened widened} for these records, at least one. */
  static Packing startingWith(Records records) {
    Packing packing = new Packing();
    System.arraycopy(records.words(), 0, packing.shared, 0, WORDS);
    packing.shared[Records.KEY_TEXT] = 0;
    packing.shared[Records.NOTE] = 0;
    return packing;
  }

  /** One that also holds these records, with their texts numbered up to these limits. */
  Packing widened(Records records, int lastKeyText, int lastNote) {
    long[] differences = differences(records);
    differences[Records.KEY_TEXT] = lastKeyText;
    differences[Records.NOTE] = lastNote;
    Packing wider = new Packing();
    for (int word = 0; word < WORDS; word++) {
      long bits = differences[word] | masks[word];
      wider.set(word, shared[word], Long.BYTES - Long.numberOfLeadingZeros(bits) / Byte.SIZE);
    }
    return Arrays.equals(widths, wider.widths) ? this : wider;
  }

  private long[] differences(Records records) {
    long key = 0;
    long place = 0;
    long value = 0;
    long count = 0;
    for (int record = 0; record < records.size(); record++) {
      key |= records.key(record) ^ shared[Records.KEY];
      place |= records.place(record) ^ shared[Records.PLACE];
      value |= records.value(record) ^ shared[Records.VALUE];
      count |= records.count(record) ^ shared[Records.COUNT];
    }
    long[] differences = new long[WORDS];
    differences[Records.KEY] = key;
    differences[Records.PLACE] = place;
    differences[Records.VALUE] = value;
    differences[Records.COUNT] = count;
    return differences;
  }

  /** The bytes of a record. */
  int stride() {
    return stride;
  }

  void write(long[] words, int record, byte[] out, int start) {
    int at = start;
    for (int i = 0; i < storedWords; i++) {
      LittleEndian.setLong(out, at, words[record * WORDS + stored[i]]);
      at += widths[stored[i]];
    }
  }

  void read(byte[] in, int start, long[] words, int first, int count) {
    int from = first * WORDS;
    int length = count * WORDS;
    System.arraycopy(shared, 0, words, from, WORDS);
    for (int done = WORDS; done < length; done *= 2) {
      System.arraycopy(words, from, words, from + done, Math.min(done, length - done));
    }
    for (int i = 0, at = start; i < storedWords; at += widths[stored[i++]]) {
      readWord(in, at, masks[stored[i]], words, from + stored[i], from + length);
    }
  }

  private void readWord(byte[] in, int start, long mask, long[] words, int from, int to) {
    for (int word = from, at = start; word < to; word += WORDS, at += stride) {
      words[word] |= LittleEndian.getLong(in, at) & mask;
    }
  }

  void writeHeader(ByteBuffer out) {
    for (int word = 0; word < WORDS; word++) {
      out.putLong(shared[word]).put((byte) widths[word]);
    }
  }

  static Packing readHeader(ByteBuffer in) {
    Packing packing = new Packing();
    for (int word = 0; word < WORDS; word++) {
      packing.set(word, in.getLong(), in.get());
    }
    return packing;
  }
}
