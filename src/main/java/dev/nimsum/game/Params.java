package dev.nimsum.game;

import dev.nimsum.error.Reason;
import dev.nimsum.error.Rejection;
import java.math.BigDecimal;
import java.text.Normalizer;
import java.util.Locale;
import java.util.StringTokenizer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** The forgiving reading of names and params that all variants share. */
public final class Params {
  private static final int MOST_OCTAL_DIGITS = 10_000;
  private static final Pattern OCTAL_CODE = Pattern.compile("(?=.*\\d)([04]?)(?:[.·]([0-7]*))?");

  /** How a numeric column spells a code such as 0.0007. */
  private static final Pattern EXPONENT = Pattern.compile("\\d(\\.\\d{1,14})?[eE]-\\d{1,2}");

  private Params() {}

  /** Turns full-width digits and punctuation into ASCII, and splits accents from their letters. */
  public static String plain(String text) {
    boolean isAscii = true;
    for (int i = 0; i < text.length(); i++) {
      isAscii &= text.charAt(i) <= '~';
      if (text.charAt(i) > '~'
          && Character.getType(text.codePointAt(i)) == Character.OTHER_NUMBER) {
        // Normalizing would turn 2² into 22. As it stands, it is no name and no number.
        return text;
      }
    }
    return isAscii ? text : Normalizer.normalize(text, Normalizer.Form.NFKD);
  }

  /** A name without its case, accents, spaces, hyphens, underscores and apostrophes. */
  public static String squash(String name) {
    StringBuilder squashed = new StringBuilder();
    for (char each : plain(name).toLowerCase(Locale.ROOT).toCharArray()) {
      int type = Character.getType(each);
      if (!Character.isWhitespace(each)
          && type != Character.NON_SPACING_MARK
          && type != Character.DASH_PUNCTUATION
          && type != Character.FORMAT
          && "_'’".indexOf(each) < 0) {
        squashed.append(each);
      }
    }
    return squashed.toString();
  }

  /** The text without the spaces, quotes and brackets around it; null if nothing is left. */
  public static @Nullable String unwrap(@Nullable String params) {
    if (params == null) {
      return null;
    }
    int start = 0;
    int end = params.length();
    while (start < end) {
      int bracket = "[({\"'（［｛【".indexOf(params.charAt(start));
      if (isSpace(params.charAt(start))) {
        start++;
      } else if (isSpace(params.charAt(end - 1))) {
        end--;
      } else if (bracket >= 0
          && end - start > 1
          && params.charAt(end - 1) == "])}\"'）］｝】".charAt(bracket)) {
        start++;
        end--;
      } else {
        break;
      }
    }
    return start == end ? null : params.substring(start, end);
  }

  private static boolean isSpace(char each) {
    return Character.isWhitespace(each) || Character.isSpaceChar(each);
  }

  /** Reads a number from 1 to 2^63-1, such as {@code 3} or {@code 3.0}. */
  public static long positive(String text, int from, int to) {
    long number = 0;
    int at = from;
    for (; at < to && text.charAt(at) >= '0' && text.charAt(at) <= '9'; at++) {
      int digit = text.charAt(at) - '0';
      if (number > (Long.MAX_VALUE - digit) / 10) {
        throw bad(text.substring(from, to), "a number up to 2^63-1");
      }
      number = 10 * number + digit;
    }
    int digits = at - from;
    boolean isFloat = at < to && text.charAt(at) == '.';
    if (isFloat) {
      do {
        at++;
      } while (at < to && text.charAt(at) == '0');
    }
    if (digits > 1 && text.charAt(from) == '0') {
      throw bad(text, "numbers with no leading zero or thousands separator");
    }
    if (at < to || number == 0) {
      throw bad(text.substring(from, to), "a whole number of at least 1");
    }
    if (isFloat && (number >= 1L << 53 || (digits <= 3 && to - from - digits == 4))) {
      throw bad(text.substring(from, to), "plain digits, as this may be rounded or mean thousands");
    }
    return number;
  }

  public static long positive(String params) {
    String text = plain(params);
    return positive(text, 0, text.length());
  }

  /** Reads the params of a rule file's game, in their order. */
  public static long[] wholeNumbers(@Nullable String params) {
    LongStream.Builder numbers = LongStream.builder();
    for (var words = new StringTokenizer(params == null ? "" : plain(params), ",;、\"' \t\r\n");
        words.hasMoreTokens(); ) {
      String word = words.nextToken();
      int sign = word.charAt(0) == '-' ? 1 : 0;
      numbers.add(
          word.equals("0") || word.equals("0.0")
              ? 0
              : (1 - 2 * sign) * positive(word, sign, word.length()));
    }
    return numbers.build().toArray();
  }

  /** Reads an octal code, and gives it a leading digit and no trailing zeros. */
  public static String octalCode(String params) {
    String text = plain(params);
    Matcher code =
        OCTAL_CODE.matcher(
            EXPONENT.matcher(text).matches() ? new BigDecimal(text).toPlainString() : text);
    if (text.length() > MOST_OCTAL_DIGITS + 2 || !code.matches()) {
      throw bad(params, "an octal code such as 0.77 or 4.3, with up to 10,000 digits 0 to 7");
    }
    String digits = code.group(2) == null ? "" : code.group(2);
    int end = digits.length();
    while (end > 0 && digits.charAt(end - 1) == '0') {
      end--;
    }
    return (code.group(1).equals("4") ? "4." : "0.") + (end == 0 ? "0" : digits.substring(0, end));
  }

  /** Whether the params are the one word that a variant may take. */
  public static boolean isFlag(@Nullable String params, String word) {
    if (params != null && !squash(params).equals(word)) {
      throw bad(params, "'" + word + "' or none");
    }
    return params != null;
  }

  public static Rejection bad(String params, String expected) {
    return new Rejection(
        Reason.BAD_PARAMS, "bad params " + Rejection.quote(params) + ": expected " + expected);
  }
}
