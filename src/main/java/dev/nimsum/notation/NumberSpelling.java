package dev.nimsum.notation;

import dev.nimsum.error.Message;
import dev.nimsum.error.Reason;
import dev.nimsum.error.Refusal;
import dev.nimsum.error.Rejection;
import dev.nimsum.error.Setting;
import java.math.BigDecimal;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The ways to write one pile, in text that {@link Typography} has made plain. */
final class NumberSpelling {
  private static final char NONE = 0;
  private static final String THOUSANDS_MARKS = ",.'_ ";

  /** Where a cell holds one number, these can only group its thousands. */
  private static final String IMPLIED_MARKS = ",'" + Typography.NUMBER_SPACE;

  /** Longer text is no pile, and would take quadratic time to convert. */
  private static final int LONGEST = 400;

  private static final Pattern NUMBER =
      Pattern.compile("[+-]?(?=\\.?\\d)\\d*+(\\.\\d*+)?([eE][+-]?\\d{1,3})?");
  private static final Pattern GROUPED =
      Pattern.compile("([+-]?[1-9]\\d{0,2}([,.'_ \u00a0])\\d{3}(?:\\2\\d{3})*+)([.,]\\d*+)?");
  private static final Pattern DECIMAL_COMMA = Pattern.compile("[+-]?\\d++,\\d++([eE][+-]?\\d++)?");
  private static final Pattern NUMPY_SCALAR =
      Pattern.compile("(?:np\\.|numpy\\.)?(u?int\\d*|float(?:32|64)?)\\(([^()]*)\\)");
  private static final Pattern QUOTED = Pattern.compile("=?\"([^\"]*)\"|'([^']*)'?");

  private final char thousands;

  NumberSpelling(@Nullable Character mark) {
    char plain = mark == null ? NONE : Typography.plain(mark);
    thousands = Typography.isSpace(plain) ? ' ' : plain;
    if (mark != null && THOUSANDS_MARKS.indexOf(thousands) < 0) {
      throw Refusal.BAD_SETTING.because(
          "%s is %s; expected a comma, a point, an apostrophe, an underscore or a space",
          Setting.THOUSANDS, Rejection.quote(mark.toString()));
    }
  }

  boolean isThousandsMark(char character) {
    return thousands != NONE && thousands == (Typography.isSpace(character) ? ' ' : character);
  }

  boolean groupsWithSeparator() {
    return thousands == ',' || thousands == ' ';
  }

  boolean groupsWithPoint() {
    return thousands == '.';
  }

  /** Whether {@link #parseAlone} takes the text for one number with its thousands grouped. */
  boolean isGrouped(String text) {
    Matcher grouped = GROUPED.matcher(unquoted(text));
    return grouped.matches() && groups(grouped, true) && !startsWith(grouped.group(3), ',');
  }

  /** Reads text that is known to be a single number, so a comma in it separates nothing. */
  long parseAlone(String text) {
    return parse(unquoted(text), true, Piles.DOUBLE_BITS);
  }

  /** Reads one part of a list, whose floats are exact below {@code 2^bits}. */
  long parsePart(String text, int bits) {
    String inner = unquoted(text);
    return parse(inner, inner.length() < text.length(), bits);
  }

  /** Drops quotes, also those by which a spreadsheet marks text: {@code ="12"} and {@code '12}. */
  static String unquoted(String text) {
    if (Typography.isDigit(text, 0)) {
      return text;
    }
    Matcher quoted = QUOTED.matcher(text);
    return quoted.matches() ? quoted.group(quoted.group(1) != null ? 1 : 2).strip() : text;
  }

  private long parse(String text, boolean alone, int bits) {
    if (text.length() > LONGEST) {
      throw text.chars().allMatch(Character::isDigit) ? Piles.tooLarge(text) : notANumber(text);
    }
    if (text.endsWith(")")) {
      Matcher scalar = NUMPY_SCALAR.matcher(text);
      if (scalar.matches()) {
        boolean narrow = scalar.group(1).equals("float32");
        return parse(scalar.group(2), false, narrow ? Piles.FLOAT_BITS : bits);
      }
    }
    Matcher number = NUMBER.matcher(withoutGrouping(text, alone));
    if (!number.matches()) {
      throw notANumber(text);
    }
    BigDecimal value = new BigDecimal(number.group());
    boolean isFloat = number.group(1) != null || number.group(2) != null;
    if (value.scale() < 0 && value.signum() > 0) {
      throw Piles.ambiguous(
          text,
          Message.of(
              "does not spell out every digit, so it may have been rounded; write the whole number (in a spreadsheet, format the column as text)"));
    }
    long pile = Piles.whole(value, text);
    if (isFloat && pile >= 1L << bits) {
      throw Piles.maybeRounded(text, bits);
    }
    return pile;
  }

  /** Rewrites a number with no thousands marks, and with a point before any decimals. */
  private String withoutGrouping(String text, boolean alone) {
    Matcher grouped = GROUPED.matcher(text);
    if (grouped.matches()) {
      String mark = grouped.group(2);
      String decimals = grouped.group(3) == null ? "" : grouped.group(3);
      if (groups(grouped, alone) && !decimals.startsWith(mark)) {
        return grouped.group(1).replace(mark, "") + decimals.replace(',', '.');
      }
      if (thousands == NONE && decimals.isEmpty()) {
        throw Piles.ambiguous(text, unknownMark(mark));
      }
    }
    if (groupsWithPoint() && text.contains(".")) {
      throw Piles.ambiguous(
          text, Message.of("does not group its digits in threes, as %s says", Setting.THOUSANDS));
    }
    boolean decimalComma = alone && thousands != ',' && DECIMAL_COMMA.matcher(text).matches();
    return decimalComma ? text.replace(',', '.') : text;
  }

  private static Message unknownMark(String mark) {
    Message grouped =
        Message.of("is ambiguous")
            .hint("; if its thousands are grouped, give %s \"%s\"", Setting.THOUSANDS, mark);
    return mark.equals(".")
        ? grouped.hint(", and if those are decimals, %s \",\"", Setting.THOUSANDS)
        : grouped;
  }

  private boolean groups(Matcher grouped, boolean alone) {
    char mark = grouped.group(2).charAt(0);
    return isThousandsMark(mark)
        || (alone && thousands == NONE && IMPLIED_MARKS.indexOf(mark) >= 0);
  }

  private static boolean startsWith(@Nullable String text, char first) {
    return text != null && text.charAt(0) == first;
  }

  private static Rejection notANumber(String text) {
    if (text.contains("...") || text.contains("…")) {
      return new Rejection(
          Reason.BAD_PILE,
          "the list was cut short at '...' when it was printed; save it in full, for a numpy"
              + " array with tolist()");
    }
    return Piles.notWhole(text);
  }
}
