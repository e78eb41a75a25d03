package dev.nimsum.sample;

import dev.nimsum.error.Message;
import dev.nimsum.error.Refusal;
import dev.nimsum.error.Rejection;
import dev.nimsum.error.Setting;
import dev.nimsum.sample.require.Leeway;
import dev.nimsum.sample.require.Requirements;
import dev.nimsum.sample.require.Term;
import java.io.Serializable;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * A column that is drawn for each row: a number, or a set in random order.
 *
 * @param count how many members the set has, or null for a number
 */
public record Param(String name, @Nullable Range count, Range values) implements Serializable {
  private static final Pattern FORM =
      Pattern.compile("\\s*([A-Za-z]\\w*)\\s*=(?:(.*)\\sof\\s)?(.*)");
  static final int MOST_MEMBERS = 1_000_000;

  /** Reads {@code L=1..100} or {@code S=1..100 of 1..10000}. */
  public static Param parse(String text) {
    Matcher form = FORM.matcher(text);
    if (!form.matches() || form.group(1).matches("(?i)id|variant|params|piles|split")) {
      throw Refusal.BAD_SETTING.because(
          "%s is %s; expected a new column and its range, such as L=1..100 or 'S=1..9 of 1..100'",
          Setting.PARAM, Rejection.quote(text));
    }
    Message subject = Message.of("%s %s", Setting.PARAM, form.group(1));
    Range values = Range.parse(subject, form.group(3), Long.MAX_VALUE);
    Range count = form.group(2) == null ? null : Range.parse(subject, form.group(2), MOST_MEMBERS);
    if (count != null && count.min() - 1 > values.max() - values.min()) {
      throw Refusal.BAD_SETTING.because(
          "%s: %s has fewer than %s different numbers", subject, values, count.min());
    }
    return new Param(form.group(1), count, values);
  }

  /** Its name in small letters. */
  public String key() {
    return name.toLowerCase(Locale.ROOT);
  }

  Term term() {
    return new Term.Column(key());
  }

  /** Starts from these ranges, of which a null one is open. */
  public static Leeway leeway(
      Requirements requirements, @Nullable Range piles, @Nullable Range size, List<Param> params) {
    Leeway leeway = new Leeway(requirements);
    if (piles != null) {
      leeway.limitLength(Term.PILES, piles.min(), piles.max());
    }
    if (size != null) {
      leeway.limitValues(Term.PILES, size.min(), size.max());
    }
    params.forEach(param -> param.limit(leeway));
    return leeway;
  }

  private void limit(Leeway leeway) {
    leeway.limitValues(term(), values.min(), values.max());
    if (count != null) {
      leeway.declareSet(term());
      leeway.limitLength(term(), count.min(), count.max());
    }
  }

  /** With the ranges that a settled leeway leaves it. */
  public Param within(Leeway leeway) {
    return new Param(
        name,
        count == null ? null : Range.of(leeway.length(term())),
        Range.of(leeway.values(term())));
  }

  /** A {@code thorough} draw has any magnitude, and a set may come sorted either way. */
  long[] draw(SeededDice dice, boolean thorough) {
    if (count == null) {
      return new long[] {
        thorough ? dice.anyMagnitude(values) : dice.between(values.min(), values.max())
      };
    }
    long wanted = thorough ? dice.anyMagnitude(count) : dice.between(count.min(), count.max());
    int size = (int) (Math.min(wanted - 1, values.max() - values.min()) + 1);
    long largest =
        thorough ? Math.max(dice.anyMagnitude(values), values.min() + size - 1) : values.max();
    // Floyd's sampling, which needs one draw for each member.
    Set<Long> members = new TreeSet<>();
    for (int left = size - 1; left >= 0; left--) {
      if (!members.add(dice.between(values.min(), largest - left))) {
        members.add(largest - left);
      }
    }
    int order = thorough ? dice.index(4) : 2;
    long[] set =
        members.stream()
            .sorted(order == 0 ? Comparator.<Long>reverseOrder() : Comparator.<Long>naturalOrder())
            .mapToLong(Long::longValue)
            .toArray();
    dice.shuffle(set, order < 2 ? 0 : size);
    return set;
  }

  /**
   * The least or the greatest that a draw can be: a set is then as short or as long as it may be.
   */
  long[] end(boolean greatest) {
    long members = count == null ? 1 : Math.max(1, greatest ? count.max() : count.min());
    long more = Math.min(members - 1, values.max() - values.min());
    // Every second number, where there is room: a set with no gap is a range, which has no limit.
    long gap = 2 * more <= values.max() - values.min() ? 2 : 1;
    return LongStream.rangeClosed(0, more)
        .map(i -> greatest ? values.max() - gap * i : values.min() + gap * i)
        .toArray();
  }

  /** As {@link #parse} reads it. */
  @Override
  public String toString() {
    return name + "=" + (count == null ? "" : count + " of ") + values;
  }
}
