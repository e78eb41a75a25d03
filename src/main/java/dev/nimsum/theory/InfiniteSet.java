package dev.nimsum.theory;

import java.util.BitSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The infinite subtraction sets. */
public enum InfiniteSet implements MoveSet {
  SQUARES,
  PRIMES,
  FIBONACCI;

  @SuppressWarnings("ImmutableEnumChecker") // No caller can observe it.
  private volatile Memo memo = new Memo(0, new int[0]);

  @SuppressWarnings("ArrayRecordComponent")
  private record Memo(int bound, int[] members) {}

  @Override
  public int[] upTo(int bound) {
    Memo known = memo;
    if (known.bound < bound) {
      int generous = Math.max(bound, 2 * Math.min(known.bound, 1 << 24));
      known = new Memo(generous, list(generous));
      memo = known;
    }
    return known.members;
  }

  @Override
  public int largest() {
    return 0;
  }

  private int[] list(int bound) {
    return switch (this) {
      case SQUARES ->
          IntStream.iterate(1, n -> n * n <= bound, n -> n + 1).map(n -> n * n).toArray();
      case PRIMES -> primes(bound);
      case FIBONACCI ->
          Stream.iterate(
                  new int[] {1, 2},
                  pair -> pair[0] <= bound,
                  pair -> new int[] {pair[1], pair[0] + pair[1]})
              .mapToInt(pair -> pair[0])
              .toArray();
    };
  }

  private static int[] primes(int bound) {
    BitSet prime = new BitSet();
    prime.set(2, Math.max(2, bound + 1));
    for (int factor = 2; factor * factor <= bound; factor++) {
      if (prime.get(factor)) {
        for (int multiple = factor * factor; multiple <= bound; multiple += factor) {
          prime.clear(multiple);
        }
      }
    }
    return prime.stream().toArray();
  }
}
