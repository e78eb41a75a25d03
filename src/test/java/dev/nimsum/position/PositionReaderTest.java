package dev.nimsum.position;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nimsum.batch.Batch;
import dev.nimsum.batch.Column;
import dev.nimsum.batch.ColumnTypes;
import dev.nimsum.batch.Origin;
import dev.nimsum.batch.Schema;
import dev.nimsum.error.Reason;
import dev.nimsum.game.catalog.Rulebook;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class PositionReaderTest {
  private static final Schema SCHEMA =
      new Schema(
          List.of(
              ColumnTypes.text("variant"),
              ColumnTypes.listOf(ColumnTypes.int64("params")),
              ColumnTypes.text("piles")));

  /** There are more groups than the reader's cache of references has slots. */
  @Test
  void givesEachRowOnceWithItsOwnGameAndPiles() {
    Random random = new Random(3);
    PositionReader positions = new PositionReader(ColumnChoices.BY_NAME, new Rulebook());
    for (int rows : new int[] {1, 3000, 0, 2, 1024}) {
      List<Column> columns = SCHEMA.newColumns();
      String[] expected = new String[rows];
      for (int row = 0; row < rows; row++) {
        long take = random.nextLong(3, 403);
        int kind = random.nextInt(8);
        columns.get(0).add(kind == 0 ? "nim" : kind == 1 ? null : "subtraction");
        columns.get(1).add(kind == 0 ? null : List.of(take, kind == 2 ? -1L : 1L));
        columns.get(2).add(kind == 1 || kind == 3 ? "7 x" : row + " 5");
        expected[row] =
            switch (kind) {
              case 0 -> "nim [" + row + ", 5]";
              case 1 -> Reason.MISSING_VARIANT.code();
              case 2 -> Reason.BAD_PARAMS.code();
              case 3 -> Reason.BAD_PILE.code();
              default -> "subtraction:1," + take + " [" + row + ", 5]";
            };
      }
      String[] found = new String[rows];
      Arrays.fill(found, "");

      positions.bind(
          new Batch(
              SCHEMA, columns, rows, Origin.consecutive("test", Origin.Unit.ROW, 1), Map.of()));
      positions.forEachRow(
          (game, row) ->
              found[row] +=
                  game
                      + " "
                      + Arrays.toString(
                          Arrays.copyOfRange(
                              positions.piles(), positions.from(row), positions.to(row))));

      for (int row = 0; row < rows; row++) {
        found[row] +=
            positions.rejection(row) == null ? "" : positions.rejection(row).reason().code();
      }
      assertThat(found).isEqualTo(expected);
    }
  }
}
