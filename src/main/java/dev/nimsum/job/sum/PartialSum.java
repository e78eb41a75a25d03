package dev.nimsum.job.sum;

import dev.nimsum.error.Message;
import dev.nimsum.error.Reason;
import dev.nimsum.error.Refusal;
import dev.nimsum.error.Rejection;
import dev.nimsum.error.Setting;
import dev.nimsum.error.Wording;
import dev.nimsum.game.catalog.Rulebook;
import dev.nimsum.job.shuffle.Parcel;
import dev.nimsum.job.shuffle.ParcelWriter;
import dev.nimsum.label.BatchOfOne;
import dev.nimsum.play.Game;
import dev.nimsum.solve.PooledSolver;
import dev.nimsum.solve.SumKind;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * All that matters of some rows of one key, in a few words however many rows they are. It names its
 * rules and holds no game, so that no table enters the shuffle.
 */
final class PartialSum implements Serializable {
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

  /** The places of malformed rows that may be this key's, or else another's. */
  private @Nullable List<String> doubtfulRows;

  private SumKind kind = SumKind.XOR;
  private long value;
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
  static PartialSum ofMalformedRow(Rejection fault, @Nullable String placeIfInDoubt) {
    PartialSum sum = ofFault(fault);
    sum.rows = 0;
    sum.firstSeen = Long.MAX_VALUE;
    sum.doubtfulRows = placeIfInDoubt == null ? null : new ArrayList<>(List.of(placeIfInDoubt));
    return sum;
  }

  /** A row that is a whole game, or that adds its piles to a pool. */
  static PartialSum ofRow(BatchOfOne kernel, Game game, long[] piles, int from, int to) {
    PartialSum sum = ofRules(game);
    if (sum.kind == SumKind.POOLED) {
      sum.pool = ((PooledSolver) game.solver()).summarize(piles, from, to);
    } else {
      sum.value = kernel.label(game, piles, from, to).value();
      sum.checkedRows = game.usesFormula() && kernel.isFormulaChecked() ? 1 : 0;
    }
    sum.stepsWithoutNumber = sum.kind == SumKind.STAIRCASE && to - from == 1 ? 1 : 0;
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
    if (doubtfulRows == null) {
      doubtfulRows = other.doubtfulRows;
    } else {
      doubtfulRows.addAll(other.doubtfulRows());
    }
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

  List<String> doubtfulRows() {
    return doubtfulRows == null ? List.of() : doubtfulRows;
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

  /** About the memory that it takes. */
  long bytes() {
    return 128 + (params == null ? 0 : params.length()) + (pool == null ? 0 : 8L * pool.length);
  }

  @SuppressWarnings("EnumOrdinal") // Both ends run the same jar.
  void pack(ParcelWriter out, Wording wording) {
    out.writeVarLong(rows, true);
    out.writeVarLong(firstSeen, true);
    out.writeText(variant);
    out.writeText(params);
    out.writeByte(kind.ordinal());
    out.writeVarLong(value, true);
    boolean isPlain =
        pool == null
            && formulaRows == 0
            && stepsWithoutNumber == 0
            && steps == 0
            && fault == null
            && spelling == null;
    out.writeBoolean(isPlain);
    if (!isPlain) {
      packTheRest(out, wording);
    }
  }

  private void packTheRest(ParcelWriter out, Wording wording) {
    out.writeVarInt(stepsWithoutNumber, true);
    out.writeVarLong(steps, true);
    out.writeVarLong(formulaRows, true);
    out.writeVarLong(checkedRows, true);
    out.writeVarInt(pool == null ? -1 : pool.length, false);
    if (pool != null) {
      out.writeLongs(pool, true);
    }
    out.writeText(fault == null ? null : fault.reason().name());
    if (fault != null) {
      out.writeText(fault.message().in(wording));
    }
    SumKeys.packSpelling(spelling, out);
    out.writeVarInt(doubtfulRows().size(), true);
    doubtfulRows().forEach(out::writeString);
  }

  static PartialSum unpack(Parcel in) {
    PartialSum sum = new PartialSum();
    sum.rows = in.readVarLong(true);
    sum.firstSeen = in.readVarLong(true);
    sum.variant = Objects.requireNonNull(in.readText());
    sum.params = in.readText();
    sum.kind = KINDS[in.readByte()];
    sum.value = in.readVarLong(true);
    if (!in.readBoolean()) {
      sum.unpackTheRest(in);
    }
    return sum;
  }

  private void unpackTheRest(Parcel in) {
    stepsWithoutNumber = in.readVarInt(true);
    steps = in.readVarLong(true);
    formulaRows = in.readVarLong(true);
    checkedRows = in.readVarLong(true);
    int pooled = in.readVarInt(false);
    pool = pooled < 0 ? null : in.readLongs(pooled, true);
    String reason = in.readText();
    if (reason != null) {
      fault = new Rejection(Reason.valueOf(reason), Objects.requireNonNull(in.readText()));
    }
    spelling = SumKeys.unpackSpelling(in);
    int doubtful = in.readVarInt(true);
    doubtfulRows =
        doubtful == 0
            ? null
            : new ArrayList<>(Stream.generate(in::readString).limit(doubtful).toList());
  }

  PartialSum forgetSteps() {
    steps = 0;
    return this;
  }

  boolean hasGrundy() {
    return kind == SumKind.XOR || kind == SumKind.STAIRCASE;
  }

  /** As {@link Game#evaluate}. */
  long value(Rulebook rulebook) {
    return pool == null ? value : pooledSolver(rulebook).outcome(pool);
  }

  private PooledSolver pooledSolver(Rulebook rulebook) {
    return (PooledSolver) rulebook.find(variant, params).solver();
  }
}
