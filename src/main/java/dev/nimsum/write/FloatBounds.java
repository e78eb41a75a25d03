package dev.nimsum.write;

import dev.nimsum.batch.Leaf;
import java.util.Map;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.jspecify.annotations.Nullable;

/**
 * What a table must know of a column of floats in a file, and Parquet's statistics do not tell. It
 * is noted in the file's footer.
 *
 * @param least of the values that are not NaN; above {@code largest} if there are none
 */
public record FloatBounds(long nans, double least, double largest) {
  static final FloatBounds NONE =
      new FloatBounds(0, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY);

  private static final String KEY = "nimsum.floats.";

  static boolean areKeptOf(Leaf leaf) {
    return leaf.maxRepetition() == 0
        && (leaf.type() == PrimitiveTypeName.FLOAT || leaf.type() == PrimitiveTypeName.DOUBLE);
  }

  FloatBounds plus(Leaf leaf, int[] rows, int count) {
    boolean isDouble = leaf.type() == PrimitiveTypeName.DOUBLE;
    long[] slots = leaf.values();
    long allNans = nans;
    double low = least;
    double high = largest;
    for (int i = 0; i < count; i++) {
      if (leaf.isPresent(rows[i])) {
        long slot = slots[rows[i]];
        double value = isDouble ? Double.longBitsToDouble(slot) : Float.intBitsToFloat((int) slot);
        if (Double.isNaN(value)) {
          allNans++;
        } else {
          low = Math.min(low, value);
          high = Math.max(high, value);
        }
      }
    }
    return new FloatBounds(allNans, low, high);
  }

  void note(int leaf, Map<String, String> footer) {
    footer.put(KEY + leaf, nans + " " + least + " " + largest);
  }

  /** Null for a leaf that holds no floats, or is in a list. */
  public static @Nullable FloatBounds noted(int leaf, Map<String, String> footer) {
    String note = footer.get(KEY + leaf);
    if (note == null) {
      return null;
    }
    String[] words = note.split(" ", -1);
    return new FloatBounds(
        Long.parseLong(words[0]), Double.parseDouble(words[1]), Double.parseDouble(words[2]));
  }
}
