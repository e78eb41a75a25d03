package dev.nimsum.read;

import dev.nimsum.storage.Credentials;
import dev.nimsum.storage.Locations;
import java.io.IOException;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;
import org.apache.hadoop.fs.Path;

/**
 * What a result can be told to hold already: a file, a table or a generated data set.
 *
 * @param name as messages and rejects show it
 * @param id the same under all its names
 * @param version differs once it has changed
 * @param folders what the names of its folders say of all its rows
 */
public record Piece(String name, String id, String version, Selection folders) {
  public Piece(String name, String id, String version) {
    this(name, id, version, Selection.ALL);
  }

  /** The id of a file, or of a folder or glob. */
  public static String idOf(Path path) throws IOException {
    return Credentials.outOfPath(Locations.display(Locations.real(path)));
  }

  /** The version of a file. */
  public static String version(long bytes, long modifiedMillis) {
    return bytes + "@" + modifiedMillis;
  }

  public boolean isEmptyFile() {
    return version.startsWith("0@");
  }

  /** Of a file; 0 for any other piece. */
  public long bytes() {
    return NumberUtils.toLong(StringUtils.substringBefore(version, "@"));
  }

  /** Of a file; 0 for any other piece. */
  public long modifiedMillis() {
    return NumberUtils.toLong(StringUtils.substringAfter(version, "@"));
  }
}
