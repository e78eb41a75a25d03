package dev.nimsum.notation;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Reads piles from UTF-8 text, or throws a {@code Rejection}. Plain digits are read here, eight at
 * a time and without allocating; at the first sign of anything else the whole cell goes to {@link
 * ListSpelling} or {@link NumberSpelling}, which define what is accepted. Thread-safe.
 */
public final class PileText {

  private static final VarHandle WORDS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final long ZEROS = 0x3030303030303030L;
  private static final long[] TENS = {
    1, 10, 100, 1_000, 10_000, 100_000, 1_000_000, 10_000_000, 100_000_000
  };
  private static final int SAFE_DIGITS = 18;
  private static final int SAFE_FLOAT_DIGITS = 15;

  /** How R, pandas and databases write a cell that holds nothing. */
  private static final Set<String> NOTHING =
      Set.of("", "na", "n/a", "<na>", "nan", "null", "none", "\\n");

  private final NumberSpelling numbers;
  private final ListSpelling lists;
  private final boolean plainSeparators;

  /** Takes the character that groups thousands, if the user named one. */
  public PileText(@Nullable Character thousands) {
    numbers = new NumberSpelling(thousands);
    lists = new ListSpelling(numbers);
    plainSeparators = !numbers.groupsWithSeparator();
  }

  /** Whether a cell is empty, white space, or a word for nothing such as {@code NA}. */
  public static boolean isBlank(byte[] text, int from, int to) {
    if (from < to && (isDigit(text[from]) || text[from] == '[')) {
      return false;
    }
    return NOTHING.contains(plain(text, from, to).toLowerCase(Locale.ROOT));
  }

  /** Appends the piles of a list cell. After a rejection the buffer has its former size. */
  public void parseList(byte[] text, int from, int to, PileBuffer out) {
    if (!readPlainList(text, from, to, out)) {
      if (isBlank(text, from, to)) {
        throw Piles.missingPosition();
      }
      lists.parse(plain(text, from, to), out);
    }
  }

  /** As {@link #parseList}, but for a column named as one pile: {@code 12,345} is one number. */
  public void parseListOrNumber(byte[] text, int from, int to, PileBuffer out) {
    long pile = readPlainNumber(text, from, to);
    if (pile >= 0) {
      out.add(pile);
    } else if (numbers.isGrouped(plain(text, from, to))) {
      out.add(parseOne(text, from, to));
    } else {
      parseList(text, from, to, out);
    }
  }

  /** Reads a cell, or an element of a list of strings, that holds exactly one pile. */
  public long parseOne(byte[] text, int from, int to) {
    long pile = readPlainNumber(text, from, to);
    return pile >= 0 ? pile : numbers.parseAlone(plain(text, from, to));
  }

  /** Reads {@code 12} or {@code 12.0}, and returns -1 for anything else. */
  private long readPlainNumber(byte[] text, int from, int to) {
    boolean pointZero = to - from > 2 && text[to - 2] == '.' && text[to - 1] == '0';
    int end = pointZero ? to - 2 : to;
    if (end == from
        || end - from > (pointZero ? SAFE_FLOAT_DIGITS : SAFE_DIGITS)
        || (pointZero && numbers.groupsWithPoint())) {
      return -1;
    }
    long pile = 0;
    for (int at = from; at < end; at++) {
      if (!isDigit(text[at])) {
        return -1;
      }
      pile = pile * 10 + (text[at] - '0');
    }
    return pile;
  }

  /** Reads {@code 1 2}, {@code 1,2} or {@code 1, 2}, bare or in square brackets. */
  private boolean readPlainList(byte[] text, int from, int to, PileBuffer out) {
    if (to - from > 2 && text[from] == '[' && text[to - 1] == ']') {
      from++;
      to--;
    }
    if (from == to || !plainSeparators) {
      return false;
    }
    int size = out.size();
    int limit = size + Math.min((to - from + 1) >>> 1, Piles.MAX_COUNT);
    long[] piles = out.reserve(limit - size);
    int lastWideRead = text.length - 2 * Long.BYTES;
    int at = from;
    while (size < limit) {
      int start = at;
      long pile = 0;
      if (at <= lastWideRead) {
        long word = (long) WORDS.get(text, at) ^ ZEROS;
        int digits = leadingDigits(word);
        if (digits < Long.BYTES) {
          pile = value(word, digits);
          at += digits;
        } else {
          long rest = (long) WORDS.get(text, at + Long.BYTES) ^ ZEROS;
          digits = leadingDigits(rest);
          pile = value(word, Long.BYTES) * TENS[digits] + value(rest, digits);
          at += Long.BYTES + digits;
        }
        if (at < to && text[at] == ' ' && text[start] > '0') {
          piles[size++] = pile;
          at++;
          continue;
        }
        if (at > to) { // The next cell starts with digits.
          at = start;
          pile = 0;
        }
      }
      for (; at < to && isDigit(text[at]); at++) {
        pile = pile * 10 + (text[at] - '0');
      }
      int length = at - start;
      // Nineteen digits fit in 64 bits, so an overflow shows in the sign.
      if (length == 0 || length > SAFE_DIGITS + 1 || pile < 0) {
        return false;
      }
      if (text[start] == '0' && length > 1) {
        return false;
      }
      piles[size++] = pile;
      if (at == to) {
        out.resize(size);
        return true;
      }
      byte separator = text[at++];
      if (separator != ' ') {
        if (separator != ',') {
          return false;
        }
        at += at < to && text[at] == ' ' ? 1 : 0;
      }
    }
    return false;
  }

  /** Counts the low bytes that are 0 to 9: adding 0x76 sets the top bit of any that is more. */
  private static int leadingDigits(long word) {
    return Long.numberOfTrailingZeros(((word + 0x7676767676767676L) | word) & 0x8080808080808080L)
        >>> 3;
  }

  /** Joins the low 0 to 8 digits in pairs, fours and then all. */
  private static long value(long word, int digits) {
    int halfShift = (Long.BYTES - digits) << 2; // One shift by 64 would do nothing.
    long pairs = (((word << halfShift << halfShift) * ((10 << 8) | 1)) >>> 8) & 0x00FF00FF00FF00FFL;
    long fours = ((pairs * ((100 << 16) | 1)) >>> 16) & 0x0000FFFF0000FFFFL;
    return (fours * ((10_000L << 32) | 1)) >>> 32;
  }

  private static boolean isDigit(byte character) {
    return character >= '0' && character <= '9';
  }

  private static String plain(byte[] text, int from, int to) {
    return Typography.plain(new String(text, from, to - from, StandardCharsets.UTF_8));
  }
}
