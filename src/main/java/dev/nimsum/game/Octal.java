package dev.nimsum.game;

import dev.nimsum.theory.Period;
import dev.nimsum.theory.Table;
import dev.nimsum.theory.TakeAndBreak;
import dev.nimsum.theory.Values;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Take stones from a pile and leave none, one or two piles, as an octal code allows. */
final class Octal extends TableGame {
  private static final long serialVersionUID = 1;
  private static final int MOST_DIGITS = 10_000;
  private static final Pattern CODE = Pattern.compile("(?=.*\\d)([04]?)(?:[.·]([0-7]*))?");

  /** How a numeric column spells a code such as 0.0007. */
  private static final Pattern EXPONENT = Pattern.compile("\\d(\\.\\d{1,14})?[eE]-\\d{1,2}");

  private final TakeAndBreak rules;
  private final int[] shrinkingTakes;
  private final int[] splittingTakes;

  private Octal(String variant, @Nullable String params, TakeAndBreak rules, int maxTable) {
    super(variant, params, new Table(rules, maxTable));
    this.rules = rules;
    shrinkingTakes = rules.takesLeaving(1);
    splittingTakes = rules.takesLeaving(2);
  }

  static Game of(String params, int maxTable) {
    String code = canonical(params);
    return new Octal("octal", code, rules(code), maxTable);
  }

  static Game named(String name, String code, int maxTable) {
    return new Octal(name, null, rules(code), maxTable);
  }

  private static String canonical(String params) {
    String text = Params.plain(params);
    Matcher code =
        CODE.matcher(
            EXPONENT.matcher(text).matches() ? new BigDecimal(text).toPlainString() : text);
    if (text.length() > MOST_DIGITS + 2 || !code.matches()) {
      throw Params.bad(
          params, "an octal code such as 0.77 or 4.3, with up to 10,000 digits 0 to 7");
    }
    String digits = code.group(2) == null ? "" : code.group(2);
    int end = digits.length();
    while (end > 0 && digits.charAt(end - 1) == '0') {
      end--;
    }
    return (code.group(1).equals("4") ? "4." : "0.") + (end == 0 ? "0" : digits.substring(0, end));
  }

  private static TakeAndBreak rules(String code) {
    return TakeAndBreak.octal(code.replace(".", "").chars().map(digit -> digit - '0').toArray());
  }

  @Override
  void addMovesTo(long target, int index, long pile, MoveList out) {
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
      if (rest >= part && (values.get(part) ^ values.get(rest)) == target) {
        out.addSplit(index, part, rest);
        found = true;
      }
    }
    return found;
  }

  @Override
  boolean allows(long pile, long[] parts) {
    long take = pile;
    for (int i = 0; i < parts.length && take >= 0; i++) {
      take -= parts[i];
    }
    return rules.allows(take, parts.length);
  }
}
