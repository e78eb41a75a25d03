package dev.nimsum.format.parquet.encoding;

import dev.nimsum.error.UsageException;

/** Something that a valid Parquet file may have, but that nimsum cannot read. */
public final class UnsupportedFeature extends RuntimeException {
  public UnsupportedFeature(String what) {
    super(what);
  }

  /** Thrift takes a field for missing if its value is newer than the library. */
  public static void throwIfUnknown(String field, Exception failure) {
    if (String.valueOf(failure.getMessage()).contains("Required field '" + field + "'")) {
      throw new UnsupportedFeature("an unknown " + field);
    }
  }

  public UsageException in(String file) {
    return new UsageException(
        "%s has %s, which nimsum cannot read. Write it again with its writer's default settings"
            .formatted(file, getMessage()),
        this);
  }
}
