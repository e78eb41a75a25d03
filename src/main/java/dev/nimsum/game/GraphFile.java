package dev.nimsum.game;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.nimsum.error.Refusal;
import dev.nimsum.error.Rejection;
import dev.nimsum.error.UsageException;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.util.Arrays;
import java.util.Locale;
import java.util.zip.GZIPInputStream;

/**
 * Reads a graph from lines of {@code from,to}, with or without a header, plain or gzip. It uses
 * only the JDK, because {@code solve} and {@code table} run without Spark's libraries.
 */
public final class GraphFile {
  private static final int MOST_EDGES = 10_000_000;

  private static final int LONGEST_LINE = 200;
  private static final int GZIP_MAGIC = 0x1f8b;

  private final String source;
  private long[] ends = new long[1024];
  private int size;
  private long lineNumber = 1;
  private boolean headerAllowed = true;
  private int fromField;

  private GraphFile(String source) {
    this.source = source;
  }

  /**
   * Reads a graph.
   *
   * @param source what messages call the input
   * @throws UsageException if a line is not an edge, or the edges form a cycle
   */
  public static Graph read(String source, InputStream bytes) throws IOException {
    GraphFile edges = new GraphFile(source);
    edges.readLines(decode(bytes));
    return Graph.of(source, Arrays.copyOf(edges.ends, edges.size));
  }

  private static Reader decode(InputStream bytes) throws IOException {
    InputStream buffered = new BufferedInputStream(bytes);
    int magic = peek(buffered);
    if (magic == GZIP_MAGIC) {
      buffered = new BufferedInputStream(new GZIPInputStream(buffered));
      magic = peek(buffered);
    }
    return new InputStreamReader(buffered, magic == 0xfffe || magic == 0xfeff ? UTF_16 : UTF_8);
  }

  private static int peek(InputStream buffered) throws IOException {
    buffered.mark(2);
    int firstTwo = buffered.read() << 8 | buffered.read();
    buffered.reset();
    return firstTwo;
  }

  /** Unlike {@code BufferedReader}, this does not fill the heap if a file has no line ends. */
  private void readLines(Reader reader) throws IOException {
    char[] buffer = new char[1 << 16];
    StringBuilder line = new StringBuilder();
    char previous = 0;
    for (int count = reader.read(buffer); count >= 0; count = reader.read(buffer)) {
      for (int i = 0; i < count; i++) {
        char each = buffer[i];
        if (each == '\r' || (each == '\n' && previous != '\r')) {
          readLine(line);
          line.setLength(0);
          lineNumber++;
        } else if (line.length() == LONGEST_LINE) {
          throw bad(line);
        } else if (each != '\n' && each != '\ufeff' && each != '"') {
          line.append(each);
        }
        previous = each;
      }
    }
    readLine(line);
  }

  /** Reads the fields in place, which is twice as fast as with a {@code StringTokenizer}. */
  private void readLine(StringBuilder line) {
    int start = skip(line, 0, true);
    if (start == line.length()) {
      return;
    }
    int firstEnd = skip(line, start, false);
    int second = skip(line, firstEnd, true);
    int secondEnd = skip(line, second, false);
    boolean isHeader = headerAllowed && Character.isLetter(line.charAt(start));
    headerAllowed = false;
    if (isHeader && second < secondEnd && Character.isLetter(line.charAt(second))) {
      String name = line.substring(start, firstEnd).toLowerCase(Locale.ROOT);
      fromField = name.matches("(to|target|dst|dest|destination)(_.*)?") ? 1 : 0;
      return;
    }
    if (skip(line, secondEnd, true) < line.length()) {
      throw bad(line);
    }
    if (size == 2 * MOST_EDGES) {
      throw Refusal.PAST_LIMIT.because(
          "%s has more than 10,000,000 edges, the most a graph may have", source);
    }
    if (size == ends.length) {
      ends = Arrays.copyOf(ends, Math.min(2 * size, 2 * MOST_EDGES));
    }
    ends[size + fromField] = node(line, start, firstEnd);
    ends[size + 1 - fromField] = node(line, second, secondEnd);
    size += 2;
  }

  private static int skip(StringBuilder line, int from, boolean separators) {
    int at = from;
    while (at < line.length() && isSeparator(line.charAt(at)) == separators) {
      at++;
    }
    return at;
  }

  private static boolean isSeparator(char each) {
    return each == ',' || each == ';' || each == ' ' || each == '\t';
  }

  private long node(StringBuilder line, int from, int to) {
    boolean isWholeFloat =
        to - from > 2 && line.charAt(to - 2) == '.' && line.charAt(to - 1) == '0';
    try {
      long node = Long.parseLong(line, from, isWholeFloat ? to - 2 : to, 10);
      if (node < 0 || (isWholeFloat && node >= 1L << 53)) {
        throw bad(line);
      }
      return node;
    } catch (NumberFormatException notANumber) {
      throw bad(line);
    }
  }

  private UsageException bad(StringBuilder line) {
    return Refusal.BAD_RULES.because(
        "%s, line %s: %s is not an edge; expected from,to with two whole numbers from 0 to 2^63-1",
        source, lineNumber, Rejection.quote(line.toString()));
  }
}
