package dev.nimsum.sql.row;

import dev.nimsum.error.Reason;
import dev.nimsum.error.Rejection;
import dev.nimsum.game.catalog.Rulebook;
import dev.nimsum.label.BatchOfOne;
import dev.nimsum.notation.PileBuffer;
import dev.nimsum.play.Game;
import dev.nimsum.play.Label;
import dev.nimsum.position.PositionReader;
import dev.nimsum.read.FieldReader;
import dev.nimsum.read.sql.SingleRow;
import java.util.Arrays;
import java.util.Objects;
import org.apache.spark.sql.catalyst.InternalRow;
import org.jspecify.annotations.Nullable;

/**
 * Reads and evaluates the rows of one thread. Spark copies a call into each filter on its result,
 * so the same position often comes twice running; it is evaluated only the first time.
 */
final class RowKernel {
  private final SingleRow batches;
  private final FieldReader fields;
  private final PositionReader positions;
  private final PlainRows plain;
  private final BatchOfOne kernel;

  private PileBuffer piles = new PileBuffer();
  private PileBuffer next = new PileBuffer();
  private @Nullable RowGame game;
  private long value;
  private @Nullable Rejection rejection;

  RowKernel(RowSource source, BatchOfOne kernel) {
    this.kernel = kernel;
    Rulebook rulebook = source.rules().rulebook();
    batches = source.asBatches();
    fields = new FieldReader(source.choices().names());
    positions = new PositionReader(source.choices(), rulebook);
    plain = new PlainRows(source, fields.schema(batches.schema(), RowSource.NAME), rulebook);
  }

  /** Throws the row's rejection. What it has found is good until the next call. */
  RowGame solve(InternalRow row) {
    next.clear();
    RowGame found = plain.read(row, next);
    if (found == null) {
      found = readAsBatch(row);
    }
    if (game == null
        || !Arrays.equals(next.piles(), 0, next.size(), piles.piles(), 0, piles.size())
        || !found.game.equals(game.game)) {
      evaluate(found);
    }
    if (rejection != null) {
      throw rejection;
    }
    return found;
  }

  private void evaluate(RowGame found) {
    PileBuffer free = piles;
    piles = next;
    next = free;
    // Faulty rules must fail the next call too.
    game = null;
    rejection = null;
    try {
      value = kernel.solve(found.game, piles.piles(), 0, piles.size());
    } catch (Rejection pastLimit) {
      rejection = pastLimit;
    }
    game = found;
  }

  private RowGame readAsBatch(InternalRow row) {
    Game[] found = new Game[1];
    next.clear();
    positions.bind(fields.read(batches.asBatch(row)));
    // A job looks for a field in all rows first. Here a mistyped name would pass for an empty cell.
    String absent = fields.absent();
    if (absent != null) {
      throw new Rejection(
          Reason.MALFORMED_ROW,
          "its JSON has no field %s; correct the name, or if only some rows have it, make it a column with get_json_object"
              .formatted(Rejection.quote(absent)));
    }
    positions.forEachRow(
        (its, first) -> {
          found[0] = its;
          int count = positions.to(first) - positions.from(first);
          System.arraycopy(positions.piles(), positions.from(first), next.reserve(count), 0, count);
          next.resize(count);
        });
    Rejection unreadable = positions.rejection(0);
    if (unreadable != null) {
      throw unreadable;
    }
    return new RowGame(found[0]);
  }

  long value() {
    return value;
  }

  Label label() {
    return kernel.lastLabel(Objects.requireNonNull(game).game);
  }
}
