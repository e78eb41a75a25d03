package dev.nimsum.format.parquet.encoding;

import dev.nimsum.error.Message;
import dev.nimsum.error.Refusal;
import dev.nimsum.error.UsageException;

/** Something that a valid Parquet file may have, but that nimsum cannot read. */
public final class UnsupportedFeature extends RuntimeException {
  private final Message what;

  public UnsupportedFeature(String what) {
    this(Message.of("%s", what));
  }

  public UnsupportedFeature(Message what) {
    super(what.toString());
    this.what = what;
  }

  /** Thrift takes a field for missing if its value is newer than the library. */
  public static void throwIfUnknown(String field, Exception failure) {
    if (String.valueOf(failure.getMessage()).contains("Required field '" + field + "'")) {
      throw new UnsupportedFeature("an unknown " + field);
    }
  }

  public UsageException in(String file) {
    return Refusal.BAD_INPUT
        .because(
            "%s has %s, which nimsum cannot read. Write it again with its writer's default settings",
            file, what)
        .causedBy(this);
  }
}
