package dev.nimsum.commit.stored;

import com.google.errorprone.annotations.FormatMethod;
import com.google.errorprone.annotations.FormatString;
import dev.nimsum.batch.ValueKind;
import dev.nimsum.error.Message;
import dev.nimsum.error.Refusal;
import dev.nimsum.error.Rejection;
import dev.nimsum.error.UsageException;
import dev.nimsum.position.ColumnChoices;
import dev.nimsum.read.Selection;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.parquet.schema.Type;
import org.jspecify.annotations.Nullable;

/**
 * The rows that a folder, file or table holds, and those that are staged for it. Columns go by
 * their folded names, and values by their {@link #key}s. In the cells that it returns, a timestamp
 * that is no partition's may be given as the selected day on which it falls.
 */
public interface Contents {
  /** As messages call it. */
  String name();

  /** Its columns, or for a table also expressions such as {@code days(time)}. */
  List<String> partitions() throws IOException;

  /** The type by which it compares a column's values; null if it has no such column. */
  @Nullable Type typeOf(String column);

  /** The same for all spellings of a value. */
  default String key(String column, @Nullable String text) {
    Type type = typeOf(column);
    return (type == null ? ValueKind.TEXT : ValueKind.of(type)).keyOrText(text);
  }

  default Map<String, String> keys(Map<String, ? extends @Nullable String> cell) {
    Map<String, String> keys = new HashMap<>();
    cell.forEach(
        (name, text) -> keys.put(ColumnChoices.fold(name), key(ColumnChoices.fold(name), text)));
    return keys;
  }

  /** Refuses a column, with these types in the input, by which rows cannot be removed exactly. */
  void checkCuttable(String column, List<Type> inputTypes) throws IOException;

  /**
   * The refusal for such a column. The arguments, which say why, are those of {@link Message#of}.
   */
  @FormatMethod
  default UsageException cannotCut(
      String column, @FormatString String format, @Nullable Object... arguments) {
    return Refusal.RESULT_CONFLICT.because(
        "the rows of %s cannot be replaced by their %s: %s. Select by a column that is alike in the input and the result, such as a date",
        name(), Rejection.quote(column), Message.of(format, arguments));
  }

  default void checkPartitionsReplaceable() throws IOException {}

  /** The values that the selected earlier rows have in these columns. */
  Set<Map<String, String>> oldCells(List<String> columns, Selection rows) throws IOException;

  long oldRows(Selection rows) throws IOException;

  /** The selected new rows, counted by their values in these columns. */
  Map<Map<String, String>, Long> newRows(List<String> columns, Selection rows) throws IOException;
}
