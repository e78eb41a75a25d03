package dev.nimsum.job.verify.speed;

import dev.nimsum.protocol.Case;
import java.io.Serializable;
import java.util.Map;
import java.util.Objects;

/** Tells whether two runs gave their solvers the same rows, in whatever order and tasks. */
public record RowDigest(long rows, long sumOfHashes) implements Serializable {
  public static final RowDigest EMPTY = new RowDigest(0, 0);

  /** Baselines store sums of it, so it changes only with their {@code format_version}. */
  public static RowDigest of(Case[] cases) {
    long sum = 0;
    for (Case position : cases) {
      long rules = mix(position.variant().hashCode(), Objects.hashCode(position.listedParams()));
      long columns = 0;
      if (!position.columns().isEmpty()) {
        for (Map.Entry<String, long[]> column : position.columns().entrySet()) {
          columns += mix(mix(0, column.getKey().hashCode()), column.getValue());
        }
      }
      sum += mix(rules + columns, position.piles());
    }
    return new RowDigest(cases.length, sum);
  }

  public RowDigest plus(RowDigest other) {
    return new RowDigest(rows + other.rows, sumOfHashes + other.sumOfHashes);
  }

  private static long mix(long start, long[] values) {
    long hash = start;
    for (long value : values) {
      hash = mix(hash, value);
    }
    return mix(hash, values.length);
  }

  /** Cheaper than the fingerprint of a failure, since every row pays for it. */
  private static long mix(long hash, long value) {
    long bits = (hash + 1) * 0x9E3779B97F4A7C15L;
    bits = (bits ^ (bits >>> 32) ^ value) * 0xBF58476D1CE4E5B9L;
    return bits ^ (bits >>> 29);
  }
}
