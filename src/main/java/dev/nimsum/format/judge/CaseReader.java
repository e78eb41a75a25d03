package dev.nimsum.format.judge;

import dev.nimsum.error.Rejection;
import dev.nimsum.error.UsageException;
import java.io.ByteArrayOutputStream;
import java.io.Flushable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads the cases of a protocol one at a time, as a judge's solution would. */
public final class CaseReader {
  private static final int MOST_PILES = 1_000_000;
  private static final int LONGEST_LINE = 32 << 20;
  private static final int LONGEST_QUOTE = 80;

  private final Protocol protocol;
  private final InputStream input;
  private final Flushable answers;
  private final byte[] buffer = new byte[1 << 16];
  private int at;
  private int end;
  private long line = 1;
  private long casesRead;
  private long casesPromised = 1;

  private @Nullable String variant;
  private @Nullable String params;
  private long[] piles = new long[16];
  private int pileCount;

  /** Flushes {@code answers} before each wait for input, since the other side may wait for them. */
  public CaseReader(Protocol protocol, InputStream input, Flushable answers) {
    this.protocol = protocol;
    this.input = input;
    this.answers = answers;
  }

  /** Moves to the next case, if any. Input that breaks the protocol is a {@link UsageException}. */
  public boolean next() throws IOException {
    if (casesRead == 0 && peek() == 0xEF) {
      skipByteOrderMark();
    }
    if (protocol == Protocol.LINES || protocol == Protocol.JSONL) {
      if (skipSpace() < 0) {
        return false;
      }
    } else if (!isCasePromised()) {
      return false;
    }
    casesRead++;
    if (protocol == Protocol.JSONL) {
      readJson();
      return true;
    }
    if (protocol.listsSet()) {
      StringJoiner set = new StringJoiner(",");
      for (int moves = count("the size of the set"); moves > 0; moves--) {
        set.add(Long.toString(number("a member of the set")));
      }
      params = set.toString();
    }
    resize(protocol == Protocol.VALUES ? 1 : count("the number of piles"));
    for (int i = 0; i < pileCount; i++) {
      piles[i] = number("a pile");
    }
    return true;
  }

  /** The variant that a {@code jsonl} case names, else null. */
  public @Nullable String variant() {
    return variant;
  }

  /** The params of a {@code jsonl} case or the listed set, as in {@code 2,5}, else null. */
  public @Nullable String params() {
    return params;
  }

  /** The first {@link #pileCount} entries are the piles, none negative. The array is reused. */
  public long[] piles() {
    return piles;
  }

  public int pileCount() {
    return pileCount;
  }

  /** Where the reader stands, for a message. */
  public String place() {
    return "standard input, line " + line + (casesRead == 0 ? "" : ", case " + casesRead);
  }

  private boolean isCasePromised() throws IOException {
    if (casesRead == 0 && protocol.countsCases()) {
      casesPromised = number("the number of cases");
    }
    if (casesRead < casesPromised) {
      return true;
    }
    // Someone who types the cases should not have to end the input to get the prompt back.
    while (at < end || input.available() > 0) {
      if (peek() > ' ') {
        throw broken("the end of the input", restOfWord(""));
      }
      line += peek() == '\n' ? 1 : 0;
      if (peek() < 0) {
        break;
      }
      at++;
    }
    return false;
  }

  private void readJson() throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream(128);
    while (peek() >= 0 && buffer[at] != '\n') {
      int start = at;
      while (at < end && buffer[at] != '\n') {
        at++;
      }
      bytes.write(buffer, start, at - start);
      if (bytes.size() > LONGEST_LINE) {
        throw broken("a line of at most " + LONGEST_LINE + " bytes", "a longer one");
      }
    }
    String text = bytes.toString(StandardCharsets.UTF_8);
    Map<String, @Nullable Object> fields = JsonLine.parse(text);
    if (fields == null
        || !(fields.get("piles") instanceof List<?> list)
        || list.size() > MOST_PILES) {
      throw broken("a JSON object with a list of up to 1000000 \"piles\"", Rejection.quote(text));
    }
    variant = joined(fields.get("variant"));
    params = joined(fields.get("params"));
    resize(list.size());
    for (int i = 0; i < pileCount; i++) {
      String pile = String.valueOf(list.get(i));
      try {
        piles[i] = Long.parseLong(pile);
      } catch (NumberFormatException notWhole) {
        piles[i] = -1;
      }
      if (piles[i] < 0) {
        throw broken("a pile from 0 to 2^63-1", Rejection.quote(pile));
      }
    }
  }

  private static @Nullable String joined(@Nullable Object value) {
    if (value instanceof List<?> list) {
      return list.stream().map(String::valueOf).collect(Collectors.joining(","));
    }
    return value == null ? null : value.toString();
  }

  private void resize(int count) {
    pileCount = count;
    if (piles.length < count) {
      piles = Arrays.copyOf(piles, count);
    }
  }

  private int count(String what) throws IOException {
    long count = number(what);
    if (count > MOST_PILES) {
      throw broken(what + ", at most " + MOST_PILES, Long.toString(count));
    }
    return (int) count;
  }

  private long number(String what) throws IOException {
    if (skipSpace() < 0) {
      throw broken(what, "the end of the input");
    }
    long value = 0;
    boolean started = false;
    for (int next = peek(); next > ' '; next = peek()) {
      int digit = next - '0';
      if (digit < 0 || digit > 9 || value > (Long.MAX_VALUE - digit) / 10) {
        String found = restOfWord(started ? Long.toString(value) : "");
        throw broken(what + " from 0 to 2^63-1", found);
      }
      value = value * 10 + digit;
      started = true;
      at++;
    }
    return value;
  }

  private String restOfWord(String start) throws IOException {
    ByteArrayOutputStream rest = new ByteArrayOutputStream();
    while (peek() > ' ' && rest.size() < LONGEST_QUOTE) {
      rest.write(buffer[at++]);
    }
    return Rejection.quote(start + rest.toString(StandardCharsets.UTF_8));
  }

  private void skipByteOrderMark() throws IOException {
    for (int expected : new int[] {0xEF, 0xBB, 0xBF}) {
      if (peek() == expected) {
        at++;
      }
    }
  }

  private int skipSpace() throws IOException {
    int next = peek();
    for (; next >= 0 && next <= ' '; next = peek()) {
      line += next == '\n' ? 1 : 0;
      at++;
    }
    return next;
  }

  private int peek() throws IOException {
    if (at == end) {
      answers.flush();
      at = 0;
      end = Math.max(0, input.read(buffer));
    }
    return at < end ? buffer[at] & 0xFF : -1;
  }

  private UsageException broken(String expected, String found) {
    return new UsageException(
        String.format(
            "%s: --protocol %s expects %s, but found %s", place(), protocol, expected, found));
  }
}
