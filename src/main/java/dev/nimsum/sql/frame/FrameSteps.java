package dev.nimsum.sql.frame;

import dev.nimsum.position.ColumnChoices;
import dev.nimsum.sql.row.RowCall;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The calls of {@code toDF} and {@code selectExpr} by which a client adds a function's cells to a
 * DataFrame. They are projections, so they stay lazy and suit a stream.
 */
final class FrameSteps {
  private static final Pattern PLAIN = Pattern.compile("(?U)[\\w ]+");

  private final List<String> inputs;

  /**
   * Names that repeat, or that SQL would not take as mere text, are replaced by numbers meanwhile.
   * Else a column that passes through stays the same column, and {@code df.id} still refers to it.
   */
  private final boolean isNumbered;

  private final String cells;
  private final List<String> names = new ArrayList<>();
  private final List<String> values = new ArrayList<>();

  FrameSteps(List<String> inputs) {
    Set<String> distinct = Set.copyOf(ColumnChoices.foldAll(inputs));
    isNumbered = distinct.size() < inputs.size() || !inputs.stream().allMatch(FrameSteps::isPlain);
    this.inputs =
        isNumbered ? IntStream.range(0, inputs.size()).mapToObj(RowCall::field).toList() : inputs;
    String free = "nimsum";
    while (distinct.contains(free)) {
      free += "_";
    }
    cells = free;
  }

  private static boolean isPlain(String name) {
    return PLAIN.matcher(name).matches();
  }

  private static String quote(String plainName) {
    return "`" + plainName + "`";
  }

  /** After a dot, Spark would first look for a column in a table that has the struct's name. */
  private static String field(String plainName) {
    return "['" + plainName + "']";
  }

  /** The SQL for a column of the input. */
  String input(int place) {
    return quote(inputs.get(place));
  }

  /** The same for a field in that column; null if SQL cannot safely name it. */
  @Nullable String input(int place, List<String> fields) {
    return fields.stream().allMatch(FrameSteps::isPlain)
        ? input(place) + fields.stream().map(FrameSteps::field).collect(Collectors.joining())
        : null;
  }

  /** The SQL for one of the function's cells. */
  String cell(String name) {
    return cells + field(name);
  }

  /** Adds a column to the result. */
  void select(String sql, String name) {
    names.add(name);
    values.add(isNumbered || sql.equals(quote(name)) ? sql : sql + " AS " + quote(name));
  }

  /** Each has a {@code method} and its {@code arguments}. */
  List<Map<String, Object>> calling(String function, List<Integer> places) {
    String arguments =
        IntStream.range(0, places.size())
            .mapToObj(i -> input(places.get(i)) + " AS " + RowCall.field(i))
            .collect(Collectors.joining(", "));
    String call = "%s(struct(%s)) AS %s".formatted(function, arguments, cells);
    List<Map<String, Object>> steps =
        new ArrayList<>(
            List.of(step("selectExpr", List.of("*", call)), step("selectExpr", values)));
    if (isNumbered) {
      steps.add(0, step("toDF", inputs));
      steps.add(step("toDF", names));
    }
    return steps;
  }

  private static Map<String, Object> step(String method, List<String> arguments) {
    return Map.of("method", method, "arguments", arguments);
  }
}
