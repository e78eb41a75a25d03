package dev.nimsum.job.verify;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nimsum.batch.Batch;
import dev.nimsum.batch.Column;
import dev.nimsum.batch.ColumnTypes;
import dev.nimsum.batch.Origin;
import dev.nimsum.batch.Schema;
import dev.nimsum.game.catalog.Rulebook;
import dev.nimsum.position.ColumnChoices;
import dev.nimsum.position.PositionReader;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class RowCheckerTest {
  /** A pile of Grundy's game that is past the limit is rejected only once it is solved. */
  @Test
  void theFirstCaseIsFoundWithoutSolvingTheRowsBehindIt() {
    Schema schema = new Schema(List.of(ColumnTypes.text("variant"), ColumnTypes.text("piles")));
    List<Column> columns = schema.newColumns();
    for (String piles : List.of("99999999999", "4", "99999999999")) {
      columns.get(0).add("grundy");
      columns.get(1).add(piles);
    }
    Batch batch =
        new Batch(schema, columns, 3, Origin.consecutive("test", Origin.Unit.ROW, 1), Map.of());
    PositionReader positions = new PositionReader(ColumnChoices.BY_NAME, new Rulebook());

    assertThat(RowChecker.firstCaseIn(batch, positions)).hasToString("grundy [4]");
    assertThat(positions.rejection(0)).isNotNull();
    assertThat(positions.rejection(2)).isNull();
  }
}
