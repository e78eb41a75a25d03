package dev.nimsum.theory;

import java.util.BitSet;
import java.util.stream.IntStream;

/** The infinite subtraction sets. */
public enum InfiniteSet implements MoveSet {
  SQUARES,
  PRIMES,
  FIBONACCI;

  @SuppressWarnings("ImmutableEnumChecker") // A memo, which no caller can observe.
  private volatile Listing listing = new Listing(0, new int[0]);

  @SuppressWarnings("ArrayRecordComponent")
  private record Listing(int bound, int[] members) {}

  @Override
  public int[] upTo(int bound) {
    Listing known = listing;
    if (known.bound < bound) {
      int generous = Math.max(bound, 2 * Math.min(known.bound, 1 << 24));
      known = new Listing(generous, list(generous));
      listing = known;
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
      case FIBONACCI -> fibonacci(bound);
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

  private static int[] fibonacci(int bound) {
    IntStream.Builder members = IntStream.builder();
    int previous = 1;
    int current = 1;
    while (current <= bound) {
      members.add(current);
      current += previous;
      previous = current - previous;
    }
    return members.build().toArray();
  }
}
