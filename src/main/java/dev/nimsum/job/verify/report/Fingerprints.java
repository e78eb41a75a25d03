package dev.nimsum.job.verify.report;

import dev.nimsum.protocol.Case;
import java.io.Serializable;
import java.util.Arrays;

/**
 * A set of positions in bounded memory. When it is full it keeps the lowest hashes, so it is exact
 * up to a {@link #ceiling}, and any two such sets can be compared on the same fair sample.
 */
final class Fingerprints implements Serializable {
  static final int MOST = 100_000;

  private final int capacity;
  private long[] hashes = new long[16];
  private int size;
  private long ceiling = Long.MAX_VALUE;

  Fingerprints(int capacity) {
    this.capacity = capacity;
  }

  /** Never negative. Baselines store it, so it changes only with their {@code format_version}. */
  static long of(Case position) {
    long hash = mix(mix(0, position.variant()), position.params() == null ? "" : position.params());
    for (long pile : position.piles()) {
      hash = mix(hash, pile);
    }
    return mix(hash, position.piles().length) >>> 1;
  }

  private static long mix(long start, String text) {
    long hash = start;
    for (int i = 0; i < text.length(); i++) {
      hash = mix(hash, text.charAt(i));
    }
    return mix(hash, text.length());
  }

  /** One step of SplitMix64. */
  private static long mix(long hash, long value) {
    long bits = (hash ^ value) + 0x9E3779B97F4A7C15L;
    bits = (bits ^ (bits >>> 30)) * 0xBF58476D1CE4E5B9L;
    bits = (bits ^ (bits >>> 27)) * 0x94D049BB133111EBL;
    return bits ^ (bits >>> 31);
  }

  void add(long hash) {
    if (hash > ceiling) {
      return;
    }
    if (size == hashes.length) {
      compact();
      hashes = Arrays.copyOf(hashes, 2 * size + 16);
    }
    hashes[size++] = hash;
  }

  void addAll(Fingerprints other) {
    long[] others = other.sorted();
    ceiling = Math.min(ceiling, other.ceiling);
    Arrays.stream(others).forEach(this::add);
  }

  long[] sorted() {
    compact();
    return hashes;
  }

  /** Every hash up to this one that was added is still here. */
  long ceiling() {
    compact();
    return ceiling;
  }

  private void compact() {
    Arrays.sort(hashes, 0, size);
    int kept = 0;
    for (int i = 0; i < size && hashes[i] <= ceiling; i++) {
      if (kept > 0 && hashes[i] == hashes[kept - 1]) {
        continue;
      }
      if (kept == capacity) {
        ceiling = hashes[i] - 1;
      } else {
        hashes[kept++] = hashes[i];
      }
    }
    size = kept;
    hashes = Arrays.copyOf(hashes, size);
  }

  private Object writeReplace() {
    compact();
    return this;
  }
}
