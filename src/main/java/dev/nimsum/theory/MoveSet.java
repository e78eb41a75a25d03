package dev.nimsum.theory;

import java.io.Serializable;
import java.util.Arrays;

/** The numbers of stones that a move of a subtraction game may take. */
public interface MoveSet extends Serializable {

  /** In ascending order, at least those members that do not exceed the bound. Not to be changed. */
  int[] upTo(int bound);

  /** The largest member, or 0 if the set is infinite. */
  int largest();

  /** How many members of a sorted array are at most the bound. */
  static int countUpTo(int[] sorted, long bound) {
    if (sorted.length == 0 || bound >= sorted[sorted.length - 1]) {
      return sorted.length;
    }
    int found = Arrays.binarySearch(sorted, (int) bound);
    return found >= 0 ? found + 1 : -found - 1;
  }

  /** The set of these distinct, positive, ascending numbers. */
  static MoveSet of(int... members) {
    return new MoveSet() {
      @Override
      public int[] upTo(int bound) {
        return members;
      }

      @Override
      public int largest() {
        return members[members.length - 1];
      }
    };
  }
}
