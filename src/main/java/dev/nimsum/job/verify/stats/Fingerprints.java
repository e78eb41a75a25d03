package dev.nimsum.job.verify.stats;

import dev.nimsum.protocol.Case;
import java.io.Serializable;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A set of positions in bounded memory. When it is full it keeps the lowest hashes, so it is exact
 * up to a {@link #ceiling}, and any two such sets can be compared on the same fair sample.
 */
public final class Fingerprints implements Serializable {
  public static final int MOST = 100_000;

  private final int capacity;
  private long[] hashes = new long[16];
  private int size;
  private long ceiling = Long.MAX_VALUE;

  public Fingerprints(int capacity) {
    this.capacity = capacity;
  }

  /** Never negative. Baselines store it, so it changes only with their {@code format_version}. */
  public static long of(Case position) {
    long[] piles = position.piles();
    return of(ofGame(position.variant(), position.params()), piles, 0, piles.length);
  }

  /** The same for some piles, from what {@link #ofGame} gives. */
  public static long of(long game, long[] piles, int from, int to) {
    long hash = game;
    for (int pile = from; pile < to; pile++) {
      hash = mix(hash, piles[pile]);
    }
    return with(hash, to - from);
  }

  public static long ofGame(String variant, @Nullable String params) {
    return mix(mix(0, variant), params == null ? "" : params);
  }

  /** The fingerprint of a hash and a number together. */
  static long with(long hash, long number) {
    return mix(hash, number) >>> 1;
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

  public void add(long hash) {
    if (hash > ceiling) {
      return;
    }
    if (size == hashes.length) {
      compact();
      hashes = Arrays.copyOf(hashes, 2 * size + 16);
    }
    hashes[size++] = hash;
  }

  public void addAll(Fingerprints other) {
    long[] others = other.sorted();
    ceiling = Math.min(ceiling, other.ceiling);
    Arrays.stream(others).forEach(this::add);
  }

  public long[] sorted() {
    compact();
    return hashes;
  }

  /** Every hash up to this one that was added is still here. */
  public long ceiling() {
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
