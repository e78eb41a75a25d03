package dev.nimsum.judge.grade;

import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;

/** The ways to fail a case. Their codes are stored in results, so none is ever renamed. */
public enum Verdict {
  WRONG_ANSWER,
  BLUNDER,
  ILLEGAL,
  MALFORMED_OUTPUT,
  TOO_FEW_ANSWERS,
  TOO_MANY_ANSWERS,
  CRASH,
  TIME_LIMIT,
  MEMORY_LIMIT,
  OUTPUT_LIMIT,
  MISSING_ANSWER,
  DUPLICATE_ID,
  EXTRA_ID,
  INVALID_TEST;

  /** Whether it is about an answer that could be read. */
  boolean isOfAnswer() {
    return this == WRONG_ANSWER || this == BLUNDER || this == ILLEGAL;
  }

  /** The code as results spell it, such as {@code wrong_answer}. */
  public String code() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** Counts as the summary stores them. */
  public static Map<String, Long> byCode(Map<Verdict, Long> counts) {
    Map<String, Long> stored = new LinkedHashMap<>();
    counts.forEach((verdict, count) -> stored.put(verdict.code(), count));
    return stored;
  }

  /** The verdict as a sentence would say it. */
  public String words() {
    return this == ILLEGAL ? "illegal move" : code().replace('_', ' ');
  }
}
