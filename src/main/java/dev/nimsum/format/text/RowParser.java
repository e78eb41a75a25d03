package dev.nimsum.format.text;

import dev.nimsum.batch.Column;
import org.jspecify.annotations.Nullable;

/** Takes one row apart at a time. All methods but {@link #parse} speak of the last row parsed. */
public interface RowParser {
  /** The longest row with its line end: room for a million piles of 19 digits. */
  int MAX_ROW_BYTES = 32 << 20;

  /** Returned when the row may go on past the bytes at hand. */
  int INCOMPLETE = -1;

  /**
   * Parses the row that starts at {@code from}, and returns where the next one starts.
   *
   * @param last whether {@code limit} is the end of the file
   */
  int parse(byte[] text, int from, int limit, boolean last);

  /** The number of lines that the row takes. */
  int lines();

  boolean isBlank();

  /** Why the row cannot be cut into cells, if it cannot. */
  @Nullable String problem();

  /** Adds the row, which has no problem. The columns may then point into the parsed bytes. */
  void addTo(Column[] columns);
}
