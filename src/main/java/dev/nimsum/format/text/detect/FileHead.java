package dev.nimsum.format.text.detect;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.nimsum.format.InputFormat;
import dev.nimsum.format.text.ByteSearch;
import dev.nimsum.format.text.Dialect;
import dev.nimsum.format.text.RowParser;
import dev.nimsum.format.text.json.JsonDialect;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.jspecify.annotations.Nullable;

/**
 * What the start of a file tells about it.
 *
 * @param start the offset of the first row, after any header
 * @param firstLine the number of the line on which that row starts
 * @param names the columns of a CSV file; those of JSON Lines take a scan of all rows to find
 */
public record FileHead(
    TextFile file, Dialect dialect, long start, long firstLine, List<String> names) {
  private static final int HEAD_BYTES = 64 << 10;
  private static final int OPENING_BYTES = 1024;

  private static final Pattern JSON_NAME = Pattern.compile("\\.(jsonl?|ndjson)(\\.gz)?$");
  private static final Pattern OBJECT = Pattern.compile("\\s*+\\{\\s*+\"[^\"]*+\"\\s*+:");
  private static final Pattern NO_RECORDS = Pattern.compile("\\s*+\\[\\s*+]\\s*+");
  private static final Pattern NESTED_LISTS = Pattern.compile("\\s*+(\\[\\s*+){2,}+[-\\d\"\\]{]");

  /** An array of objects, or an indented object. */
  private static final Pattern RECORDS =
      Pattern.compile("\\s*+(\\[\\s*+\\{\\s*+[\"}]|\\{ *+[\r\n]\\s*+\")");

  /** Returns null for a file with nothing in it. */
  public static @Nullable FileHead of(
      FileStatus status, TextOptions options, Configuration configuration) throws IOException {
    TextFile stored = TextFile.plain(status.getPath(), status.getLen());
    byte[] head = stored.head(HEAD_BYTES, configuration);
    TextFile file = stored.identify(head, options.encoding, configuration);
    if (!file.isSeekable()) {
      head = file.head(HEAD_BYTES, configuration);
    }
    int start = ByteSearch.afterByteOrderMark(head, 0, head.length);
    if (head.length < HEAD_BYTES && ByteSearch.isBlank(head, start, head.length)) {
      return null;
    }
    FileHead json = ofJson(file, head, start, options);
    if (json != null) {
      return json;
    }
    // Long lines take a longer look.
    for (int size = HEAD_BYTES; ; ) {
      CsvHead csv = new CsvHead(file, head, head.length < size, newline(head), options);
      if (csv.isEnough() || size == RowParser.MAX_ROW_BYTES) {
        return csv.layout();
      }
      size *= 8;
      head = file.head(size, configuration);
    }
  }

  /** Returns null for a file that is not JSON. */
  private static @Nullable FileHead ofJson(
      TextFile file, byte[] head, int start, TextOptions options) {
    if (options.format == InputFormat.CSV || options.format == InputFormat.TSV) {
      return null;
    }
    String opening =
        new String(head, start, Math.min(head.length - start, OPENING_BYTES), ISO_8859_1);
    String name = file.path().getName().toLowerCase(Locale.ROOT);
    boolean namedJson = options.format == InputFormat.JSONL || JSON_NAME.matcher(name).find();
    if (RECORDS.matcher(opening).lookingAt()
        || (namedJson && NO_RECORDS.matcher(opening).matches())) {
      return new FileHead(
          file.asRecords(), new JsonDialect((byte) '\n', List.of()), 0, 1, List.of());
    }
    if ((!namedJson && !options.noHeader && NESTED_LISTS.matcher(opening).lookingAt())
        || (name.endsWith(".json") && opening.strip().startsWith("["))) {
      throw file.notRows(
          "is a JSON array of lists or values, with no names to say which are piles");
    }
    return namedJson || OBJECT.matcher(opening).lookingAt()
        ? new FileHead(file, new JsonDialect(newline(head), List.of()), start, 1, List.of())
        : null;
  }

  /** A CR ends lines only where that is the rule, so that a stray one cannot cut a row in two. */
  private static byte newline(byte[] head) {
    int surplus = 0;
    int at = ByteSearch.find(head, 0, head.length, (byte) '\r', (byte) '\n');
    while (at < head.length) {
      boolean lone = head[at] == '\r';
      for (; at < head.length && (head[at] == '\r' || head[at] == '\n'); at++) {
        lone &= head[at] == '\r';
      }
      // A CR at the very end may be half of a CR LF, so it only breaks a tie.
      surplus += !lone ? -2 : at < head.length ? 2 : 1;
      at = ByteSearch.find(head, at, head.length, (byte) '\r', (byte) '\n');
    }
    return (byte) (surplus > 0 ? '\r' : '\n');
  }
}
