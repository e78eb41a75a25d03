package dev.nimsum.write;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The labeled rows of a batch, game by game. Where folders follow the game, this is also how the
 * rows go to the files, and they need not be sorted again.
 */
public final class GameRows {
  /** The rows of one game are {@code rows[start]} up to {@code rows[end]}, which ascend. */
  record Group(String variant, int start, int end, int firstWins) {}

  final List<Group> groups = new ArrayList<>();
  int[] rows = {};
  int count;

  public void clear() {
    groups.clear();
    count = 0;
  }

  /** Adds the first {@code size} of these rows, of which the first player wins so many. */
  public void add(String variant, int[] ascending, int size, int firstWins) {
    if (size == 0) {
      return;
    }
    if (rows.length < count + size) {
      rows = Arrays.copyOf(rows, 2 * (count + size));
    }
    System.arraycopy(ascending, 0, rows, count, size);
    groups.add(new Group(variant, count, count + size, firstWins));
    count += size;
  }

  /** Copies the rows of all games in their order. */
  void copyAscending(int[] into) {
    int least = Integer.MAX_VALUE;
    int largest = 0;
    for (Group group : groups) {
      least = Math.min(least, rows[group.start]);
      largest = Math.max(largest, rows[group.end - 1]);
    }
    if (largest - least == count - 1) {
      countUp(least, into, count);
    } else {
      mergeAroundGaps(least, largest, into);
    }
  }

  private static void countUp(int first, int[] into, int count) {
    for (int i = 0; i < count; i++) {
      into[i] = first + i;
    }
  }

  private void mergeAroundGaps(int least, int largest, int[] into) {
    boolean[] isLabeled = new boolean[largest + 1];
    for (int i = 0; i < count; i++) {
      isLabeled[rows[i]] = true;
    }
    for (int row = least, at = 0; row <= largest; row++) {
      if (isLabeled[row]) {
        into[at++] = row;
      }
    }
  }
}
