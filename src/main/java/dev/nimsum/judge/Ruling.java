package dev.nimsum.judge;

import dev.nimsum.judge.grade.Verdict;
import java.util.Locale;

/** A verdict on a solver as a whole, as contests give it. A later one outweighs an earlier one. */
public enum Ruling {
  ACCEPTED,
  WRONG_ANSWER,
  TIME_LIMIT_EXCEEDED,
  RUN_TIME_ERROR;

  public static Ruling of(Verdict failure) {
    return switch (failure) {
      case CRASH, MEMORY_LIMIT -> RUN_TIME_ERROR;
      case TIME_LIMIT -> TIME_LIMIT_EXCEEDED;
      default -> WRONG_ANSWER;
    };
  }

  /** As a folder of submissions and the summary spell it. */
  public String code() {
    return name().toLowerCase(Locale.ROOT);
  }

  public String words() {
    return code().replace('_', ' ');
  }

  public boolean outweighs(Ruling other) {
    return compareTo(other) > 0;
  }
}
