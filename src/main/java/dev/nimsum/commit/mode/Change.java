package dev.nimsum.commit.mode;

import dev.nimsum.batch.ColumnTypes;
import dev.nimsum.batch.CommonType;
import dev.nimsum.batch.ValueKind;
import dev.nimsum.commit.history.History;
import dev.nimsum.commit.history.Request;
import dev.nimsum.commit.stored.Contents;
import dev.nimsum.error.Refusal;
import dev.nimsum.error.Rejection;
import dev.nimsum.error.Setting;
import dev.nimsum.error.UsageException;
import dev.nimsum.read.Input;
import dev.nimsum.read.RowFilter;
import dev.nimsum.read.Selection;
import dev.nimsum.write.RowCounts;
import java.io.IOException;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.apache.parquet.schema.Type;

/**
 * A run and the result that it changes, as a mode needs to know them.
 *
 * @param kept the folded names of the input's columns that reach the result as they are
 * @param namesPartitions whether the user has said how the result is partitioned
 * @param gameOf how nimsum spells a variant with its params
 * @param counts those of the tasks, so empty until the rows are staged
 */
public record Change(
    Contents result,
    History history,
    Request request,
    Input input,
    Set<String> kept,
    boolean namesPartitions,
    UnaryOperator<String> gameOf,
    RowCounts counts) {
  /** Whether a result has nimsum's own spelling in a column. */
  public static boolean isRespelled(String column) {
    return column.equals("variant") || column.equals("params");
  }

  Selection where() {
    return request.where();
  }

  long written() {
    return counts.written();
  }

  Set<String> variants() {
    return counts.variants().keySet();
  }

  List<String> plainPartitions() throws IOException {
    return result.partitions().stream().filter(column -> result.typeOf(column) != null).toList();
  }

  List<Type> inputTypes(String column) {
    return input.typesOf(column).stream().filter(type -> !CommonType.hasNoValues(type)).toList();
  }

  void checkNotOnlyRejects(WriteMode mode) {
    if (input.isOnlyRejects() && !input.isEmpty()) {
      throw Refusal.RESULT_CONFLICT.because(
          "the input holds only the rejects of an earlier run, so %s %s would drop all other rows beside them. Use %s append",
          Setting.MODE, mode, Setting.MODE);
    }
  }

  void checkKept(String column) {
    if (!input.isEmpty() && !kept.contains(column) && !isRespelled(column)) {
      throw result.cannotCut(column, "the result does not keep it as it is");
    }
  }

  /** The selection in the result's values. It is refused if that would select other rows. */
  Selection cut() {
    return where().respelled(this::cutValue);
  }

  private String cutValue(String column, String value) {
    Type type = result.typeOf(column);
    ValueKind kind = type == null ? ValueKind.TEXT : ValueKind.of(type);
    String text = value;
    for (Type given : inputTypes(column)) {
      ValueKind givenKind = ValueKind.of(given);
      if (kind == ValueKind.TEXT && !ColumnTypes.isText(given)) {
        // The new rows hold the value as their type prints it.
        text = Objects.requireNonNullElse(RowFilter.spell(given, value), value);
      }
      if (text.endsWith(Selection.WHOLE_DAY)
          || (givenKind != kind && givenKind != ValueKind.TEXT && kind != ValueKind.TEXT)) {
        throw comparedDifferently(column, ColumnTypes.describe(given));
      }
    }
    if (type != null && !text.isEmpty() && kind.key(text) == null) {
      throw result.cannotCut(
          column,
          "it is %s there, and %s is no such value",
          ColumnTypes.describe(type),
          Rejection.quote(text));
    }
    return kind == ValueKind.TIME && ValueKind.isDate(text)
        ? text + Selection.WHOLE_DAY
        : result.key(column, text);
  }

  /**
   * The values that the new rows have in these columns. The run is refused unless the result takes
   * just those rows of the input for the {@code cut} that were read.
   */
  Set<Map<String, String>> newCells(List<String> columns, Selection cut) throws IOException {
    for (String column : cut.columns()) {
      Input.LeftOut leftOut = Objects.requireNonNull(input.leftOut());
      for (String text : leftOut.seen().lookalikes(column)) {
        String stored = column.equals("variant") ? gameOf.apply(text).split(":", 2)[0] : text;
        if (cut.choice(column, result.key(column, stored)) != null) {
          throw result.cannotCut(
              column,
              "%s leaves out the rows that spell it %s, which the result takes for a selected value",
              Setting.WHERE,
              Rejection.quote(text));
        }
      }
      checkSpelledAlike(column, cut.valuesOf(column));
    }
    Map<Map<String, String>, Long> rows = written() == 0 ? Map.of() : result.newRows(columns, cut);
    if (rows.values().stream().mapToLong(Long::longValue).sum() != written()) {
      throw result.cannotCut(
          String.join(", ", cut.columns()), "some of the new rows have another value there");
    }
    return rows.keySet();
  }

  /** A column of text may hold a value in another spelling than the input's type gives it. */
  void checkSpelledAlike(String column, Collection<String> values) throws IOException {
    Type type = result.typeOf(column);
    for (Type given : Set.copyOf(inputTypes(column))) {
      ValueKind kind = ValueKind.of(given);
      if (type == null || !ColumnTypes.isText(type) || kind == ValueKind.TEXT) {
        continue;
      }
      Set<String> spellings = Set.copyOf(values);
      Set<String> keys = values.stream().map(kind::keyOrText).collect(Collectors.toSet());
      for (Map<String, String> old : result.oldCells(List.of(column), Selection.ALL)) {
        String text = old.getOrDefault(column, "");
        if (!spellings.contains(text) && keys.contains(kind.keyOrText(text))) {
          throw comparedDifferently(
              column,
              ColumnTypes.describe(given) + " (the result has " + Rejection.quote(text) + ")");
        }
      }
    }
  }

  private UsageException comparedDifferently(String column, String inputType) {
    return result.cannotCut(
        column, "it would compare differently there than the input's %s", inputType);
  }
}
