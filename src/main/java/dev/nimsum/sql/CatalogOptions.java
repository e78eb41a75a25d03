package dev.nimsum.sql;

import dev.nimsum.label.BatchOfOne;
import dev.nimsum.label.LabelColumn;
import dev.nimsum.position.ColumnChoices;
import dev.nimsum.solve.Scrutiny;
import java.io.Serializable;
import java.util.List;

/** What the options of a catalog have set, for its functions to take to the executors. */
record CatalogOptions(SharedRules rules, int maxMoves, SqlWording wording) implements Serializable {
  /** Where a Dataset has its positions. */
  ColumnChoices choices() {
    return ColumnChoices.BY_NAME.forGamesOf(rules.rulebook());
  }

  /** For the rows of one thread. */
  BatchOfOne kernel(List<LabelColumn> columns) {
    return new BatchOfOne(columns, Scrutiny.SOME_ROWS, maxMoves);
  }
}
