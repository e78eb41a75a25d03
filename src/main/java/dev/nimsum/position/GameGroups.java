package dev.nimsum.position;

import dev.nimsum.batch.Column;
import dev.nimsum.batch.Leaf;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Sorts a batch's rows into groups whose variant and params cells have the same text. */
final class GameGroups {
  private static final int RECENT_BITS = 8;

  /** For so few, a pass for each is quicker than counters that wait for each other in memory. */
  private static final int FEW_GROUPS = 5;

  private final TextCells variants = new TextCells();
  private final TextCells params = new TextCells();

  /** By row. */
  private long[] variantCells = {};

  private long[] paramsCells = {};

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
    variantCells = variants.references(rows);
    paramsCells = params.references(rows);
    if (sorted.length <= rows) {
      slots = new int[4 * Integer.highestOneBit(rows)];
      groupVariants = new long[rows];
      groupParams = new long[rows];
      groupOfRow = new int[rows];
      sorted = new int[rows + 1];
      ends = new int[rows];
    }
  }

  /** Groups some rows, at least one, and returns the number of groups. */
  int group(int first, int end) {
    size = 0;
    slotMask = 4 * Integer.highestOneBit(end - first) - 1;
    Arrays.fill(slots, 0, slotMask + 1, 0);
    Arrays.fill(recent, 0);
    findGroups(first, end);
    if (size > FEW_GROUPS) {
      sortByCounting(first, end);
    } else {
      for (int group = 0; group < size; group++) {
        ends[group] = pickRows(group, first, end, start(group));
      }
    }
    return size;
  }

  private void findGroups(int first, int end) {
    for (int row = first; row < end; row = findRecentGroups(row + 1, end)) {
      groupOfRow[row] = findByText(variantCells[row], paramsCells[row]);
      recent[recentSlot(variantCells[row], paramsCells[row])] = groupOfRow[row] + 1;
    }
  }

  /** Stops at the first row whose cells it does not know. With no call in it, the loop is tight. */
  private int findRecentGroups(int first, int end) {
    for (int row = first; row < end; row++) {
      long variant = variantCells[row];
      long parameters = paramsCells[row];
      int group = recent[recentSlot(variant, parameters)] - 1;
      if (group < 0 || groupVariants[group] != variant || groupParams[group] != parameters) {
        return row;
      }
      groupOfRow[row] = group;
    }
    return end;
  }

  private static int recentSlot(long variant, long parameters) {
    return Leaf.hash(variant * 31 + parameters, RECENT_BITS);
  }

  private int pickRows(int group, int first, int end, int start) {
    int at = start;
    for (int row = first; row < end; row++) {
      sorted[at] = row;
      at += ((groupOfRow[row] ^ group) - 1) >>> 31;
    }
    return at;
  }

  private void sortByCounting(int first, int end) {
    Arrays.fill(ends, 0, size, 0);
    for (int row = first; row < end; row++) {
      ends[groupOfRow[row]]++;
    }
    for (int group = 0, start = 0; group < size; group++) {
      int rows = ends[group];
      ends[group] = start;
      start += rows;
    }
    for (int row = first; row < end; row++) {
      sorted[ends[groupOfRow[row]]++] = row;
    }
  }

  private int start(int group) {
    return group == 0 ? 0 : ends[group - 1];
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
    slots[slot] = size + 1;
    return size++;
  }

  /** Copies a group's rows, which ascend, and returns their number. */
  int copyRows(int group, int[] into) {
    int start = start(group);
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
