package dev.nimsum.format.text.detect;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.errorprone.annotations.FormatMethod;
import dev.nimsum.error.Message;
import dev.nimsum.error.Refusal;
import dev.nimsum.error.Setting;
import dev.nimsum.error.UsageException;
import dev.nimsum.format.text.json.JsonRecords;
import dev.nimsum.monitor.TaskMeter;
import dev.nimsum.storage.Locations;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Serializable;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CodingErrorAction;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.ProxyInputStream;
import org.apache.commons.io.input.ReaderInputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * A file seen as lines of UTF-8, however it is stored. Offsets count the bytes of those lines.
 *
 * @param records whether it holds {@link JsonRecords}, each of which is seen as one line
 */
public record TextFile(Path path, long length, boolean gzip, String encoding, boolean records)
    implements Serializable {
  /** A noncharacter that takes the place of bytes which the file's encoding does not have. */
  public static final char UNDECODABLE = '\uffff';

  private static final int SIGNATURE_BYTES = 512;
  private static final int READ_BYTES = 1 << 16;
  private static final int USUAL_GZIP_RATIO = 4;

  /** The mark of UTF-32LE starts with that of UTF-16LE, so it comes first. */
  private static final List<ByteOrderMark> MARKS =
      List.of(
          ByteOrderMark.UTF_8,
          ByteOrderMark.UTF_32LE,
          ByteOrderMark.UTF_32BE,
          ByteOrderMark.UTF_16LE,
          ByteOrderMark.UTF_16BE);

  /** Takes a file for UTF-8, until {@link #identify} has looked at it. */
  static TextFile plain(Path path, long length) {
    return new TextFile(path, length, false, UTF_8.name(), false);
  }

  /** Given the first bytes of a {@link #plain} file, finds out how it is really stored. */
  TextFile identify(byte[] head, @Nullable Charset named, Configuration configuration)
      throws IOException {
    String start = new String(head, 0, Math.min(head.length, SIGNATURE_BYTES), ISO_8859_1);
    if (!gzip && start.startsWith("\037\213")) {
      TextFile unpacked = new TextFile(path, length, true, encoding, false);
      return unpacked.identify(unpacked.head(SIGNATURE_BYTES, configuration), named, configuration);
    }
    Message foreign = ForeignFormats.explain(start, path.getName());
    if (foreign != null) {
      throw refusal("is %s", foreign);
    }
    return new TextFile(path, length, gzip, encodingOf(start, named).name(), false);
  }

  TextFile asRecords() {
    return new TextFile(path, length, gzip, encoding, true);
  }

  /** A byte order mark wins even over the option, so that one run can read a mix of files. */
  private static Charset encodingOf(String start, @Nullable Charset named) {
    for (ByteOrderMark mark : MARKS) {
      if (start.startsWith(new String(mark.getBytes(), ISO_8859_1))) {
        return Charset.forName(mark.getCharsetName());
      }
    }
    if (named != null && !named.equals(UTF_16)) {
      return named;
    }
    // In UTF-16 every second byte of a digit or a Latin letter is zero.
    int[] zeros = new int[2];
    for (int i = 0; i < start.length(); i++) {
      zeros[i % 2] += start.charAt(i) == 0 ? 1 : 0;
    }
    int surplus = zeros[1] - zeros[0];
    if (named != null || Math.abs(surplus) > start.length() / 4) {
      return surplus >= 0 ? UTF_16LE : UTF_16BE;
    }
    return UTF_8;
  }

  public boolean isTranscoded() {
    return !encoding.equals(UTF_8.name());
  }

  /** Whether offsets are those of the file itself, so that reading can start anywhere. */
  public boolean isSeekable() {
    return !gzip && !isTranscoded() && !records;
  }

  public long estimatedBytes() {
    return gzip ? length * USUAL_GZIP_RATIO : length;
  }

  /** The first bytes, which are fewer than asked for only if the file is shorter. */
  byte[] head(int bytes, Configuration configuration) throws IOException {
    try (InputStream in = open(0, configuration)) {
      byte[] head = new byte[isSeekable() ? (int) Math.min(bytes, length) : bytes];
      int size = in.readNBytes(head, 0, head.length);
      return size == head.length ? head : Arrays.copyOf(head, size);
    }
  }

  public InputStream open(long offset, Configuration configuration) throws IOException {
    FSDataInputStream stored = path.getFileSystem(configuration).open(path);
    try {
      if (isSeekable()) {
        // Even a seek to 0 fails on a pipe.
        if (offset > 0) {
          stored.seek(offset);
        }
        return TaskMeter.counting(stored);
      }
      InputStream counted = TaskMeter.counting(stored);
      InputStream unpacked = gzip ? unpacked(counted) : counted;
      InputStream text = isTranscoded() ? transcoded(unpacked) : unpacked;
      InputStream lines = records ? new JsonRecords(text, why -> refusal("%s", why)) : text;
      lines.skipNBytes(offset);
      return lines;
    } catch (IOException | RuntimeException failure) {
      stored.close();
      throw failure;
    }
  }

  /** The arguments are those of {@link Message#of}. The words follow the file's name. */
  @FormatMethod
  public UsageException refusal(String format, @Nullable Object... arguments) {
    return Refusal.BAD_INPUT.because(
        "%s %s", Locations.display(path), Message.of(format, arguments));
  }

  /** For JSON of some other shape than rows. */
  public UsageException notRows(String what) {
    return refusal(
        "%s. nimsum needs an object for each position, such as {\"variant\": \"nim\", \"piles\": [3, 5]}, either one a line or all in one array",
        what);
  }

  public UsageException changed() {
    return refusal("changed while it was being read; run again once it is complete");
  }

  public Message notInEncoding() {
    return Message.of(
        "is not %s text; name the file's encoding, as in %s gbk or %s windows-1252",
        encoding, Setting.ENCODING, Setting.ENCODING);
  }

  /** The JDK's own class may stop, without a word, between the members of a concatenated file. */
  private InputStream unpacked(InputStream stored) {
    try {
      return new ProxyInputStream(
          new GzipCompressorInputStream(new BufferedInputStream(stored, READ_BYTES), true)) {
        @Override
        protected void handleIOException(IOException failure) {
          throw damaged(failure);
        }
      };
    } catch (IOException failure) {
      throw damaged(failure);
    }
  }

  private UsageException damaged(IOException failure) {
    return Refusal.BAD_INPUT
        .because(
            "%s cannot be unpacked, so it is cut off or damaged (%s); copy it again",
            Locations.display(path), failure)
        .causedBy(failure);
  }

  @SuppressWarnings("deprecation") // The builder is newer than the commons-io of early Spark 3.5.
  private InputStream transcoded(InputStream encoded) {
    CharsetDecoder decoder =
        Charset.forName(encoding)
            .newDecoder()
            .onMalformedInput(CodingErrorAction.REPLACE)
            .onUnmappableCharacter(CodingErrorAction.REPLACE)
            .replaceWith(String.valueOf(UNDECODABLE));
    return new ReaderInputStream(new InputStreamReader(encoded, decoder), UTF_8, READ_BYTES);
  }
}
