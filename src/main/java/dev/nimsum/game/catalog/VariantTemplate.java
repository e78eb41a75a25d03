package dev.nimsum.game.catalog;

import dev.nimsum.error.Message;
import dev.nimsum.error.Setting;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A variant that names columns in braces, such as {@code subtraction:{L}..{R}}. Braces around
 * anything else stay, since params may have them too.
 */
public record VariantTemplate(String text) implements Serializable {
  private static final Pattern BRACES = Pattern.compile("\\{([^{}]+)}");
  private static final Pattern NUMBER = Pattern.compile("\\s*\\d+(\\.\\d+)?([eE]\\+?\\d+)?\\s*");

  /** All that stands in braces, in small letters. */
  public List<String> names() {
    return BRACES.matcher(text).results().map(VariantTemplate::name).distinct().toList();
  }

  /** The same as it is written. */
  public List<String> spellings() {
    return BRACES.matcher(text).results().map(braces -> braces.group(1).strip()).toList();
  }

  private static String name(MatchResult braces) {
    return braces.group(1).strip().toLowerCase(Locale.ROOT);
  }

  /**
   * The variant of one row. The function gives a cell by its name, or null if there is no such
   * column.
   */
  public String fill(Function<String, @Nullable String> cells) {
    return BRACES
        .matcher(text)
        .replaceAll(
            braces -> {
              String cell = cells.apply(name(braces));
              return Matcher.quoteReplacement(cell == null ? braces.group() : guard(cell, braces));
            });
  }

  /**
   * The end of a range is one number. Anything else, such as 1,500, is marked so that no game takes
   * it.
   */
  private String guard(String cell, MatchResult braces) {
    boolean endsRange =
        text.startsWith("..", braces.start() - 2) || text.startsWith("..", braces.end());
    return !endsRange || NUMBER.matcher(cell).matches() ? cell : cell + "?";
  }

  /** The same for columns of numbers, by their names in small letters. */
  public String fill(Map<String, long[]> columns) {
    return fill(
        name ->
            columns.containsKey(name)
                ? Arrays.stream(columns.get(name))
                    .mapToObj(Long::toString)
                    .collect(Collectors.joining(","))
                : null);
  }

  /** What to add to the message of a variant that is refused. */
  public Message hint() {
    return text.matches(".*\\{\\s*[A-Za-z].*")
        ? Message.of(
            ". A name in braces must be a column of the input or the layout, or a %s",
            Setting.PARAM)
        : Message.EMPTY;
  }
}
