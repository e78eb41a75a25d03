package dev.nimsum.format.text.split;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.nimsum.batch.Batch.Unreadable;
import dev.nimsum.error.Message;
import dev.nimsum.error.Reason;
import dev.nimsum.error.Rejection;
import dev.nimsum.format.text.ByteSearch;
import dev.nimsum.format.text.Dialect;
import dev.nimsum.format.text.RowParser;
import dev.nimsum.format.text.csv.CsvParser;
import dev.nimsum.format.text.detect.TextFile;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.CharsetDecoder;
import java.util.Arrays;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/**
 * Walks over the rows that start in a range of a file, skipping blank ones. Where a row ends
 * depends only on where it starts, never on the range or the buffer, which makes splits exact.
 */
final class RowScanner implements Closeable {

  private static final int BUFFER_BYTES = 512 << 10;
  private static final int EXCERPT_BYTES = 1000;

  private final TextFile file;
  private final Dialect dialect;
  private final RowParser parser;
  private final byte newline;
  private final long end;
  private final InputStream in;
  private final CharsetDecoder utf8 = UTF_8.newDecoder();

  private byte[] buffer;
  private long bufferOffset;
  private int position;
  private int limit;
  private boolean last;
  private boolean ascii;

  private long lines;
  private long linesBeforeRow;
  private @Nullable Unreadable unreadable;

  RowScanner(FileRange range, RowParser parser, Configuration configuration) throws IOException {
    this.parser = parser;
    file = range.file();
    dialect = range.dialect();
    newline = dialect.newline();
    end = range.end();
    bufferOffset = range.start();
    buffer =
        new byte[(int) Math.min(BUFFER_BYTES, range.bytes() + (file.isSeekable() ? 64 : 1 << 16))];
    in = file.open(range.start(), configuration);
  }

  /** Moves to the next row, if there is one. This may overwrite or replace the buffer. */
  boolean next() throws IOException {
    while (!nextInBuffer()) {
      if (isDone()) {
        return false;
      }
      if (!refill()) {
        skipOverlongRow();
        return true;
      }
    }
    return true;
  }

  /** Moves to the next row only if that leaves the rows before it where they are in the buffer. */
  boolean nextInBuffer() {
    while (position < limit && offset() < end) {
      // A file of CR line ends may also have some of CR LF.
      int start = newline == '\r' && buffer[position] == '\n' ? position + 1 : position;
      int after = parser.parse(buffer, start, limit, last);
      if (after == RowParser.INCOMPLETE) {
        return false;
      }
      position = after;
      linesBeforeRow = lines;
      lines += parser.lines();
      if (!parser.isBlank()) {
        if (ascii || isWellEncoded(start, after)) {
          String problem = parser.problem();
          unreadable = problem == null ? null : malformed(start, after, Message.of("%s", problem));
        } else {
          unreadable = malformed(start, after, Message.of("the row %s", file.notInEncoding()));
        }
        return true;
      }
    }
    return false;
  }

  /** Counts and passes lines with no quote in them, each of which can only be a whole row. */
  void skipLinesWithoutQuotes() {
    while (offset() < end) {
      int at = ByteSearch.find(buffer, position, limit, (byte) '"', newline);
      if (at == limit || buffer[at] != newline) {
        return;
      }
      position = at + 1;
      lines++;
    }
  }

  /** Moves past the next line end, or to the end of the file. */
  void skipLine() throws IOException {
    position = ByteSearch.find(buffer, position, limit, newline);
    while (position == limit && !last) {
      refill();
      position = ByteSearch.find(buffer, position, limit, newline);
    }
    position = Math.min(position + 1, limit);
  }

  /** The current row if it is broken; otherwise the parser holds its cells. */
  @Nullable Unreadable unreadable() {
    return unreadable;
  }

  byte[] buffer() {
    return buffer;
  }

  /** Where the next row starts. */
  long offset() {
    return bufferOffset + position;
  }

  /** The lines of all rows so far, blank ones too. */
  long lines() {
    return lines;
  }

  long linesBeforeRow() {
    return linesBeforeRow;
  }

  private boolean isDone() {
    return offset() >= end || (last && position == limit);
  }

  /** Returns false if one unfinished row already fills the largest buffer. */
  private boolean refill() throws IOException {
    if (position == 0 && limit == buffer.length) {
      if (limit == RowParser.MAX_ROW_BYTES) {
        return false;
      }
      buffer = Arrays.copyOf(buffer, Math.min(4 * limit, RowParser.MAX_ROW_BYTES));
    }
    System.arraycopy(buffer, position, buffer, 0, limit - position);
    bufferOffset += position;
    limit -= position;
    position = 0;
    limit += in.readNBytes(buffer, limit, buffer.length - limit);
    last = limit < buffer.length;
    ascii = ByteSearch.isAscii(buffer, 0, limit);
    return true;
  }

  private void skipOverlongRow() throws IOException {
    int lineEnd = ByteSearch.find(buffer, 0, limit, newline);
    unreadable =
        lineEnd < limit
            ? malformed(0, lineEnd, Message.of("%s", CsvParser.UNCLOSED_QUOTE))
            : new Unreadable(
                text(0, EXCERPT_BYTES),
                new Rejection(
                    Reason.LINE_TOO_LONG,
                    "the line is longer than the limit of 32 MiB; only its start is shown"),
                null);
    linesBeforeRow = lines++;
    skipLine();
  }

  private boolean isWellEncoded(int from, int to) {
    if (ByteSearch.isAscii(buffer, from, to)) {
      return true;
    }
    try {
      CharSequence row = utf8.decode(ByteBuffer.wrap(buffer, from, to - from));
      return !file.isTranscoded() || row.toString().indexOf(TextFile.UNDECODABLE) < 0;
    } catch (CharacterCodingException notUtf8) {
      return false;
    }
  }

  private Unreadable malformed(int from, int to, Message problem) {
    return new Unreadable(text(from, to), new Rejection(Reason.MALFORMED_ROW, problem), dialect);
  }

  private String text(int from, int to) {
    int textEnd = to;
    while (textEnd > from && (buffer[textEnd - 1] == '\n' || buffer[textEnd - 1] == '\r')) {
      textEnd--;
    }
    return new String(buffer, from, textEnd - from, UTF_8).replace(TextFile.UNDECODABLE, '\ufffd');
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}
