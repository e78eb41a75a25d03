package dev.nimsum.job.sum;

import dev.nimsum.batch.Batch;
import dev.nimsum.batch.Column;
import dev.nimsum.batch.Scalars;
import dev.nimsum.error.Message;
import dev.nimsum.error.Reason;
import dev.nimsum.error.Rejection;
import dev.nimsum.error.Setting;
import dev.nimsum.error.Wording;
import dev.nimsum.game.catalog.Rulebook;
import dev.nimsum.job.shuffle.Records;
import dev.nimsum.job.shuffle.Texts;
import dev.nimsum.label.BatchOfOne;
import dev.nimsum.label.Kernel;
import dev.nimsum.play.Game;
import dev.nimsum.position.ColumnFinder;
import dev.nimsum.position.PositionReader;
import dev.nimsum.solve.Scrutiny;
import dev.nimsum.solve.SumKind;
import java.io.Serializable;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Objects;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.function.IntPredicate;
import org.apache.spark.broadcast.Broadcast;
import org.jspecify.annotations.Nullable;

/** Reads one task's rows as partial sums: the map side of a {@link SumJob}. */
final class SumReader {
  /** What every task is told. */
  record Plan(SumJob job, SumKeys.Key key, Broadcast<Rulebook> rulebook, Wording wording)
      implements Serializable {}

  private final SumJob job;
  private final PositionReader positions;
  private final Kernel kernel;
  private final BatchOfOne stairs = new BatchOfOne(Scrutiny.SOME_ROWS);
  private final SumKeys keys;
  private final SumPacker packer;
  private @Nullable Column steps;

  /** A record for each row of the batch. */
  private Records sums = new Records();

  private boolean lacksKeys;

  SumReader(Plan plan) {
    job = plan.job();
    positions = new PositionReader(job.choices(), plan.rulebook().value());
    kernel = new Kernel(positions, Scrutiny.SOME_ROWS);
    keys = new SumKeys(plan.key());
    packer = new SumPacker(plan.wording());
  }

  /** Makes each row's record a sum of that row alone. */
  void read(Batch batch, Records records) {
    keys.read(batch, records);
    bind(batch, records);
    positions.forEachGame(0, batch.rows(), this::readGame);
    for (int row = 0; row < batch.rows(); row++) {
      Rejection fault = positions.rejection(row);
      if (fault != null) {
        set(row, PartialSum.ofFault(blame(batch, row, fault)));
      }
      if (keys.hasSpellings() && !SumKeys.isMissing(sums, row)) {
        PartialSum spelled = PartialSum.unpack(sums, row);
        spelled.spelling = keys.spelling(row);
        set(row, spelled);
      }
    }
    // A row that has no cells counts as having no key, and spoils each key that it may have.
    forEachPossibleKey(
        batch,
        records,
        (record, row) -> {
          Rejection fault = Objects.requireNonNull(batch.unreadable().get(row)).rejection();
          packer.pack(PartialSum.ofMalformedRow(blame(batch, row, fault)), records, record);
        });
  }

  /** Gives each row's record only its key, and adds one for each key that a row may have. */
  void readKeys(Batch batch, Records records) {
    keys.read(batch, records);
    forEachPossibleKey(batch, records, (record, row) -> {});
  }

  private void forEachPossibleKey(Batch batch, Records records, BiConsumer<Integer, Integer> task) {
    for (int row : new TreeSet<>(batch.unreadable().keySet())) {
      for (Object key : keys.ofUnreadable(batch, row)) {
        int record = records.add(records.place(row), 0, 0);
        SumKeys.set(records, record, key);
        task.accept(record, row);
      }
    }
  }

  /** Looks for the {@link #fault}s of some rows, whose keys have been read. */
  void examine(Batch batch, Records records, IntPredicate wanted) {
    bind(batch, records);
    positions.forEachGame(
        0,
        batch.rows(),
        (game, rows, count) -> {
          int[] chosen = Arrays.stream(rows, 0, count).filter(wanted).toArray();
          readGame(game, chosen, chosen.length);
        });
  }

  /** What is wrong with a row by itself. */
  @Nullable Rejection fault(int row) {
    return positions.rejection(row);
  }

  private void bind(Batch batch, Records records) {
    sums = records;
    positions.bind(batch);
    if (job.stepColumn() != null) {
      ColumnFinder finder = new ColumnFinder(batch.schema(), batch.origin().source());
      steps = batch.columns().get(finder.named(job.stepColumn(), Setting.STEP_COLUMN));
    }
    lacksKeys = false;
    for (int row = 0; records.keyTexts().size() > 1 && row < batch.rows(); row++) {
      lacksKeys |= SumKeys.isMissing(records, row);
    }
  }

  private void readGame(Game game, int[] rows, int all) {
    int count = lacksKeys ? positions.keep(game, rows, all, this::requireKey) : all;
    SumKind kind = game.solver().sumKind();
    if (kind == SumKind.POOLED) {
      positions.keep(game, rows, count, this::readPiles);
      return;
    }
    if (kind == SumKind.STAIRCASE && steps != null) {
      count = readSteps(game, rows, count, steps);
    }
    setValues(game, rows, kernel.label(game, rows, count));
  }

  private void requireKey(Game game, int row) {
    if (SumKeys.isMissing(sums, row)) {
      throw new Rejection(
          Reason.MISSING_KEY,
          "the key " + Rejection.quote(job.key()) + " is empty or NaN; every row needs one");
    }
  }

  /** The rows of a game differ only in their values and in two ways, so they share four notes. */
  private void setValues(Game game, int[] rows, int count) {
    int[] notes = new int[4];
    boolean isStaircase = game.solver().sumKind() == SumKind.STAIRCASE;
    for (int i = 0; i < count; i++) {
      int row = rows[i];
      boolean isOneStep = isStaircase && positions.to(row) - positions.from(row) == 1;
      boolean isChecked = game.usesFormula() && kernel.isFormulaChecked(row);
      int way = (isOneStep ? 1 : 0) + (isChecked ? 2 : 0);
      if (notes[way] == Texts.EMPTY) {
        notes[way] = packer.note(PartialSum.ofGame(game, isOneStep, isChecked), sums);
      }
      sums.setNote(row, notes[way]);
      sums.setValue(row, kernel.value(row));
      sums.setCount(row, 1);
    }
  }

  private void readPiles(Game game, int row) {
    set(row, PartialSum.ofPiles(game, positions.piles(), positions.from(row), positions.to(row)));
  }

  /** Leaves the rows that are whole staircases at the array's start, and counts them. */
  private int readSteps(Game game, int[] rows, int count, Column numbers) {
    String rules = game.toString();
    int whole = 0;
    for (int i = 0; i < count; i++) {
      int row = rows[i];
      int piles = positions.to(row) - positions.from(row);
      Object cell = numbers.get(row);
      if (piles != 1 && cell == null) {
        rows[whole++] = row;
        continue;
      }
      try {
        long step = step(cell, piles);
        set(row, PartialSum.ofStep(stairs, game, step, positions.piles()[positions.from(row)]));
        SumKeys.enterFlight(sums, row, rules, step);
      } catch (Rejection rejection) {
        positions.reject(row, rejection);
      }
    }
    return whole;
  }

  private void set(int row, PartialSum sum) {
    sum.firstSeen = sums.place(row);
    packer.pack(sum, sums, row);
  }

  private static Rejection blame(Batch batch, int row, Rejection fault) {
    return new Rejection(
        Reason.BAD_SUM,
        Message.of(
            "another row of this key is bad: %s: %s", batch.origin().place(row), fault.message()));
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
