package dev.nimsum.position;

import dev.nimsum.batch.Batch;
import dev.nimsum.batch.Column;
import dev.nimsum.batch.ColumnTypes;
import dev.nimsum.error.Message;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.StringTokenizer;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** The cells of columns that the variant or a layout names, as lists of numbers or as text. */
final class NamedCells {
  private final Map<String, TextCells> byName = new HashMap<>();
  private final Set<String> lists = new HashSet<>();

  /** Of these names, which are in small letters, it takes those that the batch has. */
  void bind(Batch batch, Collection<String> names) {
    ColumnFinder finder = new ColumnFinder(batch.schema(), batch.origin().source());
    for (String name : names) {
      if (finder.matching(name).isEmpty()) {
        byName.remove(name);
        continue;
      }
      Column column = batch.columns().get(finder.named(name, Message.of("the name %s", name)));
      byName.computeIfAbsent(name, first -> new TextCells()).bind(column);
      if (ColumnTypes.isScalar(column.type())) {
        lists.remove(name);
      } else {
        lists.add(name);
      }
    }
  }

  boolean isEmpty() {
    return byName.isEmpty();
  }

  /** Null if there is no such column. A missing cell is a word that no game takes, never a gap. */
  @Nullable String text(String name, int row) {
    TextCells cells = byName.get(name);
    if (cells == null) {
      return null;
    }
    String text = cells.text(cells.reference(row));
    if (text == null) {
      return lists.contains(name) && !cells.isNull(row) ? "" : "null";
    }
    return text.startsWith("[") && text.endsWith("]") ? text.substring(1, text.length() - 1) : text;
  }

  /** Null if the cell is something else. */
  long @Nullable [] numbers(String name, int row) {
    LongStream.Builder numbers = LongStream.builder();
    for (var words =
            new StringTokenizer(Objects.requireNonNullElse(text(name, row), "null"), ", ;");
        words.hasMoreTokens(); ) {
      String word = words.nextToken();
      try {
        numbers.add(
            Long.parseLong(word.endsWith(".0") ? word.substring(0, word.length() - 2) : word));
      } catch (NumberFormatException notWhole) {
        return null;
      }
    }
    return numbers.build().toArray();
  }
}
