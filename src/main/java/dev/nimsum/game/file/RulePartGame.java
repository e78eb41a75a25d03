package dev.nimsum.game.file;

import dev.nimsum.error.UsageException;
import dev.nimsum.game.Dice;
import dev.nimsum.game.Limits;
import dev.nimsum.game.Move;
import dev.nimsum.game.MoveList;
import dev.nimsum.game.PartGame;
import dev.nimsum.game.PositionForm;
import dev.nimsum.game.PositionOptions;
import dev.nimsum.game.Runaway;
import dev.nimsum.game.Scrutiny;
import dev.nimsum.game.search.Rules;
import dev.nimsum.theory.GrundyTable;
import java.util.Arrays;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/** The game of a rule file whose parts are single numbers. */
final class RulePartGame extends PartGame {
  private static final long STEPS_AT_ZERO = 1 << 16;

  private final RuleCalls calls;
  private final @Nullable FormulaCheck check;

  /** If so, a 0 is a part like any other, and a move's text must not leave it out. */
  private final boolean zeroHasMoves;

  RulePartGame(RuleCalls calls, Limits limits) {
    this(calls, limits, hasMoveAtZero(calls));
  }

  private RulePartGame(RuleCalls calls, Limits limits, boolean zeroHasMoves) {
    super(
        calls.variant(),
        calls.params(),
        zeroHasMoves ? PositionForm.TOKENS : PositionForm.PILES,
        limits);
    this.calls = calls;
    this.zeroHasMoves = zeroHasMoves;
    check = calls.hasFormula() ? new FormulaCheck(calls, !zeroHasMoves) : null;
  }

  /** Rules that fail on 0 were written for piles that have stones. */
  private static boolean hasMoveAtZero(RuleCalls calls) {
    long[] zero = {0};
    Runnable listing =
        () ->
            calls.list(
                zero,
                (parts, count) -> {
                  throw new CancellationException();
                });
    try {
      if (calls.hasFormula()) {
        // Such rules may loop for long. If no move comes, the formula says whether 0 counts.
        return Meter.ofThisThread().ration(STEPS_AT_ZERO, listing) < 0 && calls.formula(zero) != 0;
      }
      listing.run();
      return false;
    } catch (CancellationException moved) {
      return true;
    } catch (Runaway runaway) {
      throw runaway;
    } catch (UsageException failure) {
      return false;
    }
  }

  @Override
  protected void listParts(long pile, Rules.Sink out) {
    if (pile > 0 || zeroHasMoves) {
      calls.listWithinLimit(new long[] {pile}, out);
    }
  }

  @Override
  protected void listOptions(long[] piles, int index, PositionOptions out) {
    listParts(
        piles[index],
        (parts, count) -> {
          if (!isRepeat(piles, 0, index, count)) {
            out.add(asMove(piles, 0, piles.length, index, Arrays.copyOf(parts, count)));
          }
        });
  }

  private boolean isRepeat(long[] piles, int from, int index, int parts) {
    return zeroHasMoves && RuleGame.repeatsEarlierMove(piles, from, index, 1, parts);
  }

  private Move asMove(long[] piles, int from, int to, int index, long[] parts) {
    boolean isLossless =
        !zeroHasMoves
            || parts.length == 1
            || (parts.length > 0 && Arrays.stream(parts).allMatch(part -> part > 0));
    Arrays.sort(parts);
    return isLossless
        ? Move.replacing(index - from, parts)
        : Move.to(RuleGame.replaced(piles, from, to, index, 1, parts, parts.length));
  }

  @Override
  public long evaluate(long[] piles, int from, int to) {
    calls.checkPosition(piles, from, to);
    return super.evaluate(piles, from, to);
  }

  @Override
  public long value(long pile) {
    if (pile == 0 && !zeroHasMoves) {
      return 0;
    }
    return usesFormula() ? calls.formula(new long[] {pile}) : super.value(pile);
  }

  @Override
  protected void addWinningMoves(long[] piles, int from, int to, long value, MoveList out) {
    boolean isFound = false;
    for (int i = from; i < to && !out.truncated(); i++) {
      int index = i;
      long target = value(piles[i]) ^ value;
      Set<Move> winning = new TreeSet<>();
      listParts(
          piles[i],
          (parts, count) -> {
            if (valueOfParts(parts, count) == target && !isRepeat(piles, from, index, count)) {
              winning.add(asMove(piles, from, to, index, Arrays.copyOf(parts, count)));
            }
          });
      winning.forEach(move -> out.add(move, takesStones() ? move.takeFrom(piles[index]) : -1));
      isFound |= !winning.isEmpty();
    }
    if (!isFound && usesFormula()) {
      throw calls.noWinningMove(piles, from, to);
    }
  }

  /** What the rules lead to need not be valid as a row. */
  @Override
  protected boolean wins(long[] piles, Move move) {
    long[] after = play(piles, move);
    return valueOfParts(after, after.length) == 0;
  }

  @Override
  public boolean takesStones() {
    return !zeroHasMoves;
  }

  @Override
  protected boolean writesPositions() {
    return zeroHasMoves;
  }

  @Override
  public String describe(long[] piles, Move move) {
    boolean isShift =
        move.size() == 1
            && move.part(1) == 0
            && (zeroHasMoves || move.takeFrom(piles[move.index()]) < 0);
    return isShift
        ? "turn number %s into %s".formatted(move.index() + 1, move.part(0))
        : super.describe(piles, move);
  }

  @Override
  public boolean takesAnyList() {
    return !calls.hasLegalize();
  }

  @Override
  public long[] legalize(long[] piles) {
    return calls.legalize(piles);
  }

  @Override
  protected void checkPosition(long[] piles) {
    calls.checkPosition(piles, 0, piles.length);
  }

  @Override
  public boolean checkFormula(long[] piles, int from, int to, Scrutiny scrutiny) {
    return check != null && check.checkRow(piles, from, to, scrutiny);
  }

  @Override
  public boolean usesFormula() {
    return check != null;
  }

  @Override
  public @Nullable GrundyTable table() {
    return usesFormula() ? null : super.table();
  }

  @Override
  protected String explainValues() {
    return usesFormula()
        ? "The value g of a pile comes from the formula of its rule file."
        : super.explainValues();
  }

  @Override
  protected void balance(long[] piles, int count, long total, Dice dice) {
    RuleGame.balance(piles, count, 1, part -> value(part[0]), dice);
  }
}
