package dev.nimsum.notation;

/**
 * Turns the digits, spaces and punctuation of other keyboards into ASCII. Unicode's own NFKC form
 * goes too far for this: it would read two squared as 22.
 */
final class Typography {
  /** Stands for all spaces that typesetters put inside a number, which may not separate piles. */
  static final char NUMBER_SPACE = '\u00a0';

  private static final int FULL_WIDTH_OFFSET = '！' - '!';

  private Typography() {}

  /** Also drops white space and invisible marks from both ends. */
  static String plain(String text) {
    char[] plain = text.toCharArray();
    for (int i = 0; i < plain.length; i++) {
      plain[i] = plain(plain[i]);
    }
    int from = 0;
    int to = plain.length;
    while (from < to && isInvisible(plain[from])) {
      from++;
    }
    while (from < to && isInvisible(plain[to - 1])) {
      to--;
    }
    return new String(plain, from, to - from);
  }

  static char plain(char character) {
    if (character >= ' ' && character <= '~') {
      return character;
    }
    if (character >= '！' && character <= '～') {
      return (char) (character - FULL_WIDTH_OFFSET);
    }
    if (Character.isDigit(character)) {
      return Character.forDigit(Character.digit(character, 10), 10);
    }
    return switch (character) {
      case '\u00a0', '\u2007', '\u2009', '\u202f' -> NUMBER_SPACE;
      case '、' -> ';';
      case '【' -> '[';
      case '】' -> ']';
      case '−', '–' -> '-';
      case '‘', '’' -> '\'';
      case '“', '”' -> '"';
      default -> Character.isWhitespace(character) ? ' ' : character;
    };
  }

  static boolean isSpace(char character) {
    return character == ' ' || character == NUMBER_SPACE;
  }

  static boolean isDigit(String text, int at) {
    return at >= 0 && at < text.length() && text.charAt(at) >= '0' && text.charAt(at) <= '9';
  }

  private static boolean isInvisible(char character) {
    return isSpace(character) || Character.getType(character) == Character.FORMAT;
  }
}
