package dev.nimsum.cli;

import dev.nimsum.error.Rejection;
import dev.nimsum.error.UsageException;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Model.OptionSpec;

/** Defaults for options from {@code --config}: lines of {@code COMMAND.OPTION=VALUE}. */
final class ConfigFile {
  private ConfigFile() {}

  /**
   * Returns the file's settings. A key that names no option is an error, since a misspelled one
   * would silently do nothing.
   */
  static Map<String, String> apply(@Nullable String file, CommandLine main, Set<String> commands) {
    if (file == null) {
      return Map.of();
    }
    Properties defaults = read(file);
    for (String key : defaults.stringPropertyNames()) {
      String[] parts = key.split("\\.", 2);
      CommandLine command = main.getSubcommands().get(parts[0]);
      if (parts.length < 2
          || !commands.contains(parts[0])
          || (command != null && command.getCommandSpec().findOption("--" + parts[1]) == null)) {
        throw new UsageException(
            "%s: %s names no option; expected a command and one of its options, as in label.moves"
                .formatted(file, Rejection.quote(key)));
      }
    }
    // Otherwise a flag means the opposite of its default, so repeating one would turn it off.
    main.setToggleBooleanFlags(true);
    main.setDefaultValueProvider(
        argument -> {
          if (!(argument instanceof OptionSpec option)) {
            return null;
          }
          String key = option.command().name() + "." + option.longestName().substring(2);
          String value = defaults.getProperty(key);
          // picocli would expand ${...} in a default.
          return value == null ? null : value.stripTrailing().replace("${", "$${");
        });
    return defaults.stringPropertyNames().stream()
        .collect(Collectors.toMap(key -> key, defaults::getProperty));
  }

  private static Properties read(String file) {
    Properties properties = new Properties();
    try {
      String text = Files.readString(Path.of(file));
      properties.load(new StringReader(text.startsWith("\uFEFF") ? text.substring(1) : text));
    } catch (IOException | IllegalArgumentException e) {
      throw new UsageException(
          "--config: cannot read " + file + "; expected a local file of Java properties in UTF-8",
          e);
    }
    return properties;
  }
}
