package dev.nimsum.cli;

import org.jspecify.annotations.Nullable;

/** Finds an option that is needed before the command line is parsed, or when it cannot be. */
final class RawOptions {
  private RawOptions() {}

  static @Nullable String value(String[] arguments, String option) {
    for (int i = 0; i < arguments.length; i++) {
      if (arguments[i].startsWith(option + "=")) {
        return arguments[i].substring(option.length() + 1);
      }
      if (arguments[i].equals(option) && i + 1 < arguments.length) {
        return arguments[i + 1].startsWith("--") ? null : arguments[i + 1];
      }
    }
    return null;
  }
}
