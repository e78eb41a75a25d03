package dev.nimsum.job.sum;

import dev.nimsum.batch.Batch;
import dev.nimsum.batch.Column;
import dev.nimsum.batch.Scalars;
import dev.nimsum.error.Reason;
import dev.nimsum.error.Rejection;
import dev.nimsum.game.Game;
import dev.nimsum.game.SumKind;
import dev.nimsum.game.catalog.Rulebook;
import dev.nimsum.position.ColumnFinder;
import dev.nimsum.position.Lookahead;
import dev.nimsum.position.PositionReader;
import java.io.Serializable;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.apache.spark.TaskContext;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** Reads one task's rows as partial sums: the map side of {@code --sum-by}. */
final class SumReader {
  /** Up to 64 neighbouring steps of one key's staircase, among which a bit mask finds repeats. */
  record Flight(Object key, String rules, long number) implements Serializable {}

  private static final int ROW_BITS = 40;

  private final SumJob job;
  private final Rulebook rulebook;
  private final PositionReader positions;
  private final Lookahead<PartialSum> lookahead;
  private final SumKeys keys;
  private @Nullable Column steps;
  private long place = (long) TaskContext.getPartitionId() << ROW_BITS;

  /** Where the row that was read last belongs: its key, or a flight of that key. */
  private Object group = SumKeys.MISSING;

  SumReader(SumJob job, SumKeys.Key key, Rulebook rulebook) {
    this.job = job;
    this.rulebook = rulebook;
    positions = new PositionReader(job.choices(), rulebook);
    lookahead = new Lookahead<>(positions, row -> sumOf(positions.read(row)));
    keys = new SumKeys(key);
  }

  void bind(Batch batch) {
    positions.bind(batch);
    lookahead.begin(batch);
    keys.bind(batch);
    if (job.stepColumn() != null) {
      ColumnFinder finder = new ColumnFinder(batch.schema(), batch.origin().source());
      steps = batch.columns().get(finder.named(job.stepColumn(), "--step-column"));
    }
  }

  Object key(int row) {
    return keys.read(row);
  }

  /** One value for each group in the batch, so that Spark's own combiner sees few. */
  Iterator<Tuple2<Object, PartialSum>> reduce(Batch batch) {
    bind(batch);
    Map<Object, PartialSum> sums = new HashMap<>();
    for (int row = 0; row < batch.rows(); row++) {
      PartialSum sum = read(row);
      sum.firstSeen = place++;
      sum.spelling = group.equals(SumKeys.MISSING) ? null : keys.spelling(row);
      PartialSum earlier = sums.putIfAbsent(group, sum);
      if (sum.fault != null) {
        sum.fault = blame(batch, row, sum.fault);
      }
      if (earlier != null) {
        earlier.add(sum, rulebook);
      }
    }
    List<Tuple2<Object, PartialSum>> pairs = new ArrayList<>(sums.size());
    sums.forEach((key, sum) -> pairs.add(new Tuple2<>(key, sum)));
    Iterator<Tuple2<Object, PartialSum>> spoiled =
        Iterators.flatMap(
            batch.unreadable().keySet().stream().sorted().iterator(), row -> spoil(batch, row));
    return Iterators.flatMap(List.of(pairs.iterator(), spoiled).iterator(), part -> part);
  }

  /** A row that has no cells counts as having no key, and spoils each key that it may have. */
  private Iterator<Tuple2<Object, PartialSum>> spoil(Batch batch, int row) {
    Set<Object> possible = keys.ofUnreadable(batch, row);
    Rejection fault = Objects.requireNonNull(batch.unreadable().get(row)).rejection();
    Rejection blamed = blame(batch, row, fault);
    String inDoubt = possible.size() > 1 ? batch.origin().place(row) : null;
    return possible.stream()
        .map(key -> new Tuple2<>(key, PartialSum.ofMalformedRow(blamed, inDoubt)))
        .iterator();
  }

  private static Rejection blame(Batch batch, int row, Rejection fault) {
    return new Rejection(
        Reason.BAD_SUM,
        "another row of this key is bad: " + batch.origin().place(row) + ": " + fault.getMessage());
  }

  /** A row as a sum of its own, which has a fault if the row is bad. */
  PartialSum read(int row) {
    group = keys.read(row);
    try {
      PartialSum ahead = lookahead.take(row);
      Game game = positions.read(row);
      if (group.equals(SumKeys.MISSING)) {
        throw new Rejection(
            Reason.MISSING_KEY,
            "the key " + Rejection.quote(job.key()) + " is empty or NaN; every row needs one");
      }
      int piles = positions.to() - positions.from();
      if (steps != null && game.sumKind() == SumKind.STAIRCASE) {
        Object cell = steps.get(row);
        if (piles == 1 || cell != null) {
          long step = step(cell, piles);
          group = new Flight(group, game.toString(), step / Long.SIZE);
          return PartialSum.ofStep(game, step, positions.piles()[positions.from()]);
        }
      }
      return ahead == null ? sumOf(game) : ahead;
    } catch (Rejection fault) {
      return PartialSum.ofFault(fault);
    }
  }

  /** Returns its fault rather than throw it, so that a missing key always comes first. */
  private PartialSum sumOf(Game game) {
    try {
      return PartialSum.ofRow(game, positions.piles(), positions.from(), positions.to());
    } catch (Rejection fault) {
      return PartialSum.ofFault(fault);
    }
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
