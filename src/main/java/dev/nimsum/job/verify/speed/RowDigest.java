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
      long rules =
          step(position.variant().hashCode())
              ^ ((long) Objects.hashCode(position.listedParams()) << 32);
      long columns = 0;
      if (!position.columns().isEmpty()) {
        for (Map.Entry<String, long[]> column : position.columns().entrySet()) {
          columns += mix(step(column.getKey().hashCode()), column.getValue());
        }
      }
      sum += mix(rules + columns, position.piles());
    }
    return new RowDigest(cases.length, sum);
  }

  public RowDigest plus(RowDigest other) {
    return new RowDigest(rows + other.rows, sumOfHashes + other.sumOfHashes);
  }

  /** Cheaper than the fingerprint of a failure, since every row pays for it. */
  private static long mix(long start, long[] values) {
    long hash = step(start + values.length);
    for (long value : values) {
      hash = step(hash + value);
    }
    return step(hash);
  }

  private static long step(long bits) {
    long product = bits * 0x9E3779B97F4A7C15L;
    return product ^ (product >>> 32);
  }
}
