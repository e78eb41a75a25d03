package dev.nimsum.format.text;

import dev.nimsum.error.Rejection;
import dev.nimsum.error.UsageException;
import java.nio.charset.Charset;
import java.util.Locale;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What the user said about text inputs. Whatever is null is found out for each file. */
public final class TextOptions {
  final @Nullable TextFormat format;
  final @Nullable Byte delimiter;
  final @Nullable Charset encoding;
  final boolean noHeader;
  final Predicate<String> isRole;
  final Predicate<String> holdsPiles;

  /**
   * The predicates take a column's name. They are called on the driver only, from several threads.
   *
   * @param isRole whether the job looks for such a column. That tells a header from title rows, and
   *     keeps the column's numbers from being read as floats.
   * @param holdsPiles whether the job looks for piles in it
   */
  public TextOptions(
      @Nullable TextFormat format,
      @Nullable String delimiter,
      @Nullable String encoding,
      boolean noHeader,
      Predicate<String> isRole,
      Predicate<String> holdsPiles) {
    this.format = format;
    String named = delimiter == null && format == TextFormat.TSV ? "tab" : delimiter;
    this.delimiter = named == null ? null : delimiter(named);
    this.encoding = encoding == null ? null : encoding(encoding);
    this.noHeader = noHeader;
    this.isRole = isRole.or(holdsPiles);
    this.holdsPiles = holdsPiles;
  }

  private static Byte delimiter(String name) {
    String character =
        switch (name.toLowerCase(Locale.ROOT)) {
          case "tab", "\\t" -> "\t";
          case "space" -> " ";
          default -> name;
        };
    if (!character.matches("[\\p{ASCII}&&[^\"\\r\\n\\p{Alnum}]]")) {
      throw new UsageException(
          "--delimiter is "
              + Rejection.quote(name)
              + "; expected tab, space, or one ASCII character such as ';' that is no letter,"
              + " digit or quote");
    }
    return (byte) character.charAt(0);
  }

  private static Charset encoding(String name) {
    try {
      // Python's spellings, which Java lacks.
      return Charset.forName(
          name.replaceAll("(?i)[-_]sig$", "").replaceAll("(?i)^latin-", "latin"));
    } catch (IllegalArgumentException unknown) {
      throw new UsageException(
          "--encoding is "
              + Rejection.quote(name)
              + "; expected a name such as utf-8, utf-16, gbk or windows-1252");
    }
  }
}
