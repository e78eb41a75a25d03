package dev.nimsum.cli.syntax;

import dev.nimsum.error.UsageException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;

/** What picocli does not do for options. */
public final class Options {
  private Options() {}

  public static void checkRange(String option, @Nullable Number value, long least, long most) {
    if (value != null && (value.longValue() < least || value.longValue() > most)) {
      String range =
          most < Integer.MAX_VALUE ? "from " + least + " to " + most : least + " or more";
      throw new UsageException(option + " is " + value + "; it must be " + range);
    }
  }

  /**
   * Refuses options that would do nothing. A config file may have them, since it serves other runs
   * too.
   */
  public static void refuseTyped(CommandSpec spec, List<String> options, String why) {
    for (String option : options) {
      if (spec.commandLine().getParseResult().hasMatchedOption(option)) {
        throw new UsageException(option + " " + why + "; leave it out");
      }
    }
  }

  /** Finds an option that is needed before the command line is parsed, or when it cannot be. */
  public static @Nullable String value(String[] arguments, String option) {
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
