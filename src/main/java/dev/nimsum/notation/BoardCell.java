package dev.nimsum.notation;

import dev.nimsum.error.Reason;
import dev.nimsum.error.Rejection;
import dev.nimsum.rules.Boards;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads {@link Boards} as users store them: as {@link BoardText}, or as a list with a text for each
 * row. Nearly any text is a board, so it also knows what only looks like one.
 */
public final class BoardCell {
  private static final int LONGEST_BLANK = 8;
  private static final String MARKS = "/|+\n\r";

  private static final Pattern SIZE = Pattern.compile("[1-9]\\d{0,3}+[x×][1-9]\\d{0,3}+");
  private static final Pattern NUMBER_LIST =
      Pattern.compile("\\[[\\[\\]\\s,.-]*+\\d[\\[\\]\\d\\s,.-]*+");
  private static final Pattern TEXT_LIST = Pattern.compile("\\[[\\[\\s]*+(['\"]|null)");

  /** One item of a list as JSON, Python or numpy prints it. */
  private static final Pattern ITEM =
      Pattern.compile("\\G\\s*+(['\"])((?:\\\\[\\\\'\"]|(?!\\1)[^\\\\])*+)\\1\\s*+,?");

  /** Not the #### of a narrow column, nor the ... of a list that is cut short. */
  private static final Pattern USUAL_BOARD =
      Pattern.compile("[^\\d/]*+/\\D*+|(?!#++$|\\.{3}$)[.#|+\\s]{2,}+");

  private BoardCell() {}

  /** Appends the position in a cell of UTF-8, or throws a {@link Rejection}. */
  public static void parse(byte[] cell, int from, int to, PileBuffer out) {
    if (to - from <= LONGEST_BLANK && PileText.isBlank(cell, from, to)) {
      throw BoardText.missing();
    }
    parse(new String(cell, from, to - from, StandardCharsets.UTF_8), out);
  }

  /** The same for a text, a list of texts, or null. Any other value is rejected. */
  public static void parse(@Nullable Object cell, PileBuffer out) {
    if (cell instanceof String text) {
      parseText(text.strip(), out);
    } else if (cell instanceof List<?> rows) {
      BoardText.parse(join(rows), out);
    } else if (cell == null || (cell instanceof Double number && number.isNaN())) {
      throw BoardText.missing();
    } else {
      throw notText(cell.toString());
    }
  }

  private static void parseText(String text, PileBuffer out) {
    if (!text.isEmpty() && Character.isDigit(text.charAt(0)) && SIZE.matcher(text).matches()) {
      throw new Rejection(
          Reason.BAD_BOARD,
          "%s looks like the size of a board; write its cells, as .../... for 2x3"
              .formatted(Rejection.quote(text)));
    }
    boolean isList = text.startsWith("[") && text.endsWith("]");
    if (isList && NUMBER_LIST.matcher(text).matches()) {
      throw numbers();
    }
    BoardText.parse(isList && TEXT_LIST.matcher(text).lookingAt() ? join(items(text)) : text, out);
  }

  private static List<String> items(String list) {
    List<String> items = new ArrayList<>();
    Matcher item = ITEM.matcher(list).region(1, list.length() - 1);
    int end = 1;
    for (; item.find(); end = item.end()) {
      items.add(item.group(2).replaceAll("\\\\(.)", "$1"));
      BoardText.checkLength(items.size());
    }
    if (end < list.length() - 1) {
      throw notRows(list);
    }
    return items;
  }

  /** An item may also be several rows, but then a mark must say how it joins its neighbours. */
  private static String join(List<?> items) {
    StringBuilder text = new StringBuilder();
    String last = null;
    for (Object item : items) {
      if (!(item instanceof String spelled)) {
        throw item instanceof Number ? numbers() : notRows(String.valueOf(item));
      }
      String next = spelled.strip();
      if (last != null && !isMark(last, last.length() - 1) && !isMark(next, 0)) {
        if (hasInnerMark(last) || hasInnerMark(next)) {
          throw new Rejection(
              Reason.BAD_BOARD,
              "%s and %s may be one board or two; write / between rows, and + between boards"
                  .formatted(Rejection.quote(last), Rejection.quote(next)));
        }
        text.append(Boards.NEXT_ROW);
      }
      text.append(next);
      last = next;
    }
    return items.isEmpty() ? "[]" : text.toString();
  }

  private static boolean isMark(String text, int at) {
    return !text.isEmpty() && MARKS.indexOf(text.charAt(at)) >= 0;
  }

  private static boolean hasInnerMark(String text) {
    for (int at = 1; at < text.length() - 1; at++) {
      if (isMark(text, at)) {
        return true;
      }
    }
    return false;
  }

  /** For a value that is stored as a number or the like, and so may have lost cells. */
  public static Rejection notText(String value) {
    return new Rejection(
        Reason.BAD_BOARD,
        "the board %s is not stored as text, and a number loses its leading zeros; store it as text"
            .formatted(Rejection.quote(value)));
  }

  /** For a list of numbers in the place of a board. */
  public static Rejection numbers() {
    return new Rejection(
        Reason.BAD_BOARD,
        "the position is a list of numbers, but its game is played on a board; write one as text, such as ..#/...");
  }

  private static Rejection notRows(String what) {
    return new Rejection(
        Reason.BAD_BOARD,
        "the board is a list with %s; expected a plain text for each row"
            .formatted(Rejection.quote(what)));
  }

  /** For a board in the place of piles. */
  public static Rejection notPiles(Reason reason, String board, String variant) {
    return new Rejection(
        reason,
        "%s looks like a board, but %s is played on piles; write numbers, or name a game of boards"
            .formatted(Rejection.quote(board), variant));
  }

  /** Why a text is no list of piles, which says so if it looks like a board. */
  public static Rejection explain(Rejection rejection, String text, String variant) {
    return rejection.reason() == Reason.BAD_PILE && looksLikeBoard(text)
        ? notPiles(rejection.reason(), text, variant)
        : rejection;
  }

  /** A spreadsheet's #N/A does not. */
  private static boolean looksLikeBoard(String text) {
    try {
      return USUAL_BOARD.matcher(text).matches() && BoardText.parse(text).length > 0;
    } catch (Rejection noBoard) {
      return false;
    }
  }
}
