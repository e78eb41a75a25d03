package dev.nimsum.storage;

import dev.nimsum.error.Setting;
import dev.nimsum.error.Wording;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Takes secrets out of text that is stored or shown. */
public final class Credentials {
  /** The user and password of a URL. Azure's {@code container@account} is neither. */
  private static final Pattern LOGIN =
      Pattern.compile(
          "(?<![\\w+.-])(?!(?:abfs|wasb)s?://[^:@]*@)([\\w+.-]+://)(?:[^/\\s]*|[^/:\\s]+:(?!\\d+/)\\S*)@");

  /** The query of a URL, which may be a signature. */
  private static final Pattern QUERY = Pattern.compile("(://[^?\\s]*)\\?[^#\\s]*");

  /** A variable or an option among several words, whose name says that its value is secret. */
  private static final Pattern SETTING =
      Pattern.compile(
          "(?i)((?:key|secret|token|passw(?:or)?d|credentials?)=|(?<!\\S)--?[\\w-]*"
              + "(?:key|secret|token|password) +|bearer +)(?:'[^']*'|\"[^\"]*\"|\\S+)");

  /** The same where it cannot be a column or a folder, as {@code key=7} can. */
  private static final Pattern PLAIN_SETTING =
      Pattern.compile(
          "((?:spark\\.[\\w.-]*(?i:key|secret|token|password)[\\w.-]*|(?<![\\w/])[A-Z_]*(?:_KEY|SECRET|TOKEN|PASSWORD))=)\\S+");

  private static final String ONLY_SHOWN = "\n  the whole command: ";

  private Credentials() {}

  public static String outOfPath(String path) {
    return QUERY.matcher(LOGIN.matcher(path).replaceAll("$1")).replaceAll("$1");
  }

  /**
   * A command line as it is stored. The {@code wording} tells which value is a solver's command.
   */
  public static List<String> outOfArguments(List<String> arguments, Wording wording) {
    String solver = wording.of(Setting.SOLVER);
    List<String> stored = new ArrayList<>();
    String previous = "";
    for (String argument : arguments) {
      if (argument.startsWith(solver + "=")) {
        stored.add(solver + "=" + StoredCommand.of(argument.split("=", 2)[1]).text());
      } else {
        stored.add(
            previous.equals(solver) ? StoredCommand.of(argument).text() : outOfArgument(argument));
      }
      previous = argument;
    }
    return stored;
  }

  /** The end of a message about a solver, which the terminal shows and no file keeps. */
  public static String onlyShown(String command, String printed) {
    return ONLY_SHOWN + command + "\n  it printed: " + printed;
  }

  /** For a message, or any argument but a solver's command. */
  public static String outOfArgument(String argument) {
    String text = outOfPath(argument.split(ONLY_SHOWN, 2)[0]);
    String masked = text.contains(" ") ? SETTING.matcher(text).replaceAll("$1***") : text;
    return PLAIN_SETTING.matcher(masked).replaceAll("$1***");
  }
}
