package dev.nimsum.read;

import dev.nimsum.batch.RejectLine;
import dev.nimsum.position.ColumnChoices;
import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A line of the input that is a reject of an earlier run, and stands for the row that was rejected.
 * The driver holds all of them, so it has only the hashes of its cells.
 *
 * @param file with the {@code line}, where it is now
 * @param source with the {@code position} and its {@code number}, where the row was first read. The
 *     number is 0 for a line that does not say so.
 * @param isRaw whether the row is still the text of a broken line
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record MendedLine(
    String file,
    long line,
    String source,
    String position,
    long number,
    String key,
    boolean isRaw,
    int[] cellHashes) {
  public static MendedLine of(String file, long line, RejectLine reject) {
    return new MendedLine(
        file,
        line,
        reject.source().intern(),
        reject.position(),
        reject.number(),
        reject.key(),
        reject.raw() != null,
        reject.cells().entrySet().stream().mapToInt(MendedLine::hash).sorted().toArray());
  }

  /** For a line among rejects that is none. */
  public static MendedLine ofPlainRow(String file, long line) {
    return new MendedLine(file, line, "", "", 0, "", false, new int[0]);
  }

  /** How many of these cells it has too. */
  public long agreements(Map<String, ? extends @Nullable String> cells) {
    return cells.entrySet().stream()
        .filter(cell -> Arrays.binarySearch(cellHashes, hash(cell)) >= 0)
        .count();
  }

  private static int hash(Map.Entry<String, ? extends @Nullable String> cell) {
    return Objects.hash(ColumnChoices.fold(cell.getKey()), cell.getValue());
  }
}
