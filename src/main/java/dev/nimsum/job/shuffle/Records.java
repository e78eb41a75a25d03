package dev.nimsum.job.shuffle;

import java.util.Arrays;
import java.util.function.IntPredicate;

/**
 * What jobs shuffle, side by side in one array. A record has a key, a {@linkplain Places place}, a
 * value, a count and a note. A key is a number, or else a text with its hash for that number. A
 * note holds whatever else there is to say, and records that say the same share one.
 *
 * <p>Like a batch, the records that an RDD gives are good only until the task takes the next.
 * Sending them uses them up.
 */
public final class Records {
  /** In place of a record's number. */
  public static final int NONE = -1;

  static final int KEY = 0;
  static final int KEY_TEXT = 1;
  static final int NOTE = 2;
  static final int PLACE = 3;
  static final int VALUE = 4;
  static final int COUNT = 5;
  static final int WORDS = 6;

  private final Texts keyTexts = new Texts();
  private final Texts notes = new Texts();
  private long[] words = {};
  private int size;

  public int size() {
    return size;
  }

  /** About the memory that they need. */
  public long bytes() {
    return (long) size * WORDS * Long.BYTES + keyTexts.bytes() + notes.bytes();
  }

  public void clear() {
    size = 0;
    keyTexts.clear();
    notes.clear();
  }

  /** Becomes so many records with no key and no note, whose places count up. */
  public void blank(int records, long firstPlace) {
    clear();
    reserve(records);
    size = records;
    Arrays.fill(words, 0, records * WORDS, 0);
    for (int record = 0; record < records; record++) {
      setPlace(record, firstPlace + record);
    }
  }

  private void reserve(int more) {
    int needed = (size + more) * WORDS;
    if (words.length < needed) {
      words = Arrays.copyOf(words, Math.max(needed, 2 * words.length));
    }
  }

  /** Adds a record with no key and no note, and returns its number. */
  public int add(long place, long value, long count) {
    reserve(1);
    int at = size * WORDS;
    words[at + KEY] = 0;
    words[at + KEY_TEXT] = Texts.EMPTY;
    words[at + NOTE] = Texts.EMPTY;
    words[at + PLACE] = place;
    words[at + VALUE] = value;
    words[at + COUNT] = count;
    return size++;
  }

  /** Adds a copy of another's record, and returns its number. */
  public int add(Records source, int record) {
    int copy = add(source.place(record), source.value(record), source.count(record));
    setKey(copy, source.key(record));
    words[copy * WORDS + KEY_TEXT] = keyTexts.add(source.keyTexts, source.keyText(record));
    copyNote(copy, source, record);
    return copy;
  }

  /** It spoils the others. */
  void addAll(Records others) {
    takeTexts(others);
    reserve(others.size);
    System.arraycopy(others.words, 0, words, size * WORDS, others.size * WORDS);
    size += others.size;
  }

  /** Copies the texts of other records, which then have the numbers of the copies. */
  void takeTexts(Records others) {
    for (int at = KEY_TEXT; others.keyTexts.size() > 1 && at < others.size * WORDS; at += WORDS) {
      others.words[at] = keyTexts.add(others.keyTexts, (int) others.words[at]);
    }
    for (int at = NOTE; others.notes.size() > 1 && at < others.size * WORDS; at += WORDS) {
      others.words[at] = notes.share(others.notes, (int) others.words[at]);
    }
  }

  /** Undoes that for these, but drops the records behind so many bytes of text. */
  void fetchTexts(Records holder, int mostBytes) {
    holder.keyTexts.expect(words, KEY_TEXT, WORDS, size);
    int record = 0;
    for (; record < size && keyTexts.bytes() + notes.bytes() < mostBytes; record++) {
      words[record * WORDS + KEY_TEXT] = keyTexts.add(holder.keyTexts, keyText(record));
      setNote(record, notes.share(holder.notes, note(record)));
    }
    size = record;
  }

  /** Copies of some of them. */
  public Records select(IntPredicate wanted) {
    Records chosen = new Records();
    for (int record = 0; record < size; record++) {
      if (wanted.test(record)) {
        chosen.add(this, record);
      }
    }
    return chosen;
  }

  public long key(int record) {
    return words[record * WORDS + KEY];
  }

  /** A number in {@link #keyTexts}, which is that of the empty text if the key is a number. */
  public int keyText(int record) {
    return (int) words[record * WORDS + KEY_TEXT];
  }

  public Texts keyTexts() {
    return keyTexts;
  }

  public void setKey(int record, long number) {
    words[record * WORDS + KEY] = number;
    words[record * WORDS + KEY_TEXT] = Texts.EMPTY;
  }

  public void setKey(int record, long hash, byte[] text, int from, int length) {
    words[record * WORDS + KEY] = hash;
    words[record * WORDS + KEY_TEXT] = keyTexts.add(text, from, length);
  }

  boolean hasKeyOf(int record, Records others, int other) {
    if (key(record) != others.key(other)) {
      return false;
    }
    int text = others.keyText(other);
    Texts texts = others.keyTexts;
    return (text | keyText(record)) == Texts.EMPTY
        || keyTexts.areEqual(keyText(record), texts.heap(), texts.start(text), texts.length(text));
  }

  /** A number in {@link #notes}. */
  public int note(int record) {
    return (int) words[record * WORDS + NOTE];
  }

  public Texts notes() {
    return notes;
  }

  public void setNote(int record, int note) {
    words[record * WORDS + NOTE] = note;
  }

  void copyNote(int record, Records others, int other) {
    setNote(record, notes.share(others.notes, others.note(other)));
  }

  public long place(int record) {
    return words[record * WORDS + PLACE];
  }

  public void setPlace(int record, long place) {
    words[record * WORDS + PLACE] = place;
  }

  public long value(int record) {
    return words[record * WORDS + VALUE];
  }

  public void setValue(int record, long value) {
    words[record * WORDS + VALUE] = value;
  }

  public long count(int record) {
    return words[record * WORDS + COUNT];
  }

  public void setCount(int record, long count) {
    words[record * WORDS + COUNT] = count;
  }

  long[] words() {
    return words;
  }

  /** Adds packed records. */
  void unpack(Packing packing, byte[] packed, int start, int count) {
    reserve(count);
    packing.read(packed, start, words, size, count);
    size += count;
  }
}
