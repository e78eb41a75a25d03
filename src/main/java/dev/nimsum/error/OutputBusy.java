package dev.nimsum.error;

/** Another run holds the output. Nothing is wrong with this one, so it may be tried again later. */
public final class OutputBusy extends RuntimeException {
  public OutputBusy(String message) {
    super(message);
  }
}
