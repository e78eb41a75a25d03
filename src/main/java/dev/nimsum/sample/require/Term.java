package dev.nimsum.sample.require;

import java.io.Serializable;
import java.util.Arrays;
import java.util.Map;
import java.util.Objects;

/** Some of the numbers of a case. */
public sealed interface Term extends Serializable {
  Place PILES = new Place(0, 1);

  /** The columns go by their names in small letters. The result is not to be changed. */
  long[] in(long[] piles, Map<String, long[]> columns);

  /** The term whose numbers decide this one's. */
  static Term source(Term term) {
    return term instanceof Count count ? count.list : term;
  }

  record Literal(long number) implements Term {
    @Override
    public long[] in(long[] piles, Map<String, long[]> columns) {
      return new long[] {number};
    }
  }

  record Column(String key) implements Term {
    @Override
    public long[] in(long[] piles, Map<String, long[]> columns) {
      return Objects.requireNonNull(columns.get(key), key);
    }
  }

  /** One number, counted from 0, of each part of the piles. */
  record Place(int index, int width) implements Term {
    @Override
    public long[] in(long[] piles, Map<String, long[]> columns) {
      if (width == 1) {
        return piles;
      }
      long[] numbers = new long[piles.length / width];
      Arrays.setAll(numbers, part -> piles[part * width + index]);
      return numbers;
    }

    void set(long[] piles, long[] numbers) {
      for (int part = 0; part < numbers.length; part++) {
        piles[part * width + index] = numbers[part];
      }
    }
  }

  /** A layout's count, whose list has {@code fixed + step * count} numbers. */
  record Count(Term list, long fixed, long step) implements Term {
    @Override
    public long[] in(long[] piles, Map<String, long[]> columns) {
      return new long[] {Math.max(0, (list.in(piles, columns).length - fixed) / step)};
    }
  }
}
