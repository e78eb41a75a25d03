package dev.nimsum.text;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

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
 * @param rows all that follows the header
 * @param firstLine the number of the line on which that starts
 * @param names the columns of a CSV file; those of JSON Lines take a {@link Survey} to find
 */
record Layout(Piece rows, long firstLine, List<String> names) {
  private static final int HEAD_BYTES = 64 << 10;
  private static final int OPENING_BYTES = 1024;

  private static final Pattern JSON_NAME = Pattern.compile("\\.(jsonl?|ndjson)(\\.gz)?$");
  private static final Pattern OBJECT = Pattern.compile("\\s*+\\{\\s*+\"[^\"]*+\"\\s*+:");
  private static final Pattern ARRAY_OF_OBJECTS = Pattern.compile("\\s*+\\[\\s*+\\{\\s*+\"");
  private static final Pattern INDENTED_OBJECT = Pattern.compile("\\s*+\\{ *+[\r\n]\\s*+\"");

  /** Returns null for a file with nothing in it. */
  static @Nullable Layout of(FileStatus status, TextOptions options, Configuration configuration)
      throws IOException {
    TextFile stored = TextFile.plain(status.getPath(), status.getLen());
    byte[] head = stored.head(HEAD_BYTES, configuration);
    TextFile file = stored.identify(head, options.encoding, configuration);
    if (!file.isSeekable()) {
      head = file.head(HEAD_BYTES, configuration);
    }
    int start = Bytes.afterByteOrderMark(head, 0, head.length);
    if (head.length < HEAD_BYTES && Bytes.isBlank(head, start, head.length)) {
      return null;
    }
    String opening =
        new String(head, start, Math.min(head.length - start, OPENING_BYTES), ISO_8859_1);
    if (isJson(file, opening, options.format)) {
      Dialect dialect = new Dialect.JsonLines(newline(head), List.of());
      return new Layout(new Piece(file, dialect, start, Piece.ALL), 1, List.of());
    }
    // Long lines take a longer look.
    for (int size = HEAD_BYTES; ; ) {
      CsvHead csv = new CsvHead(file, head, head.length < size, newline(head), options);
      if (csv.isEnough() || size == RowScanner.MAX_ROW_BYTES) {
        return csv.layout();
      }
      size *= 8;
      head = file.head(size, configuration);
    }
  }

  private static boolean isJson(TextFile file, String opening, @Nullable TextFormat format) {
    if (format == TextFormat.CSV || format == TextFormat.TSV) {
      return false;
    }
    String name = file.path().getName().toLowerCase(Locale.ROOT);
    boolean namedJson = format == TextFormat.JSONL || JSON_NAME.matcher(name).find();
    if (ARRAY_OF_OBJECTS.matcher(opening).lookingAt()
        || (name.endsWith(".json") && opening.strip().startsWith("["))) {
      throw file.refusal(
          "is a JSON array, but JSON Lines has one object a line; convert it with jq -c '.[]', or"
              + " save it from pandas with to_json(orient='records', lines=True)");
    }
    if (INDENTED_OBJECT.matcher(opening).lookingAt()) {
      throw file.refusal(
          "is indented JSON, but JSON Lines has one object a line; convert it with jq -c .");
    }
    return namedJson || OBJECT.matcher(opening).lookingAt();
  }

  /** A CR ends lines only where that is the rule, so that a stray one cannot cut a row in two. */
  private static byte newline(byte[] head) {
    int surplus = 0;
    int at = Bytes.find(head, 0, head.length, (byte) '\r', (byte) '\n');
    while (at < head.length) {
      boolean lone = head[at] == '\r';
      for (; at < head.length && (head[at] == '\r' || head[at] == '\n'); at++) {
        lone &= head[at] == '\r';
      }
      // A CR at the very end may be half of a CR LF, so it only breaks a tie.
      surplus += !lone ? -2 : at < head.length ? 2 : 1;
      at = Bytes.find(head, at, head.length, (byte) '\r', (byte) '\n');
    }
    return (byte) (surplus > 0 ? '\r' : '\n');
  }
}
