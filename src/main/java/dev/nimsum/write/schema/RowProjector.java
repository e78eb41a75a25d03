package dev.nimsum.write.schema;

import static dev.nimsum.position.ColumnFinder.NONE;

import dev.nimsum.batch.Batch;
import dev.nimsum.batch.Column;
import dev.nimsum.batch.ColumnTypes;
import dev.nimsum.batch.Conversion;
import dev.nimsum.batch.Leaf;
import dev.nimsum.batch.RepeatedText;
import dev.nimsum.batch.Schema;
import dev.nimsum.play.Game;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import org.apache.parquet.schema.Type;
import org.jspecify.annotations.Nullable;

/**
 * Carries one task's input rows over to a {@link OutputSchema}. For each batch: {@link #blank},
 * then the game and the piles of each row that is to be written, then {@link #columns}.
 */
public final class RowProjector {
  private final OutputSchema layout;
  private final RepeatedText variants = new RepeatedText();
  private final RepeatedText params = new RepeatedText();
  private final Column piles = new Column(ColumnTypes.listOf(ColumnTypes.int64("piles")));
  private final Leaf pileLeaf = piles.leaf();

  private final boolean hasPiles;
  private final BitSet boardRows = new BitSet();
  private final List<Conversion> conversions = new ArrayList<>();
  private List<Integer> places = List.of();
  private @Nullable Schema input;

  public RowProjector(OutputSchema layout) {
    this.layout = layout;

    hasPiles = layout.fills().contains(OutputSchema.Fill.PILES);
  }

  public void blank(int rows) {
    variants.blank(rows);
    params.blank(rows);
    piles.clear();
    boardRows.clear();
  }

  /** For the first {@code count} of these rows. */
  public void setGame(Game game, int[] rows, int count) {
    variants.set(rows, count, game.variant());
    if (game.params() != null) {
      params.set(rows, count, game.params());
    }
    for (int i = 0; hasPiles && game.form().isBoards() && i < count; i++) {
      boardRows.set(rows[i]);
    }
  }

  /** Whether a column that it has given has one value for all rows of a game. */
  public boolean followsGame(Column column) {
    return column.equals(variants.column()) || column.equals(params.column());
  }

  /** Whether the output has the piles as they were understood, and needs {@link #setPiles}. */
  public boolean hasPiles() {
    return hasPiles;
  }

  /** The rows must come in their order. One whose game is played on boards has no piles. */
  public void setPiles(int row, long[] rowPiles, int from, int to) {
    if (hasPiles && !boardRows.get(row)) {
      skipPilesTo(row);
      pileLeaf.addList(rowPiles, from, to);
    }
  }

  private void skipPilesTo(int row) {
    while (hasPiles && pileLeaf.rows() < row) {
      pileLeaf.addNull();
    }
  }

  /** The layout's columns for this batch, ending with the job's own. */
  public List<Column> columns(Batch batch, List<Column> added) {
    if (!batch.schema().equals(input)) {
      bind(batch.schema());
    }
    skipPilesTo(batch.rows());
    List<Column> columns = new ArrayList<>();
    for (int i = 0; i < places.size(); i++) {
      Column source = places.get(i) == NONE ? null : batch.columns().get(places.get(i));
      columns.add(
          switch (layout.fills().get(i)) {
            case VARIANT -> variants.column();
            case PARAMS -> params.column();
            case PILES -> piles;
            case INPUT -> conversions.get(i).apply(source, batch.rows());
          });
    }
    columns.addAll(added);
    return columns;
  }

  private void bind(Schema schema) {
    input = schema;
    places = Objects.requireNonNull(layout.places().get(schema), "a schema that was not planned");
    conversions.clear();
    for (int i = 0; i < places.size(); i++) {
      Type source = places.get(i) == NONE ? null : schema.fields().get(places.get(i));
      conversions.add(new Conversion(source, layout.schema().fields().get(i)));
    }
  }
}
