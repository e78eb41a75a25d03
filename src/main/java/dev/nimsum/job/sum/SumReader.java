package dev.nimsum.job.sum;

import dev.nimsum.batch.Batch;
import dev.nimsum.batch.Column;
import dev.nimsum.batch.Scalars;
import dev.nimsum.error.Message;
import dev.nimsum.error.Reason;
import dev.nimsum.error.Rejection;
import dev.nimsum.error.Setting;
import dev.nimsum.game.catalog.Rulebook;
import dev.nimsum.label.BatchOfOne;
import dev.nimsum.play.Game;
import dev.nimsum.position.ColumnFinder;
import dev.nimsum.position.PositionReader;
import dev.nimsum.solve.Scrutiny;
import dev.nimsum.solve.SumKind;
import java.io.Serializable;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.ObjIntConsumer;
import java.util.function.Predicate;
import org.apache.spark.TaskContext;
import org.jspecify.annotations.Nullable;

/** Reads one task's rows as partial sums: the map side of a {@link SumJob}. */
final class SumReader {
  /** Up to 64 neighbouring steps of one key's staircase, among which a bit mask finds repeats. */
  record Flight(Object key, String rules, long number) implements Serializable {}

  private static final int ROW_BITS = 40;

  private final SumJob job;

  private final PositionReader positions;

  private final BatchOfOne kernel = new BatchOfOne(Scrutiny.SOME_ROWS);
  private final SumKeys keys;
  private @Nullable Column steps;
  private long place = (long) TaskContext.getPartitionId() << ROW_BITS;

  /** By row, where it belongs: its key, or a flight of that key. */
  private Object[] groups = {};

  /** By row, a sum of it alone, unless it is rejected. */
  private PartialSum[] sums = {};

  SumReader(SumJob job, SumKeys.Key key, Rulebook rulebook) {
    this.job = job;

    positions = new PositionReader(job.choices(), rulebook);

    keys = new SumKeys(key);
  }

  private void readKeys(Batch batch) {
    keys.bind(batch);
    groups = new Object[batch.rows()];
    Arrays.setAll(groups, keys::read);
  }

  /** Reads the positions too. */
  private void bind(Batch batch) {
    positions.bind(batch);
    if (job.stepColumn() != null) {
      ColumnFinder finder = new ColumnFinder(batch.schema(), batch.origin().source());
      steps = batch.columns().get(finder.named(job.stepColumn(), Setting.STEP_COLUMN));
    }
    sums = new PartialSum[batch.rows()];
  }

  /** What is wrong with a row by itself. */
  @Nullable Rejection fault(int row) {
    return positions.rejection(row);
  }

  /** Gives the rows of the wanted keys, whose {@link #fault}s are then known. */
  void forEachOf(Batch batch, Predicate<Object> wanted, ObjIntConsumer<Object> out) {
    readKeys(batch);
    Object[] ownKeys = groups.clone();
    BitSet rows = new BitSet();
    for (int row = 0; row < batch.rows(); row++) {
      rows.set(row, wanted.test(ownKeys[row]));
    }
    if (!rows.isEmpty()) {
      bind(batch);
      positions.forEachRow(
          (game, row) -> {
            if (rows.get(row)) {
              sums[row] = sumOf(game, row);
            }
          });
      rows.stream().forEach(row -> out.accept(ownKeys[row], row));
    }
  }

  /** Gives each row as a sum of its own, with its group. */
  void read(Batch batch, BiConsumer<Object, PartialSum> out) {
    readKeys(batch);
    bind(batch);
    positions.forEachRow((game, row) -> sums[row] = sumOf(game, row));
    for (int row = 0; row < batch.rows(); row++) {
      Rejection fault = fault(row);
      PartialSum sum = fault == null ? sums[row] : PartialSum.ofFault(blame(batch, row, fault));
      sum.firstSeen = place++;
      sum.spelling = groups[row].equals(SumKeys.MISSING) ? null : keys.spelling(row);
      out.accept(groups[row], sum);
    }
    batch.unreadable().keySet().stream().sorted().forEach(row -> spoil(batch, row, out));
  }

  /** A row that has no cells counts as having no key, and spoils each key that it may have. */
  private void spoil(Batch batch, int row, BiConsumer<Object, PartialSum> out) {
    Set<Object> possible = keys.ofUnreadable(batch, row);
    Rejection fault = Objects.requireNonNull(batch.unreadable().get(row)).rejection();
    Rejection blamed = blame(batch, row, fault);
    String inDoubt = possible.size() > 1 ? batch.origin().place(row) : null;
    possible.forEach(key -> out.accept(key, PartialSum.ofMalformedRow(blamed, inDoubt)));
  }

  private static Rejection blame(Batch batch, int row, Rejection fault) {
    return new Rejection(
        Reason.BAD_SUM,
        Message.of(
            "another row of this key is bad: %s: %s", batch.origin().place(row), fault.message()));
  }

  private PartialSum sumOf(Game game, int row) {
    if (groups[row].equals(SumKeys.MISSING)) {
      throw new Rejection(
          Reason.MISSING_KEY,
          "the key " + Rejection.quote(job.key()) + " is empty or NaN; every row needs one");
    }
    int from = positions.from(row);
    int piles = positions.to(row) - from;
    if (steps != null && game.solver().sumKind() == SumKind.STAIRCASE) {
      Object cell = steps.get(row);
      if (piles == 1 || cell != null) {
        long step = step(cell, piles);
        groups[row] = new Flight(groups[row], game.toString(), step / Long.SIZE);
        return PartialSum.ofStep(kernel, game, step, positions.piles()[from]);
      }
    }
    return PartialSum.ofRow(kernel, game, positions.piles(), from, from + piles);
  }

  private static long step(@Nullable Object cell, int piles) {
    if (piles != 1) {
      throw new Rejection(Reason.BAD_STEP, "a row with a step has " + piles + " piles; expected 1");
    }
    String text = cell == null ? "" : Scalars.toText(cell).strip();
    if (cell instanceof Long number ? number > 0 : text.matches("0*[1-9]\\d{0,17}(\\.0{1,2})?")) {
      return cell instanceof Long number ? number : new BigDecimal(text).longValueExact();
    }
    throw new Rejection(
        Reason.BAD_STEP,
        "the step is " + Rejection.quote(text) + "; expected a whole number, the first being 1");
  }
}
