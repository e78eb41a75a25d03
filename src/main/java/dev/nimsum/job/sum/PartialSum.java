package dev.nimsum.job.sum;

import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import dev.nimsum.error.Message;
import dev.nimsum.error.Reason;
import dev.nimsum.error.Refusal;
import dev.nimsum.error.Rejection;
import dev.nimsum.error.Setting;
import dev.nimsum.error.Wording;
import dev.nimsum.game.catalog.Rulebook;
import dev.nimsum.job.shuffle.Records;
import dev.nimsum.job.shuffle.Texts;
import dev.nimsum.label.BatchOfOne;
import dev.nimsum.play.Game;
import dev.nimsum.solve.PooledSolver;
import dev.nimsum.solve.SumKind;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * All that matters of some rows of one key, in a few words however many rows they are. It names its
 * rules and holds no game, so that no table enters the shuffle.
 *
 * <p>It is kept as one of {@link Records}: its first row is the place, its rows are the count, and
 * all else but its value is the note. Most sums are plain: their note has only their rules, and
 * they are added by XOR without ever becoming an object.
 */
final class PartialSum {
  private static final byte PLAIN = 0;
  private static final byte IN_FULL = 1;
  private static final String MIXED = "sum";
  private static final SumKind[] KINDS = SumKind.values();

  long rows = 1;

  /** Those of them that a formula of the user's has answered. */
  long formulaRows;

  long checkedRows;

  /** The place in the input of the first of the rows. */
  long firstSeen;

  String variant = MIXED;
  @Nullable String params;
  @Nullable Rejection fault;

  /** See {@link SumKeys#spelling}. */
  @Nullable Object spelling;

  private SumKind kind = SumKind.XOR;
  private long value;

  /** Its first number is stored as the value, so that more sums share a note. */
  private long @Nullable [] pool;

  private int stepsWithoutNumber;

  /** Which of 64 neighbouring steps are present, while repeats are being looked for. */
  private long steps;

  static PartialSum ofFault(Rejection fault) {
    PartialSum sum = new PartialSum();
    sum.fault = fault;
    return sum;
  }

  /** Spoils a key, if it has any rows, for a malformed row that is itself counted elsewhere. */
  static PartialSum ofMalformedRow(Rejection fault) {
    PartialSum sum = ofFault(fault);
    sum.rows = 0;
    sum.firstSeen = Long.MAX_VALUE;
    return sum;
  }

  /** A row that is a whole game, but for its value. */
  static PartialSum ofGame(Game game, boolean hasOnePile, boolean isFormulaChecked) {
    PartialSum sum = ofRules(game);
    sum.checkedRows = isFormulaChecked ? 1 : 0;
    sum.stepsWithoutNumber = sum.kind == SumKind.STAIRCASE && hasOnePile ? 1 : 0;
    return sum;
  }

  /** A row that adds its piles to a pool. */
  static PartialSum ofPiles(Game game, long[] piles, int from, int to) {
    PartialSum sum = ofRules(game);
    sum.pool = ((PooledSolver) game.solver()).summarize(piles, from, to);
    return sum;
  }

  static PartialSum ofStep(BatchOfOne kernel, Game game, long step, long stones) {
    PartialSum sum = ofRules(game);
    long[] stairs = step % 2 == 1 ? new long[] {stones} : new long[] {0, stones};
    sum.value = kernel.label(game, stairs, 0, stairs.length).value();
    sum.steps = 1L << (step % Long.SIZE);
    return sum;
  }

  private static PartialSum ofRules(Game game) {
    PartialSum sum = new PartialSum();
    sum.variant = game.variant();
    sum.params = game.params();
    sum.kind = game.solver().sumKind();
    sum.formulaRows = game.usesFormula() ? 1 : 0;
    return sum;
  }

  /** Absorbs the other, and returns this. */
  PartialSum add(PartialSum other, Rulebook rulebook) {
    if (other.fault != null && (fault == null || other.firstSeen < firstSeen)) {
      fault = other.fault;
    } else if (fault == null) {
      fault = combine(other, rulebook);
    }
    addSpelling(other.spelling);
    rows += other.rows;
    formulaRows += other.formulaRows;
    checkedRows += other.checkedRows;
    firstSeen = Math.min(firstSeen, other.firstSeen);
    return this;
  }

  private void addSpelling(@Nullable Object other) {
    if (spelling == null) {
      spelling = other;
    } else if (other != null && !other.equals(spelling)) {
      throw Refusal.BAD_INPUT.because(
          "the keys of %s mix types, so %s and %s may be one key or two. Store them as one type",
          Setting.SUM_BY, Rejection.quote(spelling.toString()), Rejection.quote(other.toString()));
    }
  }

  private @Nullable Rejection combine(PartialSum other, Rulebook rulebook) {
    boolean sameRules = variant.equals(other.variant) && Objects.equals(params, other.params);
    if (kind == SumKind.ALONE || other.kind == SumKind.ALONE) {
      return new Rejection(
          Reason.BAD_SUM,
          (kind == SumKind.ALONE ? variant : other.variant)
              + " has no Grundy values, so it must be its key's only row");
    }
    if (pool != null || other.pool != null) {
      if (!sameRules || pool == null || other.pool == null) {
        return new Rejection(
            Reason.BAD_SUM,
            (pool == null ? other.variant : variant)
                + " has no Grundy values, so all rows of its key must have the same rules");
      }
      pool = pooledSolver(rulebook).merge(pool, other.pool);
      return null;
    }
    if ((steps & other.steps) != 0) {
      return new Rejection(
          Reason.BAD_STEP, "two rows of this key have the same step; expected one row a step");
    }
    stepsWithoutNumber += other.stepsWithoutNumber;
    if (stepsWithoutNumber > 1) {
      return new Rejection(
          Reason.BAD_STEP,
          Message.of(
              "this key has several staircase rows of one pile, whose order is unknown; name the column of their steps with %s",
              Setting.STEP_COLUMN));
    }
    steps |= other.steps;
    value ^= other.value;
    if (!sameRules) {
      variant = MIXED;
      params = null;
    }
    return null;
  }

  /** About the most memory that it takes, with any fault that it may yet get. */
  long bytes() {
    return 512 + (pool == null ? 0 : 8L * pool.length);
  }

  static boolean isPlain(Records sums, int record) {
    int note = sums.note(record);
    return note != Texts.EMPTY && sums.notes().heap()[sums.notes().start(note)] == PLAIN;
  }

  /** Writes its note. */
  @SuppressWarnings("EnumOrdinal") // Both ends run the same jar.
  void pack(Output out, Wording wording) {
    boolean isPlain =
        hasGrundy()
            && formulaRows == 0
            && stepsWithoutNumber == 0
            && steps == 0
            && fault == null
            && spelling == null;
    out.writeByte(isPlain ? PLAIN : IN_FULL);
    out.writeString(variant);
    out.writeString(params);
    if (isPlain) {
      return;
    }
    out.writeByte(kind.ordinal());
    out.writeVarInt(stepsWithoutNumber, true);
    out.writeVarLong(steps, true);
    out.writeVarLong(formulaRows, true);
    out.writeVarLong(checkedRows, true);
    out.writeVarInt(pool == null ? -1 : pool.length, false);
    for (int i = 1; pool != null && i < pool.length; i++) {
      out.writeVarLong(pool[i], true);
    }
    out.writeString(fault == null ? null : fault.reason().name());
    if (fault != null) {
      out.writeString(fault.message().in(wording));
    }
    SumKeys.packSpelling(spelling, out);
  }

  /** Writes the rest. */
  void packNumbers(Records sums, int record) {
    sums.setPlace(record, firstSeen);
    sums.setValue(record, pool == null ? value : pool[0]);
    sums.setCount(record, rows);
  }

  static PartialSum unpack(Records sums, int record) {
    PartialSum sum = new PartialSum();
    sum.firstSeen = sums.place(record);
    sum.value = sums.value(record);
    sum.rows = sums.count(record);
    Input in = sums.notes().open(sums.note(record));
    boolean isPlain = in.readByte() == PLAIN;
    sum.variant = in.readString();
    sum.params = in.readString();
    if (!isPlain) {
      sum.unpackTheRest(in);
    }
    return sum;
  }

  private void unpackTheRest(Input in) {
    kind = KINDS[in.readByte()];
    stepsWithoutNumber = in.readVarInt(true);
    steps = in.readVarLong(true);
    formulaRows = in.readVarLong(true);
    checkedRows = in.readVarLong(true);
    int pooled = in.readVarInt(false);
    pool = pooled < 0 ? null : new long[pooled];
    for (int i = 0; pool != null && i < pooled; i++) {
      pool[i] = i == 0 ? value : in.readVarLong(true);
    }
    String reason = in.readString();
    if (reason != null) {
      fault = new Rejection(Reason.valueOf(reason), in.readString());
    }
    spelling = SumKeys.unpackSpelling(in);
  }

  PartialSum forgetSteps() {
    steps = 0;
    return this;
  }

  boolean hasGrundy() {
    return kind == SumKind.XOR || kind == SumKind.STAIRCASE;
  }

  /** As {@link Game#evaluate}, for any sum that has the same note and this value. */
  long outcome(long ownValue, Rulebook rulebook) {
    if (pool == null) {
      return ownValue;
    }
    pool[0] = ownValue;
    return pooledSolver(rulebook).outcome(pool);
  }

  private PooledSolver pooledSolver(Rulebook rulebook) {
    return (PooledSolver) rulebook.find(variant, params).solver();
  }
}
