package dev.nimsum.format.judge;

import dev.nimsum.error.Rejection;
import dev.nimsum.error.UsageException;
import dev.nimsum.format.judge.InputLayout.Count;
import dev.nimsum.format.judge.InputLayout.Item;
import dev.nimsum.format.judge.InputLayout.OneCase;
import dev.nimsum.format.judge.InputLayout.Repeat;
import dev.nimsum.format.judge.InputLayout.Token;
import dev.nimsum.position.PileBuffer;
import java.io.ByteArrayOutputStream;
import java.io.Flushable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads cases one at a time, as a solver would. */
public final class CaseReader {
  private static final int MOST_PILES = 1_000_000;
  private static final int LONGEST_LINE = 32 << 20;
  private static final int LONGEST_QUOTE = 80;

  private final InputLayout layout;
  private final InputStream input;
  private final Flushable answers;
  private final byte[] buffer = new byte[1 << 16];
  private int at;
  private int end;
  private long line = 1;
  private long casesRead;
  private long caseCount;
  private int pileCount;
  private int setSize;

  private @Nullable String variant;
  private @Nullable String params;
  private final PileBuffer piles = new PileBuffer();

  /** Flushes {@code answers} before each wait for input, since the other side may wait for them. */
  public CaseReader(InputLayout layout, InputStream input, Flushable answers) {
    this.layout = layout;
    this.input = input;
    this.answers = answers;
  }

  /**
   * Runs the action after each case, which this reader then holds. Input that does not fit the
   * layout is a {@link UsageException}.
   */
  public void forEachCase(Runnable action) throws IOException {
    if (peek() == 0xEF) {
      skipByteOrderMark();
    }
    for (Item item : layout.items()) {
      read(item, action);
    }
    // Someone who types the cases should not have to end the input to get the prompt back.
    while ((at < end || input.available() > 0) && peek() >= 0) {
      if (peek() > ' ') {
        throw broken("the end of the input", restOfWord(""));
      }
      line += buffer[at++] == '\n' ? 1 : 0;
    }
  }

  /** The variant that a {@code jsonl} case names, else null. */
  public @Nullable String variant() {
    return variant;
  }

  /** The params of a {@code jsonl} case or the listed set, as in {@code 2,5}, else null. */
  public @Nullable String params() {
    return params;
  }

  /** None is negative. The buffer is reused. */
  public PileBuffer piles() {
    return piles;
  }

  /** Where the reader stands, for a message. */
  public String place() {
    return "standard input, line " + line + (casesRead == 0 ? "" : ", case " + casesRead);
  }

  private void read(Item item, Runnable action) throws IOException {
    if (item instanceof Repeat repeat) {
      Count times = repeat.times();
      for (long i = 0; times == null ? skipSpace() >= 0 : i < valueOf(times); i++) {
        read(repeat.item(), action);
      }
    } else if (item instanceof OneCase one) {
      casesRead++;
      piles.clear();

      for (Item part : one.items()) {
        read(part, action);
      }
      action.run();
    } else if (item instanceof Count count) {
      switch (count) {
        case CASES -> caseCount = number("the number of cases");
        case PILES -> pileCount = count("the number of piles");
        case SET_SIZE -> setSize = count("the size of the set");
      }
    } else {
      switch ((Token) item) {
        case PILE -> readPiles(1);
        case PILES -> readPiles(pileCount);
        case SET -> readSet();
        case JSON_OBJECT -> readJson();
        case LINE_END -> {}
      }
    }
  }

  private long valueOf(Count count) {
    return switch (count) {
      case CASES -> caseCount;
      case PILES -> pileCount;
      case SET_SIZE -> setSize;
    };
  }

  private void readPiles(int count) throws IOException {
    for (int i = 0; i < count; i++) {
      piles.add(number("a pile"));
    }
  }

  private void readSet() throws IOException {
    StringJoiner set = new StringJoiner(",");
    for (int i = 0; i < setSize; i++) {
      set.add(Long.toString(number("a member of the set")));
    }
    params = set.toString();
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
    list.forEach(pile -> piles.add(pile(String.valueOf(pile))));
  }

  private long pile(String text) {
    long pile;
    try {
      pile = Long.parseLong(text);
    } catch (NumberFormatException notWhole) {
      pile = -1;
    }
    if (pile < 0) {
      throw broken("a pile from 0 to 2^63-1", Rejection.quote(text));
    }
    return pile;
  }

  private static @Nullable String joined(@Nullable Object value) {
    if (value instanceof List<?> list) {
      return list.stream().map(String::valueOf).collect(Collectors.joining(","));
    }
    return Objects.toString(value, null);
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
            "%s: --protocol %s expects %s, but found %s", place(), layout, expected, found));
  }
}
