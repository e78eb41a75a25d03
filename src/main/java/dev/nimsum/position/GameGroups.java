package dev.nimsum.position;

import dev.nimsum.batch.Column;
import dev.nimsum.batch.Leaf;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Sorts a batch's rows into groups whose variant and params cells have the same text. */
final class GameGroups {
  private static final int RECENT_BITS = 8;

  private final TextCells variants = new TextCells();
  private final TextCells params = new TextCells();

  /** By a hash of the cells' references, a group plus one. Cells from a dictionary share theirs. */
  private final int[] recent = new int[1 << RECENT_BITS];

  /** By a hash of the cells' text, a group plus one. Open addressing, at most half full. */
  private int[] slots = {};

  private int slotMask;

  /** By group, the references of the cells in its first row. */
  private long[] groupVariants = {};

  private long[] groupParams = {};
  private int[] groupOfRow = {};

  /** The rows group by group, and where each group ends among them. */
  private int[] sorted = {};

  private int[] ends = {};
  private int size;

  void bind(@Nullable Column variantColumn, @Nullable Column paramsColumn, int rows) {
    variants.bind(variantColumn);
    params.bind(paramsColumn);
    if (sorted.length < rows) {
      slots = new int[4 * Integer.highestOneBit(rows)];
      groupVariants = new long[rows];
      groupParams = new long[rows];
      groupOfRow = new int[rows];
      sorted = new int[rows];
      ends = new int[rows];
    }
  }

  /** Groups some rows, at least one, and returns the number of groups. */
  int group(int first, int end) {
    size = 0;
    slotMask = 4 * Integer.highestOneBit(end - first) - 1;
    Arrays.fill(slots, 0, slotMask + 1, 0);
    Arrays.fill(recent, 0);
    count(first, end);
    for (int group = 0, start = 0; group < size; group++) {
      int rows = ends[group];
      ends[group] = start;
      start += rows;
    }
    place(first, end);
    return size;
  }

  private void count(int first, int end) {
    for (int row = first; row < end; row++) {
      long variant = variants.reference(row);
      long parameters = params.reference(row);
      int slot = Leaf.hash(variant * 31 + parameters, RECENT_BITS);
      int group = recent[slot] - 1;
      if (group < 0 || groupVariants[group] != variant || groupParams[group] != parameters) {
        group = findByText(variant, parameters);
        recent[slot] = group + 1;
      }
      groupOfRow[row] = group;
      ends[group]++;
    }
  }

  private void place(int first, int end) {
    for (int row = first; row < end; row++) {
      sorted[ends[groupOfRow[row]]++] = row;
    }
  }

  private int findByText(long variant, long parameters) {
    int slot = (variants.hash(variant) * 31 + params.hash(parameters)) & slotMask;
    for (; slots[slot] != 0; slot = (slot + 1) & slotMask) {
      int group = slots[slot] - 1;
      if (variants.areEqual(variant, groupVariants[group])
          && params.areEqual(parameters, groupParams[group])) {
        return group;
      }
    }
    groupVariants[size] = variant;
    groupParams[size] = parameters;
    ends[size] = 0;
    slots[slot] = size + 1;
    return size++;
  }

  /** Copies a group's rows, which ascend, and returns their number. */
  int copyRows(int group, int[] into) {
    int start = group == 0 ? 0 : ends[group - 1];
    System.arraycopy(sorted, start, into, 0, ends[group] - start);
    return ends[group] - start;
  }

  @Nullable String variant(int group) {
    return variants.text(groupVariants[group]);
  }

  @Nullable String params(int group) {
    return params.text(groupParams[group]);
  }
}
