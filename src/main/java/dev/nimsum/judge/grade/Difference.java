package dev.nimsum.judge.grade;

import java.util.Locale;

/**
 * Where a text first differs from the right one, if any white space matches any other.
 *
 * @param word counted from 1, as is the {@code character} within it
 * @param expected the right text, or if it is long its part from the difference on; likewise {@code
 *     actual}
 */
record Difference(int word, int character, String expected, String actual) {
  private static final int SHOWN = 80;

  static Difference of(String rightText, String givenText) {
    String right = rightText.trim();
    String given = givenText.trim();
    int word = 1;
    int same = 0;
    int inRight = 0;
    int inGiven = 0;
    while (inRight < right.length() || inGiven < given.length()) {
      if (endsWord(right, inRight) && endsWord(given, inGiven)) {
        inRight = nextWord(right, inRight);
        inGiven = nextWord(given, inGiven);
        word++;
        same = 0;
      } else if (right.regionMatches(inRight, given, inGiven, 1)) {
        inRight++;
        inGiven++;
        same++;
      } else {
        break;
      }
    }
    int back = same < SHOWN / 2 ? same : 0;
    return Math.max(right.length(), given.length()) <= SHOWN
        ? new Difference(word, same + 1, right, given)
        : new Difference(
            word,
            same + 1,
            Judgement.shortened(tail(right, inRight - back), SHOWN),
            tail(given, inGiven - back));
  }

  private static boolean endsWord(String text, int index) {
    return index == text.length() || text.charAt(index) <= ' ';
  }

  private static int nextWord(String text, int from) {
    int index = from;
    while (index < text.length() && text.charAt(index) <= ' ') {
      index++;
    }
    return index;
  }

  private static String tail(String text, int from) {
    return from == 0 ? text : "..." + text.substring(from);
  }

  /** Such as {@code word 2}. It names the character only where that is far to count. */
  String place() {
    return character <= SHOWN / 2
        ? String.format(Locale.ROOT, "word %,d", word)
        : String.format(Locale.ROOT, "character %,d of word %,d", character, word);
  }
}
