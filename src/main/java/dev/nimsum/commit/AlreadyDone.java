package dev.nimsum.commit;

/**
 * An earlier attempt of this application reached an outcome, and died before it could tell the
 * cluster. That outcome stands.
 */
public final class AlreadyDone extends RuntimeException {
  /** The Hadoop setting that names the application, on a cluster that may start a driver twice. */
  public static final String APPLICATION_SETTING = "nimsum.application";

  /** The same name in a summary. */
  public static final String APPLICATION_FIELD = "application_id";

  private static final long serialVersionUID = 1;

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
