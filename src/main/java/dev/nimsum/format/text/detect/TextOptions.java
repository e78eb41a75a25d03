package dev.nimsum.format.text.detect;

import dev.nimsum.error.Refusal;
import dev.nimsum.error.Rejection;
import dev.nimsum.error.Setting;
import dev.nimsum.format.ExpectedColumns;
import dev.nimsum.format.InputFormat;
import java.nio.charset.Charset;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** What the user said about text inputs. Whatever is null is found out for each file. */
public final class TextOptions {
  final @Nullable InputFormat format;
  final @Nullable Byte delimiter;
  final @Nullable Charset encoding;
  final boolean noHeader;
  public final ExpectedColumns expected;

  public TextOptions(
      @Nullable InputFormat format,
      @Nullable String delimiter,
      @Nullable String encoding,
      boolean noHeader,
      ExpectedColumns expected) {
    this.format = format;
    String named = delimiter == null && format == InputFormat.TSV ? "tab" : delimiter;
    this.delimiter = named == null ? null : delimiter(named);
    this.encoding = encoding == null ? null : encoding(encoding);
    this.noHeader = noHeader;
    this.expected = expected;
  }

  private static Byte delimiter(String name) {
    String character =
        switch (name.toLowerCase(Locale.ROOT)) {
          case "tab", "\\t" -> "\t";
          case "space" -> " ";
          default -> name;
        };
    if (!character.matches("[\\p{ASCII}&&[^\"\\r\\n\\p{Alnum}]]")) {
      throw Refusal.BAD_SETTING.because(
          "%s is %s; expected tab, space, or one ASCII character such as ';' that is no letter, digit or quote",
          Setting.DELIMITER, Rejection.quote(name));
    }
    return (byte) character.charAt(0);
  }

  private static Charset encoding(String name) {
    try {
      // Python's spellings, which Java lacks.
      return Charset.forName(
          name.replaceAll("(?i)[-_]sig$", "").replaceAll("(?i)^latin-", "latin"));
    } catch (IllegalArgumentException unknown) {
      throw Refusal.BAD_SETTING.because(
          "%s is %s; expected a name such as utf-8, utf-16, gbk or windows-1252",
          Setting.ENCODING, Rejection.quote(name));
    }
  }
}
