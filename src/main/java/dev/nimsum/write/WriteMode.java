package dev.nimsum.write;

import java.util.Locale;

/** What to do about a result that exists already. */
public enum WriteMode {
  ERROR,
  OVERWRITE,
  APPEND,
  /** Replaces just the partitions that get rows. */
  OVERWRITE_PARTITIONS;

  /** Whether the new rows join the result, and so must have its columns. */
  public boolean adds() {
    return this == APPEND || this == OVERWRITE_PARTITIONS;
  }

  /** As {@code --mode} takes it. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
