package dev.nimsum.protocol;

import dev.nimsum.error.Rejection;
import java.io.ByteArrayOutputStream;
import java.io.Flushable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The numbers, words or lines of a solver's input, as they arrive. */
public final class InputText {
  private static final int LONGEST_QUOTE = 80;

  private final String source;
  private final InputStream input;
  private final Flushable answers;
  private final byte[] buffer = new byte[1 << 16];
  private int at;
  private int end;

  /** The bytes before the buffer. */
  private long passed;

  private long line = 1;
  private long number;
  private String found = "";

  /**
   * Flushes {@code answers} before each wait for input, since the other side may wait for them.
   *
   * @param source what messages call the input
   */
  public InputText(String source, InputStream input, Flushable answers) throws IOException {
    this.source = source;
    this.input = input;
    this.answers = answers;
    skipByteOrderMark();
  }

  /** For input to which nobody awaits an answer. */
  public static InputText ofFile(String name, InputStream input) throws IOException {
    return new InputText(name, input, () -> {});
  }

  /** The line of the next byte. */
  public long line() {
    return line;
  }

  /** How many bytes have been taken. */
  long offset() {
    return passed + at;
  }

  String place() {
    return source + ", line " + line;
  }

  /** What {@link #readNumber} has read. */
  public long number() {
    return number;
  }

  /** What it has met instead, for a message. */
  public String found() {
    return found;
  }

  private void skipByteOrderMark() throws IOException {
    for (int expected : new int[] {0xEF, 0xBB, 0xBF}) {
      if (peek() != expected) {
        return;
      }
      at++;
    }
  }

  /** Skips white space, and says whether anything follows. */
  public boolean hasMore() throws IOException {
    int next = peek();
    for (; next >= 0 && next <= ' '; next = peek()) {
      line += next == '\n' ? 1 : 0;
      at++;
    }
    return next >= 0;
  }

  /** The same without waiting: someone who types the cases should not have to end the input. */
  public boolean hasMoreAtHand() throws IOException {
    while ((at < end || input.available() > 0) && peek() >= 0 && peek() <= ' ') {
      line += buffer[at++] == '\n' ? 1 : 0;
    }
    return at < end;
  }

  /** Returns whether there is a {@link #number()}; if not, see what was {@link #found()}. */
  public boolean readNumber() throws IOException {
    if (!hasMore()) {
      found = "the end of the input";
      return false;
    }
    boolean isNegative = buffer[at] == '-';
    at += isNegative ? 1 : 0;
    long value = 0;
    boolean started = false;
    for (int next = peek(); next > ' ' || !started; next = peek()) {
      int digit = next - '0';
      if (digit < 0 || digit > 9 || value > (Long.MAX_VALUE - digit) / 10) {
        found = restOfWord((isNegative ? "-" : "") + (started ? Long.toString(value) : ""));
        return false;
      }
      value = value * 10 + digit;
      started = true;
      at++;
    }
    number = isNegative ? -value : value;
    return true;
  }

  /** In quotes, behind what has been read of it. */
  public String restOfWord(String start) throws IOException {
    ByteArrayOutputStream rest = new ByteArrayOutputStream();
    while (peek() > ' ' && rest.size() < LONGEST_QUOTE) {
      rest.write(buffer[at++]);
    }
    return Rejection.quote(start + rest.toString(StandardCharsets.UTF_8));
  }

  /** The word at hand; null if it is longer than {@code most} bytes. */
  public @Nullable String word(int most) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    while (peek() > ' ' && bytes.size() <= most) {
      bytes.write(buffer[at++]);
    }
    return bytes.size() > most ? null : bytes.toString(StandardCharsets.UTF_8);
  }

  /** Whether these words in ASCII come next. It takes none, and waits for no more than it must. */
  public boolean comesNext(List<String> words) throws IOException {
    if (!hasMore()) {
      return false;
    }
    int ahead = 0;
    for (String word : words) {
      while (peek(ahead) >= 0 && peek(ahead) <= ' ') {
        ahead++;
      }
      for (int i = 0; i < word.length(); i++) {
        if (peek(ahead++) != word.charAt(i)) {
          return false;
        }
      }
      if (peek(ahead) > ' ') {
        return false;
      }
    }
    return true;
  }

  /** Null if it is longer than {@code most} bytes, and then it is skipped. */
  public @Nullable String restOfLine(int most) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream(128);
    while (peek() >= 0 && buffer[at] != '\n') {
      int start = at;
      while (at < end && buffer[at] != '\n') {
        at++;
      }
      bytes.write(buffer, start, bytes.size() > most ? 0 : at - start);
    }
    return bytes.size() > most ? null : bytes.toString(StandardCharsets.UTF_8);
  }

  /** The byte so far behind the next, to which all before it are at hand; or -1. */
  private int peek(int ahead) throws IOException {
    if (at + ahead == end) {
      answers.flush();
      System.arraycopy(buffer, at, buffer, 0, ahead);
      passed += at;
      at = 0;
      end = ahead + Math.max(0, input.read(buffer, ahead, buffer.length - ahead));
    }
    return at + ahead < end ? buffer[at + ahead] & 0xFF : -1;
  }

  private int peek() throws IOException {
    return at < end ? buffer[at] & 0xFF : peek(0);
  }
}
