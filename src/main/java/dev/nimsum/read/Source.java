package dev.nimsum.read;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** Where a job's rows will come from. The output is checked against it before it is opened. */
@FunctionalInterface
public interface Source {
  Input open() throws IOException;

  /** The rows of all but these {@link #pieces}, which are not all of them. */
  default Input openWithout(Set<Piece> skipped) throws IOException {
    return open();
  }

  /** The folders that are read whole, and every file that is read. */
  default List<Path> paths() {
    return List.of();
  }

  /** Those of its files that are a judge's tests, in their order. */
  default List<TestFile> tests() {
    return List.of();
  }

  /** For the summary, the fields of each input that the user named. */
  default List<Map<String, Object>> describe() {
    return List.of();
  }

  /** The Iceberg snapshot or Delta version that is read; null for any other input. */
  default @Nullable String snapshot() {
    return null;
  }

  default List<Piece> pieces() throws IOException {
    return List.of();
  }

  /** What the user named, spelled as the ids of its pieces are. */
  default List<String> roots() throws IOException {
    return pieces().stream().map(Piece::id).toList();
  }

  /** The rows that are wanted of each piece. */
  default Selection selection() {
    return Selection.ALL;
  }

  /** Once it is open, the selected lines of each file that holds rejects. */
  default List<MendedLine> mendedLines() throws IOException {
    return List.of();
  }

  /** Once it is open, whether a broken line of this piece may be one of these rows. */
  default boolean mayBeAmong(Selection rows, String piece, String text) {
    return true;
  }
}
