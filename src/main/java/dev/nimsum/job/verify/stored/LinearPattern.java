package dev.nimsum.job.verify.stored;

import com.google.re2j.PatternSyntaxException;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A pattern of Java's, respelled for RE2, which never backtracks. RE2's classes know only ASCII and
 * its lines end only at \n, so those are spelled out.
 */
final class LinearPattern {
  private static final String LINE_ENDS = "\\n\\r\\x{85}\\x{2028}\\x{2029}";
  private static final Map<String, String> CLASSES =
      Map.of(
          "d", "\\p{Nd}",
          "w", "\\x{200c}\\x{200d}\\pL\\pM\\p{Nd}\\p{Nl}\\p{Pc}",
          "s", "\\t-\\r\\x{85}\\pZ");

  private static final Pattern FLAGS = Pattern.compile("\\(\\?[ims]+\\)");

  /** One of: any character, an escape, the start of a class, the start of a group, a character. */
  private static final Pattern PART =
      Pattern.compile(
          "(?s)(\\[(?:\\\\s\\\\S|\\\\S\\\\s|\\\\w\\\\W|\\\\d\\\\D)])|\\\\(.)|(\\[\\^?]?)|(\\(\\?[<:]?)|&&|.");

  /**
   * Characters beside which the two find other word boundaries, or other starts and ends of lines.
   */
  private static final Pattern WORD_PAST_ASCII = Pattern.compile("(?U)[\\w&&[^\\x00-\\x7f]]");

  private static final Pattern OTHER_LINE_END = Pattern.compile("[" + LINE_ENDS + "&&[^\\n]]");

  private final boolean isMultiline;
  private final boolean dotTakesAll;
  private final com.google.re2j.@Nullable Pattern pattern;
  private boolean hasBoundary;
  private boolean isInClass;

  LinearPattern(String regex) {
    Matcher start = FLAGS.matcher(regex);
    String flags = start.lookingAt() ? start.group() : "";
    isMultiline = flags.contains("m");
    dotTakesAll = flags.contains("s");
    pattern = compile(flags, regex.substring(flags.length()));
  }

  /** Null if RE2 would not find the same matches in this text, as with a lookaround. */
  com.google.re2j.@Nullable Matcher matcher(String text) {
    return pattern == null
            || (hasBoundary && WORD_PAST_ASCII.matcher(text).find())
            || (isMultiline && OTHER_LINE_END.matcher(text).find())
        ? null
        : pattern.matcher(text);
  }

  private com.google.re2j.@Nullable Pattern compile(String flags, String regex) {
    StringBuilder respelled = new StringBuilder(flags);
    for (Matcher part = PART.matcher(regex); part.find(); ) {
      String same = isInClass ? inClass(part) : outside(part);
      if (same == null) {
        return null;
      }
      respelled.append(same);
    }
    try {
      return com.google.re2j.Pattern.compile(respelled.toString());
    } catch (PatternSyntaxException notInRe2) {
      return null;
    }
  }

  private @Nullable String inClass(Matcher part) {
    String escaped = part.group(2);
    if (escaped != null) {
      return CLASSES.containsKey(escaped) ? CLASSES.get(escaped) : escape(escaped);
    }
    isInClass = !part.group().equals("]");
    return part.group().startsWith("[") || part.group().equals("&&") ? null : part.group();
  }

  private @Nullable String outside(Matcher part) {
    String escaped = part.group(2);
    if (escaped != null) {
      String members = CLASSES.get(escaped.toLowerCase(Locale.ROOT));
      hasBoundary |= escaped.equalsIgnoreCase("b");
      return members != null
          ? (CLASSES.containsKey(escaped) ? "[" : "[^") + members + "]"
          : escaped.matches("[AzbB]") ? part.group() : escape(escaped);
    }
    isInClass = part.group(3) != null;
    return switch (part.group()) {
      case "." -> dotTakesAll ? "." : "[^" + LINE_ENDS + "]";
      case "$" -> isMultiline ? "$" : "(?:(?:\\r\\n|[" + LINE_ENDS + "])?\\z)";
      case "(?<" -> "(?P<";
      case "(?" -> null;
      default -> part.group(1) != null ? "(?s:.)" : part.group();
    };
  }

  /** Null unless it means the same to both. */
  private static @Nullable String escape(String escaped) {
    return escaped.matches("[tnrf\\p{Punct} ]") ? "\\" + escaped : null;
  }
}
