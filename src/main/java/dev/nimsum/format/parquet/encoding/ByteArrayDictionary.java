package dev.nimsum.format.parquet.encoding;

import dev.nimsum.batch.Leaf;
import java.util.Arrays;
import org.apache.parquet.schema.PrimitiveType;

/** Numbers the distinct byte strings of a column chunk in order of appearance. */
final class ByteArrayDictionary {
  final PlainByteArrays values;
  private final PrimitiveType type;
  private long[] references = new long[4];
  private int size;

  /** Open addressing, at most half full; a slot holds an id plus one. */
  private int[] slots = new int[8];

  ByteArrayDictionary(PrimitiveType type) {
    this.type = type;
    values = new PlainByteArrays(type);
  }

  int size() {
    return size;
  }

  int id(byte[] bytes, int from, int length) {
    int slot = find(bytes, from, length);
    if (slots[slot] != 0) {
      return slots[slot] - 1;
    }
    references[size++] = Leaf.reference(values.add(bytes, from, length), length);
    slots[slot] = size;
    if (size == references.length) {
      grow();
    }
    return size - 1;
  }

  /** The id of a value that is here already, or -1. */
  int knownId(byte[] bytes, int from, int length) {
    return slots[find(bytes, from, length)] - 1;
  }

  /** The values that the first {@code count} ids stand for. */
  PlainByteArrays spellOut(long[] ids, int count) {
    PlainByteArrays plain = new PlainByteArrays(type);
    for (int i = 0; i < count; i++) {
      long reference = references[(int) ids[i]];
      plain.add(values.bytes.array, Leaf.offset(reference), Leaf.length(reference));
    }
    return plain;
  }

  private void grow() {
    references = Arrays.copyOf(references, size * 2);
    slots = new int[size * 4];
    for (int id = 0; id < size; id++) {
      long reference = references[id];
      slots[find(values.bytes.array, Leaf.offset(reference), Leaf.length(reference))] = id + 1;
    }
  }

  private int find(byte[] bytes, int from, int length) {
    int mask = slots.length - 1;
    int slot = Leaf.hash(bytes, from, length) & mask;
    for (; slots[slot] != 0; slot = (slot + 1) & mask) {
      long known = references[slots[slot] - 1];
      int start = Leaf.offset(known);
      if (Arrays.equals(
          values.bytes.array, start, start + Leaf.length(known), bytes, from, from + length)) {
        break;
      }
    }
    return slot;
  }
}
