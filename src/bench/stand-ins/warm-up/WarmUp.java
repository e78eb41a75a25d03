package dev.nimsum.cli;

/** Leaves the JVM as it is. */
final class WarmUp {
  private WarmUp() {}

  static void start() {}
}
