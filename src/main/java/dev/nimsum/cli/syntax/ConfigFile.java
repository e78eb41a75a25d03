package dev.nimsum.cli.syntax;

import dev.nimsum.error.Refusal;
import dev.nimsum.error.Rejection;
import java.io.File;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Properties;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Model.OptionSpec;

/**
 * Defaults for options from {@code --config}: lines of {@code COMMAND.OPTION=VALUE}, or of {@code
 * OPTION=VALUE} for every command that has the option.
 */
public final class ConfigFile {
  private ConfigFile() {}

  /**
   * Returns the file's settings. A key that names no option is an error, since a misspelled one
   * would silently do nothing.
   */
  public static Map<String, String> apply(
      String[] arguments, CommandLine main, Map<String, Class<?>> commands) {
    String file = Options.value(arguments, "--config");
    if (file == null) {
      return Map.of();
    }
    Properties defaults = read(file);
    for (String key : defaults.stringPropertyNames()) {
      String[] parts = key.split("\\.", 2);
      String option = "--" + parts[parts.length - 1];
      Predicate<CommandLine> hasIt = command -> command.getCommandSpec().findOption(option) != null;
      // The command at hand is asked first, since reading the options of another takes time.
      boolean isKnown =
          Stream.concat(
                  main.getSubcommands().values().stream()
                      .filter(
                          command ->
                              parts.length == 1 || command.getCommandName().equals(parts[0])),
                  commands.entrySet().stream()
                      .filter(command -> parts.length == 1 || command.getKey().equals(parts[0]))
                      .map(command -> new CommandLine(command.getValue())))
              .anyMatch(hasIt);
      if (!isKnown && !option.equals("--verbose")) {
        throw Refusal.BAD_SETTING.because(
            "%s: %s names no option; expected one such as moves, or with its command label.moves",
            file, Rejection.quote(key));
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
          String value =
              defaults.getProperty(key, defaults.getProperty(option.longestName().substring(2)));
          if (value != null && option.command().commandLine() instanceof Subcommand command) {
            value = command.unlessOverruled(option, value);
          }
          if (value != null && option.longestName().matches("--game|--graph")) {
            String[] halves = value.split("=", 2);
            value = halves.length == 2 ? halves[0].strip() + "=" + beside(file, halves[1]) : value;
          }
          if (value != null && option.longestName().matches("--input|--submissions")) {
            value = beside(file, value);
          }
          if (value != null && value.startsWith("-")) {
            // It is no mistyped option. Those on the command line have been looked for by now.
            option.command().parser().unmatchedOptionsAllowedAsOptionParameters(true);
          }
          // picocli would expand ${...} in a default.
          return value == null
              ? null
              : (value.isBlank() ? value : value.stripTrailing()).replace("${", "$${");
        });
    return defaults.stringPropertyNames().stream()
        .collect(Collectors.toMap(key -> key, defaults::getProperty));
  }

  /**
   * A path may lie here or beside the config file. To guess between two could pass the wrong one.
   */
  private static String beside(String config, String path) throws IOException {
    File here = new File(path.strip());
    File beside = new File(new File(config).getParentFile(), path.strip());
    if (here.isAbsolute() || path.isBlank() || !beside.exists()) {
      return path;
    }
    if (here.exists() && !Files.isSameFile(here.toPath(), beside.toPath())) {
      throw Refusal.BAD_SETTING.because(
          "%s names %s, which is both here and beside that file; run from the file's folder, or give the path on the command line",
          config, here);
    }
    return here.exists() ? path : beside.getPath();
  }

  private static Properties read(String file) {
    Properties properties = new Properties();
    try {
      String text = Files.readString(Path.of(file));
      properties.load(new StringReader(text.startsWith("\uFEFF") ? text.substring(1) : text));
    } catch (IOException | IllegalArgumentException e) {
      throw Refusal.BAD_INPUT
          .because(
              "--config: cannot read %s; expected a local file of Java properties in UTF-8", file)
          .causedBy(e);
    }
    return properties;
  }
}
