package dev.nimsum.commit.history;

import dev.nimsum.read.Selection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The earlier rows that a run replaces. Cells and the {@code cut} hold values as the result
 * compares them.
 *
 * @param asked the selection as the user wrote it
 * @param cut the same, in the result's values
 * @param partitions if not null, only the rows of these partitions are replaced
 * @param replaced the cells in it that have earlier rows
 * @param staying the partitions that keep their rows beside a replaced one of another variant
 * @param units the columns whose values each stand for one delivery, such as a day
 */
public record Scope(
    Selection asked,
    Selection cut,
    @Nullable Set<Map<String, String>> partitions,
    Set<Map<String, String>> replaced,
    Set<Map<String, String>> staying,
    List<String> units) {
  public static final Scope NOTHING = ofPartitions(Set.of());

  public static final Scope EVERYTHING = of(Selection.ALL, Selection.ALL, Set.of(Map.of()));

  public static Scope of(Selection asked, Selection cut, Set<Map<String, String>> replaced) {
    return new Scope(asked, cut, null, replaced, Set.of(), cut.columns());
  }

  public static Scope ofPartitions(Set<Map<String, String>> partitions) {
    return new Scope(Selection.ALL, Selection.ALL, partitions, partitions, Set.of(), List.of());
  }

  public boolean isNothing() {
    return partitions != null && partitions.isEmpty();
  }

  public boolean isEverything() {
    return partitions == null && cut.columns().isEmpty();
  }

  /** A selection of at least these rows, in a result with these partition columns. */
  public Selection around(List<String> columns) {
    return partitions == null ? cut : Selection.around(partitions, columns);
  }

  /** Whether all rows of a partition are replaced. */
  public boolean covers(Map<String, String> partition) {
    return partitions == null ? cut.covers(partition) : partitions.contains(partition);
  }

  /**
   * Whether some rows of a partition may be. A table may have been partitioned otherwise before.
   */
  public boolean touches(Map<String, String> partition) {
    return partitions == null
        ? cut.touches(partition)
        : partitions.contains(partition)
            || partitions.stream()
                .limit(1)
                .anyMatch(any -> !any.keySet().equals(partition.keySet()));
  }

  /** The delivery that a cell belongs to, as far as it tells. */
  public Map<String, String> unitOf(Map<String, String> cell) {
    Map<String, String> unit = new HashMap<>();
    for (String column : units) {
      String value = cell.get(column);
      if (value != null) {
        unit.put(column, Objects.requireNonNullElse(cut.choice(column, value), value));
      }
    }
    return unit;
  }
}
