package dev.nimsum.batch;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A line of a file of rejects.
 *
 * @param source with the {@code position}, where the row was first read; empty if the line has lost
 *     them
 * @param cells the row's cells as text; none if the row is raw text
 * @param raw the row if it could not be cut into cells
 * @param key by which it is known after it has been edited; empty if it has none
 */
public record RejectLine(
    String source,
    String position,
    String reason,
    String message,
    Map<String, @Nullable String> cells,
    @Nullable String raw,
    String key) {
  /** The number in the position, or 0 if there is none. */
  public long number() {
    String digits = position.substring(position.lastIndexOf(' ') + 1);
    return !source.isEmpty() && digits.matches("\\d{1,18}") ? Long.parseLong(digits) : 0;
  }
}
