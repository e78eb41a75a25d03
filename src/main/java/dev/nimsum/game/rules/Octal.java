package dev.nimsum.game.rules;

import dev.nimsum.game.MoveList;
import dev.nimsum.game.PileOptions;
import dev.nimsum.game.TableGame;
import dev.nimsum.theory.Period;
import dev.nimsum.theory.TakeAndBreak;
import dev.nimsum.theory.Values;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Take stones from a pile and leave none, one or two piles, as an octal code allows. */
public final class Octal extends TableGame {
  private final TakeAndBreak rules;
  private final int[] shrinkingTakes;
  private final int[] splittingTakes;

  /** The game of a code in its canonical form, such as {@code 0.77}. */
  public Octal(String variant, @Nullable String params, String code, int maxTable) {
    this(
        variant,
        params,
        TakeAndBreak.octal(code.replace(".", "").chars().map(digit -> digit - '0').toArray()),
        maxTable);
  }

  private Octal(String variant, @Nullable String params, TakeAndBreak rules, int maxTable) {
    super(variant, params, rules, maxTable);
    this.rules = rules;
    shrinkingTakes = rules.takesLeaving(1);
    splittingTakes = rules.takesLeaving(2);
  }

  @Override
  protected void listOptions(long pile, PileOptions out) {
    if (rules.allows(pile, 0)) {
      out.leave();
    }
    for (int take : shrinkingTakes) {
      if (take < pile) {
        out.leave(pile - take);
      }
    }
    for (int take : splittingTakes) {
      out.splitAny(pile - take);
    }
  }

  @Override
  protected void addMovesTo(long target, int index, long pile, MoveList out) {
    Values values = valuesTo(pile);
    if (target == 0 && rules.allows(pile, 0)) {
      out.addTake(index, pile, 0);
    }
    for (int take : shrinkingTakes) {
      if (take < pile && values.get(pile - take) == target) {
        out.addTake(index, pile, pile - take);
      }
    }
    if (splittingTakes.length > 0) {
      addSplits(values, target, index, pile, out);
    }
  }

  /** Once both parts are past the preperiod, the winning splits repeat with the period. */
  private void addSplits(Values values, long target, int index, long pile, MoveList out) {
    Period period = values.period();
    long periodic = period == null ? Long.MAX_VALUE : Math.max(period.preperiod(), 1);
    long lastTried = period == null ? pile / 2 : Math.min(pile / 2, periodic + period.length() - 1);
    List<Long> repeating = new ArrayList<>();
    for (long part = 1; part <= lastTried && !out.truncated(); part++) {
      if (addSplitsWith(part, values, target, index, pile, out) && part >= periodic) {
        repeating.add(part);
      }
    }
    if (period == null || repeating.isEmpty()) {
      return;
    }
    if (out.onlyCounts()) {
      for (long part : repeating) {
        for (int take : splittingTakes) {
          if (splitWins(part, pile - take - part, values, target)) {
            out.countMore(((pile - take) / 2 - part) / period.length());
          }
        }
      }
      return;
    }
    for (long shift = period.length();
        shift <= pile / 2 && !out.truncated();
        shift += period.length()) {
      for (long part : repeating) {
        addSplitsWith(part + shift, values, target, index, pile, out);
      }
    }
  }

  /** Adds the splits with this smaller part, and tells whether there were any. */
  private boolean addSplitsWith(
      long part, Values values, long target, int index, long pile, MoveList out) {
    boolean found = false;
    for (int take : splittingTakes) {
      long rest = pile - take - part;
      if (splitWins(part, rest, values, target)) {
        out.addSplit(index, part, rest);
        found = true;
      }
    }
    return found;
  }

  private static boolean splitWins(long part, long rest, Values values, long target) {
    return rest >= part && (values.get(part) ^ values.get(rest)) == target;
  }
}
