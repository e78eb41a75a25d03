package dev.nimsum.read;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import dev.nimsum.batch.ValueKind;
import dev.nimsum.error.Refusal;
import dev.nimsum.error.Rejection;
import dev.nimsum.error.Setting;
import dev.nimsum.position.ColumnChoices;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BinaryOperator;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The rows that have one of some values in each of some columns. A <i>cell</i> is one such
 * combination, as a map from columns to values. Columns go by their folded names, and the empty
 * text also stands for null.
 */
public record Selection(@JsonValue Map<String, Set<String>> values) implements Serializable {
  public static final Selection ALL = new Selection(Map.of());

  /** After a date, it stands for every time of that day. */
  public static final String WHOLE_DAY = "T*";

  private static final int DATE_LENGTH = "2026-01-31".length();

  @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
  static Selection fromJson(Map<String, Set<String>> values) {
    return new Selection(values);
  }

  /** Reads conditions such as {@code date=2026-01-31}. */
  public static Selection parse(List<String> conditions) {
    Map<String, Set<String>> values = new LinkedHashMap<>();
    for (String condition : conditions) {
      String[] halves = condition.split("=", 2);
      if (halves.length < 2 || halves[0].isBlank()) {
        throw Refusal.BAD_SETTING.because(
            "%s %s: expected COLUMN=VALUE, as in date=2026-01-31",
            Setting.WHERE, Rejection.quote(condition));
      }
      values.computeIfAbsent(ColumnChoices.fold(halves[0]), name -> new TreeSet<>()).add(halves[1]);
    }
    return new Selection(values);
  }

  /** The rows of one cell, whose columns may be spelled in any way. */
  public static Selection of(Map<String, ? extends @Nullable String> cell) {
    Map<String, Set<String>> values = new LinkedHashMap<>();
    cell.forEach(
        (column, value) ->
            values.put(ColumnChoices.fold(column), Set.of(Objects.requireNonNullElse(value, ""))));
    return new Selection(values);
  }

  /** The least selection by these columns that holds all the cells. */
  public static Selection around(Collection<Map<String, String>> cells, List<String> columns) {
    Map<String, Set<String>> values = new LinkedHashMap<>();
    for (String column : columns) {
      values.put(
          column,
          cells.stream().map(cell -> cell.getOrDefault(column, "")).collect(Collectors.toSet()));
    }
    return new Selection(values);
  }

  public List<String> columns() {
    return List.copyOf(values.keySet());
  }

  public Set<String> valuesOf(String column) {
    return values.getOrDefault(column, Set.of());
  }

  /** The selected value under which a column's value falls, or null if it falls under none. */
  public @Nullable String choice(String column, String value) {
    Set<String> chosen = values.get(column);
    if (chosen == null || chosen.contains(value)) {
      return value;
    }
    boolean isTime = value.length() > DATE_LENGTH && value.charAt(DATE_LENGTH) == 'T';
    String day = isTime ? value.substring(0, DATE_LENGTH) + WHOLE_DAY : null;
    return day != null && chosen.contains(day) ? day : null;
  }

  /** Whether some rows of the cell may be selected, whatever they have in other columns. */
  public boolean touches(Map<String, String> cell) {
    return cell.entrySet().stream()
        .allMatch(value -> choice(value.getKey(), value.getValue()) != null);
  }

  /** Whether all rows of the cell are selected. */
  public boolean covers(Map<String, String> cell) {
    return cell.keySet().containsAll(values.keySet()) && touches(cell);
  }

  /** Whether a row may be in both, whatever types their columns have. */
  public boolean mayOverlap(Selection other) {
    for (Map.Entry<String, Set<String>> own : values.entrySet()) {
      Set<String> theirs = other.values.get(own.getKey());
      if (theirs != null
          && Collections.disjoint(own.getValue(), theirs)
          && own.getValue().stream()
              .noneMatch(one -> theirs.stream().anyMatch(two -> ValueKind.mayBeOne(one, two)))) {
        return false;
      }
    }
    return true;
  }

  /** This selection, with the other's values in the other's columns. */
  public Selection narrowedBy(Selection other) {
    Map<String, Set<String>> both = new LinkedHashMap<>(values);
    both.putAll(other.values);
    return new Selection(both);
  }

  /** The conditions on just these columns. */
  public Selection on(Predicate<String> columns) {
    Map<String, Set<String>> some = new LinkedHashMap<>(values);
    some.keySet().removeIf(columns.negate());
    return new Selection(some);
  }

  /** With each value spelled anew, from its column and itself. */
  public Selection respelled(BinaryOperator<String> spelling) {
    Map<String, Set<String>> spelled = new LinkedHashMap<>();
    values.forEach(
        (column, texts) ->
            spelled.put(
                column,
                texts.stream()
                    .map(text -> spelling.apply(column, text))
                    .collect(Collectors.toCollection(TreeSet::new))));
    return new Selection(spelled);
  }

  public List<Map<String, String>> cells() {
    List<Map<String, String>> cells = List.of(Map.of());
    for (Map.Entry<String, Set<String>> column : values.entrySet()) {
      List<Map<String, String>> longer = new ArrayList<>();
      for (Map<String, String> cell : cells) {
        for (String value : column.getValue()) {
          Map<String, String> next = new HashMap<>(cell);
          next.put(column.getKey(), value);
          longer.add(next);
        }
      }
      cells = longer;
    }
    return cells;
  }

  /** Such as {@code date=2026-01-31, variant=nim}. */
  @Override
  public String toString() {
    return values.entrySet().stream()
        .map(column -> column.getKey() + "=" + String.join(" or ", column.getValue()))
        .map(text -> Rejection.quote(text.replace("T00:00:00Z", "").replace(WHOLE_DAY, "")))
        .collect(Collectors.joining(", "));
  }
}
