package dev.nimsum.judge;

import dev.nimsum.error.Message;
import dev.nimsum.error.Setting;
import dev.nimsum.sample.Param;
import dev.nimsum.sample.Range;
import java.io.Serializable;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One range of a problem's constraints.
 *
 * @param param null unless it bounds one
 * @param reachable what the requirements leave of it: {@code L < R} keeps L from its upper end
 */
record StatedRange(Measure measure, @Nullable Param param, Range range, Range reachable)
    implements Serializable {
  enum Measure {
    PILES(Setting.PILES),
    SIZE(Setting.SIZE),
    PARAM_LENGTH(Setting.PARAM),
    PARAM_VALUES(Setting.PARAM),
    TOTAL_PILES(Setting.TOTAL_PILES),
    CASES(Setting.CASES_PER_FILE);

    final Setting setting;

    Measure(Setting setting) {
      this.setting = setting;
    }
  }

  /** The limits of a whole test have none. */
  boolean hasLowerBound() {
    return measure != Measure.TOTAL_PILES && measure != Measure.CASES;
  }

  long[] numbersIn(CaseInTest position) {
    return switch (measure) {
      case PILES -> new long[] {position.piles().length};
      case SIZE -> position.piles();
      case PARAM_LENGTH -> new long[] {column(position).length};
      case PARAM_VALUES -> column(position);
      case TOTAL_PILES -> new long[] {position.pilesSoFar()};
      case CASES -> new long[] {position.number()};
    };
  }

  private long[] column(CaseInTest position) {
    return Objects.requireNonNull(position.columns().get(Objects.requireNonNull(param).key()));
  }

  @Nullable Message breach(CaseInTest position) {
    for (long number : numbersIn(position)) {
      if (!range.contains(number)) {
        return switch (measure) {
          case PILES, PARAM_LENGTH ->
              Message.of("the %s, %s, is outside %s", quantity(), number, describe());
          case SIZE -> Message.of("the pile %s is outside %s", number, describe());
          case PARAM_VALUES -> Message.of("the number %s is outside %s", number, describe());
          case TOTAL_PILES -> Message.of("%s piles so far are more than %s", number, describe());
          case CASES -> Message.of("there are more cases than %s", describe());
        };
      }
    }
    return null;
  }

  /** What it bounds. */
  String quantity() {
    return switch (measure) {
      case PILES -> "number of piles";
      case SIZE -> "pile";
      case PARAM_LENGTH -> "length of " + Objects.requireNonNull(param).name();
      case PARAM_VALUES -> Objects.requireNonNull(param).name();
      case TOTAL_PILES -> "total of piles";
      case CASES -> "number of cases";
    };
  }

  /** As it was stated. */
  Message describe() {
    Object value = param != null ? param : hasLowerBound() ? range : Long.valueOf(range.max());
    return Message.of("%s %s", measure.setting, value);
  }
}
