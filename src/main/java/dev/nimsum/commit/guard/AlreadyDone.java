package dev.nimsum.commit.guard;

/**
 * An earlier attempt of this application reached an outcome, and died before it could tell the
 * cluster. That outcome stands.
 */
public final class AlreadyDone extends RuntimeException {

  private final byte[] summary;
  private final int exitCode;

  AlreadyDone(byte[] summary, int exitCode) {
    super("an earlier attempt has ended this job with exit code " + exitCode);
    this.summary = summary;
    this.exitCode = exitCode;
  }

  public byte[] summary() {
    return summary;
  }

  public int exitCode() {
    return exitCode;
  }
}
