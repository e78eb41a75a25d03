package dev.nimsum.batch;

import java.io.Serializable;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.jspecify.annotations.Nullable;

/**
 * The values of one primitive field, as Parquet stores them: a run of entries, each with a
 * repetition level (0 starts a row) and a definition level (below the maximum, something is null or
 * empty). Outside a list, entry {@code i} is row {@code i}.
 *
 * <p>Every entry has a slot in {@link #values}, which means nothing unless the entry {@link
 * #isPresent}. A slot holds an integer (sign-extended), a boolean as 0 or 1, the raw bits of a
 * float or double, or a {@link #reference} to bytes in {@link #heap}. The arrays are handed out for
 * bulk work; they may be longer than their content, and are replaced when they grow.
 */
public final class Leaf implements Serializable {
  /** 2^64 over the golden ratio: multiplying by it spreads keys over the top bits. */
  private static final long MIX = 0x9e3779b97f4a7c15L;

  /** Loops move whole words, and so go past the last byte. */
  private static final int NARROW_SLACK = 32;

  /** What a reader knows of where the values are stored, by which a writer may copy them. */
  public interface Provenance {}

  private final PrimitiveTypeName type;
  private final int maxRepetition;
  private final int maxDefinition;

  private long[] values = {};
  private byte[] definitions = {};
  private byte[] repetitions = {};
  private int[] rowStarts = {0};
  private byte[] heap = {};
  private int heapSize;
  private int size;
  private int rows;
  private transient @Nullable Provenance provenance;

  /** So many entries are known to have a value. */
  private int presentEntries;

  private byte[] narrow = {};

  /** So many entries have been tried as bytes, and whether they fitted. */
  private int narrowedEntries;

  private boolean isNarrow;

  /** Whether a reader has filled in just the bytes, and nobody has asked for the slots yet. */
  private boolean isOnlyNarrow;

  public Leaf(PrimitiveTypeName type, int maxRepetition, int maxDefinition) {
    this.type = type;
    this.maxRepetition = maxRepetition;
    this.maxDefinition = maxDefinition;
  }

  public static long reference(int offset, int length) {
    return (long) offset << 32 | length;
  }

  public static int offset(long reference) {
    return (int) (reference >>> 32);
  }

  public static int length(long reference) {
    return (int) reference;
  }

  /** A hash of some bytes, taken a word at a time. */
  public static int hash(byte[] bytes, int from, int length) {
    long hash = length;
    int at = from;
    for (; from + length - at >= Long.BYTES; at += Long.BYTES) {
      hash = Long.rotateLeft((hash + LittleEndian.getLong(bytes, at)) * MIX, 29);
    }
    for (; at < from + length; at++) {
      hash = Long.rotateLeft(hash, 8) ^ bytes[at];
    }
    return (int) (((hash ^ (hash >>> 32)) * MIX) >>> 32);
  }

  /** A hash of {@code bits} bits, for small caches that are keyed by references. */
  public static int hash(long reference, int bits) {
    return (int) ((reference * MIX) >>> (Long.SIZE - bits));
  }

  public PrimitiveTypeName type() {
    return type;
  }

  public boolean holdsBytes() {
    return holdsBytes(type);
  }

  public static boolean holdsBytes(PrimitiveTypeName type) {
    return type == PrimitiveTypeName.BINARY
        || type == PrimitiveTypeName.FIXED_LEN_BYTE_ARRAY
        || type == PrimitiveTypeName.INT96;
  }

  public @Nullable Provenance provenance() {
    return provenance;
  }

  public void setProvenance(Provenance provenance) {
    this.provenance = provenance;
  }

  public int maxRepetition() {
    return maxRepetition;
  }

  public int maxDefinition() {
    return maxDefinition;
  }

  public long[] values() {
    if (isOnlyNarrow) {
      widen();
    }
    return values;
  }

  private void widen() {
    isOnlyNarrow = false;
    for (int entry = 0; entry < narrowedEntries; entry++) {
      values[entry] = narrow[entry] & 0xff;
    }
  }

  public byte[] definitions() {
    return definitions;
  }

  /** Empty unless the leaf is inside a list. */
  public byte[] repetitions() {
    return repetitions;
  }

  public byte[] heap() {
    return heap;
  }

  public int heapSize() {
    return heapSize;
  }

  /** The number of entries. */
  public int size() {
    return size;
  }

  public int rows() {
    return maxRepetition == 0 ? size : rows;
  }

  /** The first entry of a row. Every row has at least one, and ends where the next starts. */
  public int start(int row) {
    return maxRepetition == 0 ? row : rowStarts[row];
  }

  /** Copies the {@link #start} of so many rows, from the {@code first} on. */
  public void copyStarts(int first, int count, int[] into) {
    if (maxRepetition > 0) {
      System.arraycopy(rowStarts, first, into, 0, count);
    } else {
      for (int i = 0; i < count; i++) {
        into[i] = first + i;
      }
    }
  }

  public boolean isPresent(int entry) {
    return definitions[entry] == maxDefinition;
  }

  /** 1 for a value and 0 for a null, without a branch, since nulls often fall at random. */
  public static int isPresent(int definition, int maxDefinition) {
    return (maxDefinition - 1 - definition) >>> 31;
  }

  /** Whether all entries from {@code from} up to {@code to}, at least one, have a value. */
  public boolean allPresent(int from, int to) {
    return isPresent(from) && Arrays.equals(definitions, from, to - 1, definitions, from + 1, to);
  }

  /** Looks at each entry only once, however many files ask. */
  public boolean hasNoNulls() {
    if (presentEntries < size && allPresent(presentEntries, size)) {
      presentEntries = size;
    }
    return presentEntries == size;
  }

  /**
   * The values as one byte each, followed by room for a word; null unless all are present and are
   * numbers from 0 to 255. They are copied once, for all who ask, so the leaf must be complete.
   */
  public byte @Nullable [] narrowValues() {
    if (narrowedEntries != size) {
      narrowedEntries = size;
      isNarrow = size > 0 && !holdsBytes() && hasNoNulls() && narrow();
    }
    return isNarrow ? narrow : null;
  }

  private boolean narrow() {
    if ((values()[0] | values[size / 2] | values[size - 1]) >>> Byte.SIZE != 0) {
      return false;
    }
    return copyAsBytes(values, size, narrowRoom(), 0);
  }

  private byte[] narrowRoom() {
    if (narrow.length < values.length + NARROW_SLACK) {
      narrow = Arrays.copyOf(narrow, values.length + NARROW_SLACK);
    }
    return narrow;
  }

  /**
   * The array in which a reader must now put the entries {@code from} one on as bytes, in place of
   * their slots. It is null if the earlier entries did not come so.
   */
  public byte @Nullable [] fillNarrow(int from) {
    if (from > 0 && !isOnlyNarrow) {
      return null;
    }
    isOnlyNarrow = true;
    isNarrow = true;
    narrowedEntries = size;
    return narrowRoom();
  }

  /** Copies the first {@code count} numbers to a place, and tells whether they all fitted. */
  public static boolean copyAsBytes(long[] numbers, int count, byte[] into, int at) {
    long bits = 0;
    for (int i = 0; i < count; i++) {
      bits |= numbers[i];
      into[at + i] = (byte) numbers[i];
    }
    return bits >>> Byte.SIZE == 0;
  }

  public String text(int entry) {
    return new String(heap, offset(values[entry]), length(values[entry]), StandardCharsets.UTF_8);
  }

  /** The bytes that some entries take once every value has a copy of its own. */
  public long expandedBytes(int from, int to) {
    long bytes = (long) (to - from) * Long.BYTES;
    if (holdsBytes()) {
      for (int entry = from; entry < to; entry++) {
        bytes += (long) length(values[entry]) * isPresent(definitions[entry], maxDefinition);
      }
    }
    return bytes;
  }

  /** Drops all rows but the first few. */
  public void truncate(int keptRows) {
    var unused = values();
    size = start(keptRows);
    rows = keptRows;
    forgetFindings();
  }

  private void forgetFindings() {
    presentEntries = 0;
    narrowedEntries = 0;
    isNarrow = false;
    isOnlyNarrow = false;
  }

  public void clear() {
    clearKeeping(0);
  }

  /** Makes this so many rows of null, to {@link #set} in any order. It must not be in a list. */
  public void blank(int count) {
    clear();
    reserve(count);
    Arrays.fill(definitions, 0, count, (byte) 0);
    size = count;
  }

  public void set(int row, long value) {
    values[row] = value;
    definitions[row] = (byte) maxDefinition;
  }

  /** Gives the first {@code count} of these rows one value. */
  public void set(int[] rows, int count, long value) {
    long[] slots = values;
    byte[] levels = definitions;
    for (int i = 0; i < count; i++) {
      slots[rows[i]] = value;
      levels[rows[i]] = (byte) maxDefinition;
    }
  }

  /** Drops all entries but keeps the start of the heap, where a dictionary may lie. */
  public void clearKeeping(int heapBytes) {
    size = 0;
    rows = 0;
    forgetFindings();
    heapSize = heapBytes;
  }

  /** Makes references point into a reader's own buffer. Do not {@link #store} after this. */
  public void borrowHeap(byte[] buffer) {
    heap = buffer;
    heapSize = buffer.length;
  }

  /** Copies bytes to the heap, and returns the reference to them. */
  public long store(byte[] bytes, int from, int length) {
    if (heap.length - heapSize < length) {
      heap = Arrays.copyOf(heap, grown(heap.length, Math.addExact(heapSize, length)));
    }
    System.arraycopy(bytes, from, heap, heapSize, length);
    heapSize += length;
    return reference(heapSize - length, length);
  }

  public long store(String text) {
    byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
    return store(bytes, 0, bytes.length);
  }

  /** Adds a row of one value. */
  public void add(long value) {
    add(0, maxDefinition, value);
  }

  /** Adds a row in which the whole column is null. */
  public void addNull() {
    add(0, 0, 0);
  }

  public void add(int repetition, int definition, long value) {
    int entry = size;
    if (entry == values.length) {
      grow(entry + 1);
    }
    values()[entry] = value;
    definitions[entry] = (byte) definition;
    if (maxRepetition == 0) {
      size = entry + 1;
    } else {
      repetitions[entry] = (byte) repetition;
      extend(1, repetition == 0);
    }
  }

  /** Adds a row to a leaf of {@link ColumnTypes#listOf}. */
  public void addList(long[] elements, int from, int to) {
    int count = to - from;
    if (count == 0) {
      add(0, ColumnTypes.EMPTY_LIST, 0);
      return;
    }
    reserve(count);
    System.arraycopy(elements, from, values(), size, count);
    Arrays.fill(definitions, size, size + count, (byte) maxDefinition);
    Arrays.fill(repetitions, size + 1, size + count, (byte) 1);
    repetitions[size] = 0;
    extend(count, true);
  }

  /** Adds a row of a leaf with the same type, or of one that lacks only an optional top level. */
  public void addRow(Leaf source, int row) {
    int shift = maxDefinition - source.maxDefinition;
    for (int entry = source.start(row); entry < source.start(row + 1); entry++) {
      long value = source.values()[entry];
      if (holdsBytes() && source.isPresent(entry)) {
        value = store(source.heap, offset(value), length(value));
      }
      int repetition = maxRepetition == 0 ? 0 : source.repetitions[entry];
      add(repetition, source.definitions[entry] + shift, value);
    }
  }

  /** Becomes a copy of a leaf with the same type. It must be empty. */
  void copyAll(Leaf source) {
    size = source.size;
    rows = source.rows;
    values = Arrays.copyOf(source.values(), size);
    definitions = Arrays.copyOf(source.definitions, size);
    if (maxRepetition > 0) {
      repetitions = Arrays.copyOf(source.repetitions, size);
      rowStarts = Arrays.copyOf(source.rowStarts, rows + 1);
    }
    long original = -1;
    long copy = 0;
    for (int entry = 0; holdsBytes() && entry < size; entry++) {
      if (isPresent(entry)) {
        if (values[entry] != original) {
          original = values[entry];
          copy = store(source.heap, offset(original), length(original));
        }
        values[entry] = copy;
      }
    }
  }

  /**
   * Shows the entries of a leaf that lies in more structs, and is null where one of those is. Only
   * the definition levels are its own, so it is good as long as the source is, and only to read.
   */
  public void share(Leaf source) {
    values = source.values;
    repetitions = source.repetitions;
    rowStarts = source.rowStarts;
    heap = source.heap;
    heapSize = source.heapSize;
    size = source.size;
    rows = source.rows;
    narrow = source.narrow;
    narrowedEntries = source.narrowedEntries;
    isNarrow = source.isNarrow;
    isOnlyNarrow = source.isOnlyNarrow;
    if (definitions.length < source.definitions.length) {
      definitions = new byte[source.definitions.length];
    }
    presentEntries = source.hasNoNulls() ? size : 0;
    Arrays.fill(definitions, 0, presentEntries, (byte) maxDefinition);
    int structs = source.maxDefinition - maxDefinition;
    for (int entry = presentEntries; entry < size; entry++) {
      definitions[entry] = (byte) Math.max(0, source.definitions[entry] - structs);
    }
  }

  /** Makes room, so that a caller can fill the arrays from {@link #size} on and {@link #extend}. */
  public void reserve(int entries) {
    if (values.length - size < entries) {
      grow(Math.addExact(size, entries));
    }
  }

  private void grow(int needed) {
    int capacity = grown(values.length, needed);
    values = Arrays.copyOf(values, capacity);
    definitions = Arrays.copyOf(definitions, capacity);
    if (maxRepetition > 0) {
      repetitions = Arrays.copyOf(repetitions, capacity);
    }
  }

  /**
   * Takes in entries that the caller has written. In a list they start one row or continue the
   * last; outside a list each is a row.
   */
  public void extend(int entries, boolean startsRow) {
    size += entries;
    narrowedEntries = Math.min(narrowedEntries, size);
    if (maxRepetition == 0) {
      return;
    }
    if (startsRow && ++rows == rowStarts.length) {
      rowStarts = Arrays.copyOf(rowStarts, grown(rows, rows + 1));
    }
    rowStarts[rows] = size;
  }

  /**
   * Takes in entries of a list, and starts a row at each whose repetition level is 0. It stops
   * before the row after the {@code mostRows}. A word may be read past the levels.
   */
  public void extend(byte[] repetitionLevels, int from, int to, int mostRows) {
    if (rowStarts.length < rows + to - from + 1) {
      rowStarts = Arrays.copyOf(rowStarts, grown(rowStarts.length, rows + to - from + 1));
    }
    int found = findStarts(repetitionLevels, from, to, size - from, rowStarts, rows);
    size = found > mostRows ? rowStarts[mostRows] : size + to - from;
    rows = Math.min(found, mostRows);
    rowStarts[rows] = size;
  }

  /** It branches once for 64 levels and not for each list, whose length cannot be foreseen. */
  private static int findStarts(byte[] levels, int from, int to, int shift, int[] starts, int row) {
    int next = row;
    for (int at = from; at < to; at += Long.SIZE) {
      long zeros = LittleEndian.zeroBits(levels, at, Math.min(Long.SIZE, to - at));
      for (; zeros != 0; zeros &= zeros - 1) {
        starts[next++] = at + shift + Long.numberOfTrailingZeros(zeros);
      }
    }
    return next;
  }

  private static int grown(int capacity, int needed) {
    return Math.max(needed, capacity + (capacity >> 1) + 4);
  }
}
