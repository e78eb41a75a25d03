package dev.nimsum.storage;

import java.util.regex.Pattern;

/** Takes secrets out of text that is stored or shown. */
public final class Credentials {
  /** The user and password of a URL. Azure's {@code container@account} is neither. */
  private static final Pattern LOGIN =
      Pattern.compile(
          "(?<![\\w+.-])(?!(?:abfs|wasb)s?://[^:@]*@)([\\w+.-]+://)(?:[^/\\s]*|[^/:\\s]+:(?!\\d+/)\\S*)@");

  /** The query of a URL, which may be a signature. */
  private static final Pattern QUERY = Pattern.compile("(://[^?\\s]*)\\?[^#\\s]*");

  /** A variable or an option of a shell command, whose name says that its value is secret. */
  private static final Pattern SETTING =
      Pattern.compile(
          "(?i)((?:key|secret|token|passw(?:or)?d|credentials?)=|(?<!\\S)--?[\\w-]*"
              + "(?:key|secret|token|password) +|bearer +)(?:'[^']*'|\"[^\"]*\"|\\S+)");

  /** The same where it cannot be a column or a folder, as {@code key=7} can. */
  private static final Pattern PLAIN_SETTING =
      Pattern.compile(
          "((?:spark\\.[\\w.-]*(?i:key|secret|token|password)[\\w.-]*|(?<![\\w/])[A-Z_]*(?:_KEY|SECRET|TOKEN|PASSWORD))=)\\S+");

  private Credentials() {}

  public static String outOfPath(String path) {
    return QUERY.matcher(LOGIN.matcher(path).replaceAll("$1")).replaceAll("$1");
  }

  /** An argument of several words may be a solver's command. */
  public static String outOfArgument(String argument) {
    String text = outOfPath(argument);
    String masked = text.contains(" ") ? SETTING.matcher(text).replaceAll("$1***") : text;
    return PLAIN_SETTING.matcher(masked).replaceAll("$1***");
  }
}
