package dev.nimsum.notation;

import static dev.nimsum.notation.Typography.isDigit;
import static dev.nimsum.notation.Typography.isSpace;

import dev.nimsum.error.Message;
import dev.nimsum.error.Rejection;
import dev.nimsum.error.Setting;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The ways to write a list of piles, in text that {@link Typography} has made plain. */
final class ListSpelling {
  /** How numpy, PyTorch, R and Scala print a list, up to the opening parenthesis. */
  private static final Pattern CONSTRUCTOR =
      Pattern.compile("(?:(?:np\\.|numpy\\.)?array|tensor|c|List|WrappedArray|ArraySeq)\\(");

  /** What numpy prints after the elements. */
  private static final Pattern ARRAY_DETAILS =
      Pattern.compile("(?:, *+(?:dtype=[\\w.']++|shape=\\(\\d++,\\))){1,2}");

  private static final String OPENING = "[({";
  private static final String CLOSING = "])}";

  private final NumberSpelling numbers;

  ListSpelling(NumberSpelling numbers) {
    this.numbers = numbers;
  }

  void parse(String cell, PileBuffer out) {
    int size = out.size();
    try {
      String list = NumberSpelling.unquoted(cell);
      if (list.isEmpty()) {
        throw Piles.missingPosition();
      }
      boolean narrow = list.startsWith("tensor") || list.endsWith("float32)");
      parseParts(
          withoutBrackets(withoutConstructor(list)),
          narrow ? Piles.FLOAT_BITS : Piles.DOUBLE_BITS,
          out);
    } catch (Rejection rejection) {
      out.resize(size);
      throw rejection;
    }
  }

  private static String withoutConstructor(String list) {
    Matcher constructor = CONSTRUCTOR.matcher(list);
    if (!list.endsWith(")") || !constructor.lookingAt()) {
      return list;
    }
    String arguments = list.substring(constructor.end(), list.length() - 1).strip();
    int afterElements = arguments.lastIndexOf(']') + 1;
    boolean hasDetails = ARRAY_DETAILS.matcher(arguments.substring(afterElements)).matches();
    return hasDetails ? arguments.substring(0, afterElements) : arguments;
  }

  private static String withoutBrackets(String list) {
    int kind = list.isEmpty() ? -1 : OPENING.indexOf(list.charAt(0));
    return kind >= 0 && list.charAt(list.length() - 1) == CLOSING.charAt(kind)
        ? list.substring(1, list.length() - 1)
        : list;
  }

  private void parseParts(String list, int bits, PileBuffer out) {
    int count = 0;
    boolean afterPile = false;
    boolean markGroups = false;
    boolean markSeparates = false;
    int at = 0;
    while (at < list.length()) {
      if (isSpace(list.charAt(at))) {
        at++;
      } else if (isPunctuation(list.charAt(at))) {
        if (!afterPile) {
          throw Piles.missingPile(count + 1);
        }
        afterPile = false;
        at++;
      } else {
        Piles.checkCount(++count);
        int end = endOfPart(list, at);
        String part = list.substring(at, end);
        if (count > 1 || end < list.length()) {
          checkNotAGroup(list, at, end);
        }
        out.add(numbers.parsePart(part, bits));
        if (numbers.groupsWithSeparator()) {
          markGroups |= part.chars().anyMatch(c -> numbers.isThousandsMark((char) c));
          markSeparates |= isMarkBetweenDigits(list, end);
        }
        afterPile = true;
        at = end;
      }
    }
    if (markGroups && markSeparates) {
      throw Piles.ambiguous(
          list,
          Message.of(
              "uses the %s mark both in and between piles; separate them with ';'",
              Setting.THOUSANDS));
    }
  }

  private int endOfPart(String list, int start) {
    char first = list.charAt(start);
    int at =
        first == '"' || first == '\'' ? Math.max(start, list.indexOf(first, start + 1)) : start;
    for (; at < list.length(); at++) {
      boolean separator = isSpace(list.charAt(at)) || isPunctuation(list.charAt(at));
      if (separator && !(isMarkBetweenDigits(list, at) && isThreeDigits(list, at + 1))) {
        break;
      }
    }
    return at;
  }

  /** Refuses a part that looks like the tail of a number, as in {@code 1,000}. */
  private static void checkNotAGroup(String list, int start, int end) {
    boolean leadingZero = list.charAt(start) == '0' && isDigit(list, start + 1);
    boolean typeset =
        isDigit(list, start - 2)
            && list.charAt(start - 1) == Typography.NUMBER_SPACE
            && isThreeDigits(list, start);
    if (leadingZero || typeset) {
      throw Piles.ambiguous(
          list,
          Message.of(
              "is ambiguous: %s may be a pile or part of a longer number; %swrite the piles with plain spaces and no leading zeros",
              Rejection.quote(list.substring(start, end)),
              Message.EMPTY.hint("give %s if digits are grouped, or else ", Setting.THOUSANDS)));
    }
  }

  private boolean isMarkBetweenDigits(String list, int at) {
    return isDigit(list, at - 1)
        && isDigit(list, at + 1)
        && numbers.isThousandsMark(list.charAt(at));
  }

  private static boolean isThreeDigits(String list, int at) {
    return isDigit(list, at)
        && isDigit(list, at + 1)
        && isDigit(list, at + 2)
        && !isDigit(list, at + 3);
  }

  private static boolean isPunctuation(char character) {
    return character == ',' || character == ';' || character == '|';
  }
}
