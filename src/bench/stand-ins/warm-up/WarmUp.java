package dev.nimsum.cli.process;

/** Leaves the JVM as it is. */
final class WarmUp {
  private WarmUp() {}

  static void start() {}
}
