package dev.nimsum.game.file;

import dev.nimsum.error.UsageException;
import dev.nimsum.rules.MoveStyle;
import dev.nimsum.rules.OptionSink;
import dev.nimsum.rules.PartRules;
import dev.nimsum.rules.PositionForm;
import dev.nimsum.rules.Runaway;
import java.util.concurrent.CancellationException;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** The rules of a rule file, with one list of params. */
final class FileRules extends PartRules {
  private static final long STEPS_AT_ZERO = 1 << 16;

  private final RuleCalls calls;

  private FileRules(RuleCalls calls, PositionForm form, MoveStyle style) {
    super(form.withParts(calls.parts(), !calls.hasLegalize()), style);
    this.calls = calls;
  }

  /** Single numbers are piles of stones, unless a 0 has moves and so is a part like any other. */
  static FileRules of(RuleCalls calls) {
    if (!calls.parts().areNumbers()) {
      return new FileRules(calls, PositionForm.TUPLE, MoveStyle.POSITIONS);
    }
    return hasMoveAtZero(calls)
        ? new FileRules(calls, PositionForm.TOKENS, MoveStyle.NUMBERS)
        : new FileRules(calls, PositionForm.PILES, MoveStyle.TAKES);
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
  public void listParts(long[] part, OptionSink out) {
    if (!form().ignoresPadding() || part[0] > 0) {
      calls.listWithinLimit(part, out);
    }
  }

  @Override
  public void check(long[] piles, int from, int to) {
    calls.checkPosition(piles, from, to);
  }

  @Override
  public long[] legalize(long[] piles) {
    return calls.legalize(piles);
  }

  @Override
  public @Nullable String answer(long[] piles, ToLongFunction<long[]> values) {
    return calls.answer(piles, values);
  }
}
