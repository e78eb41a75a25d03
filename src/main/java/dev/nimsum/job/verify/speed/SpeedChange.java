package dev.nimsum.job.verify.speed;

import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;

/**
 * How one solver's CPU time compares with the baseline's.
 *
 * @param seconds the least of the {@code measurements}
 */
public record SpeedChange(Kind kind, double seconds, double baselineSeconds, int measurements) {

  /** The summary spells these in small letters. */
  public enum Kind {
    WITHIN_LIMIT,
    SLOWER,
    /** It would have passed at more than the allowed multiple, since that is within the noise. */
    TOO_SMALL,
    /** The baseline has no time for it. */
    NEW,
    /** It did not get through all rows. */
    UNFINISHED;

    public boolean isCompared() {
      return this != NEW && this != UNFINISHED;
    }
  }

  static SpeedChange without(Kind why) {
    return new SpeedChange(why, 0, 0, 0);
  }

  public boolean failed() {
    return kind == Kind.SLOWER;
  }

  /** As the summary stores them. */
  public Map<String, Object> fields() {
    Map<String, Object> fields = new LinkedHashMap<>();
    fields.put("result", kind.name().toLowerCase(Locale.ROOT));
    if (kind.isCompared()) {
      fields.put("least_cpu_seconds", Math.round(seconds * 1000) / 1000.0);
      fields.put("baseline_cpu_seconds", Math.round(baselineSeconds * 1000) / 1000.0);
      fields.put("measurements", measurements);
    }
    return fields;
  }

  /** What is to be said after the solver's name. */
  public String words() {
    String times =
        String.format(
            Locale.ROOT,
            "%.3f s of CPU time%s against %.3f s in the baseline",
            seconds,
            measurements > 1 ? " (the least of " + measurements + ")" : "",
            baselineSeconds);
    String ratio =
        baselineSeconds == 0
            ? ""
            : String.format(Locale.ROOT, ", %.2f times as much", seconds / baselineSeconds);
    return switch (kind) {
      case WITHIN_LIMIT -> times + ratio;
      case SLOWER -> "too slow: " + times + ratio;
      case TOO_SMALL ->
          times + ", which is too little to tell a slowdown from noise; use more rows";
      case NEW -> "not compared, as the baseline has no time for it";
      case UNFINISHED -> "not compared, as it did not get through all rows";
    };
  }
}
