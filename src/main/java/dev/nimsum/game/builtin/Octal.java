package dev.nimsum.game.builtin;

import dev.nimsum.error.Message;
import dev.nimsum.game.Params;
import dev.nimsum.game.UserRules;
import dev.nimsum.game.Variant;
import dev.nimsum.play.Game;
import dev.nimsum.rules.PileOptions;
import dev.nimsum.rules.PileRules;
import dev.nimsum.solve.GameSpec;
import dev.nimsum.solve.MoveList;
import dev.nimsum.solve.TableSolver;
import dev.nimsum.theory.Period;
import dev.nimsum.theory.TakeAndBreak;
import dev.nimsum.theory.Values;
import java.util.ArrayList;
import java.util.List;

/** Take stones from a pile and leave none, one or two piles, as an octal code allows. */
public final class Octal extends PileRules {
  public static final Variant VARIANT =
      Variant.parameterized(
          "octal:CODE",
          "0.77",
          "take t and leave no pile (1), one (2) or two (4), as digit t of the code allows",
          Variant.TABLE_OR_PERIOD,
          Octal::game);
  public static final Variant KAYLES =
      named("kayles", "0.77", "knock down one pin of a row, or two adjacent", Variant.ANY_PILE);
  public static final Variant DAWSON_CHESS =
      named(
              "dawson-chess",
              "0.137",
              "take a counter of a row with its neighbours",
              Variant.ANY_PILE)
          .alsoCalled("dawson's chess");
  public static final Variant DAWSON_KAYLES =
      named("dawson-kayles", "0.07", "knock down two adjacent pins of a row", Variant.ANY_PILE)
          .alsoCalled("dawson's kayles");
  public static final Variant OFFICERS =
      named("officers", "0.6", "take one stone, and leave one pile or two", Variant.TABLE);

  private final TakeAndBreak digits;
  private final int[] shrinkingTakes;
  private final int[] splittingTakes;

  /** The rules of a code in its canonical form, such as {@code 0.77}. */
  private Octal(String code) {
    digits = TakeAndBreak.octal(code.replace(".", "").chars().map(digit -> digit - '0').toArray());
    shrinkingTakes = digits.takesLeaving(1);
    splittingTakes = digits.takesLeaving(2);
  }

  private static Game game(String params, UserRules user) {
    String code = Params.octalCode(params);
    Octal rules = new Octal(code);
    return new Game(new Table(new GameSpec("octal", code, rules, user.limits()), rules));
  }

  private static Variant named(String name, String code, String rule, Message limits) {
    Octal rules = new Octal(code);
    return Variant.plain(
        name, rule + " (" + code + ")", limits, rules, spec -> new Table(spec, rules));
  }

  @Override
  protected void listOptions(long pile, PileOptions out) {
    if (digits.allows(pile, 0)) {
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

  private static final class Table extends TableSolver {
    private final Octal octal;

    Table(GameSpec spec, Octal octal) {
      super(spec, octal.digits);
      this.octal = octal;
    }

    @Override
    protected void addMovesTo(long target, int index, long pile, MoveList out) {
      Values values = valuesTo(pile);
      if (target == 0 && octal.digits.allows(pile, 0)) {
        out.addTake(index, pile, 0);
      }
      for (int take : octal.shrinkingTakes) {
        if (take < pile && values.get(pile - take) == target) {
          out.addTake(index, pile, pile - take);
        }
      }
      if (octal.splittingTakes.length > 0) {
        addSplits(values, target, index, pile, out);
      }
    }

    /** Once both parts are past the preperiod, the winning splits repeat with the period. */
    private void addSplits(Values values, long target, int index, long pile, MoveList out) {
      Period period = values.period();
      long periodic = period == null ? Long.MAX_VALUE : Math.max(period.preperiod(), 1);
      long lastTried =
          period == null ? pile / 2 : Math.min(pile / 2, periodic + period.length() - 1);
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
          for (int take : octal.splittingTakes) {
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
      for (int take : octal.splittingTakes) {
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
}
