package dev.nimsum.sample;

import dev.nimsum.game.catalog.Rulebook;
import dev.nimsum.rules.Boards;
import dev.nimsum.sample.require.Requirements;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A row that was made from some starts. Its text is a board, or a list such as {@code [1, 2]}. */
public record Played(String text, boolean isLost) {
  /** The flags are any of the words exhaustive, half, edge, thorough, near and distinct. */
  public static List<Played> rows(
      Rulebook rulebook, String variant, int rows, String flags, String... starts) {
    var shape =
        new SampleRequest.Shape(
            null, null, List.of(), 1, List.of(), List.of(starts), Requirements.NONE);
    DataSet dataSet = DataSetTest.plan(rulebook, variant, rows, shape, flags);
    DataSet.Row row = dataSet.new Row();
    List<Played> made = new ArrayList<>();
    for (long id = 0; id < dataSet.rows(); id++) {
      row.moveTo(id);
      long[] position = Arrays.copyOf(row.piles(), row.count());
      made.add(
          new Played(
              dataSet.hasBoards() ? Boards.text(position) : Arrays.toString(position),
              row.game().evaluate(position) == 0));
    }
    return made;
  }

  public static List<String> texts(List<Played> rows) {
    return rows.stream().map(Played::text).toList();
  }

  long[] piles() {
    return Arrays.stream(text.split("\\D+"))
        .filter(number -> !number.isEmpty())
        .mapToLong(Long::parseLong)
        .toArray();
  }
}
