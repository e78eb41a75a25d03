package dev.nimsum.cli.syntax;

import dev.nimsum.error.Refusal;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;

/** What picocli does not do for options. */
public final class Options {
  private Options() {}

  public static void checkRange(String option, @Nullable Number value, long least, long most) {
    if (value != null && (value.longValue() < least || value.longValue() > most)) {
      String range =
          most < Integer.MAX_VALUE ? "from " + least + " to " + most : least + " or more";
      throw Refusal.BAD_SETTING.because("%s is %s; it must be %s", option, value, range);
    }
  }

  /**
   * Refuses options that would do nothing. A config file may have them, since it serves other runs
   * too.
   */
  public static void refuseTyped(CommandSpec spec, List<String> options, String why) {
    for (String option : options) {
      if (isTyped(spec, option)) {
        throw Refusal.BAD_SETTING.because("%s %s; leave it out", option, why);
      }
    }
  }

  public static boolean isTyped(CommandSpec spec, String option) {
    return spec.commandLine().getParseResult().hasMatchedOption(option);
  }

  /** Whether the {@code detail} can only be a config file's, and one of the others is typed. */
  public static boolean overrules(CommandSpec spec, String detail, String... others) {
    return !isTyped(spec, detail)
        && Stream.of(others)
            .anyMatch(
                other ->
                    isTyped(spec, other)
                        && !Boolean.FALSE.equals(spec.findOption(other).getValue()));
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
