package dev.nimsum.format.judge;

import dev.nimsum.error.Rejection;
import dev.nimsum.error.UsageException;
import java.util.Arrays;
import java.util.Locale;

/** The layouts in which cases stand on a solver's standard input. */
public enum Protocol {
  SINGLE,
  SINGLE_SET,
  CASES,
  CASES_SET,
  VALUES,
  LINES,
  JSONL;

  /** The protocol that an option names. */
  public static Protocol named(String name) {
    for (Protocol protocol : values()) {
      if (protocol.toString().equalsIgnoreCase(name.strip().replace('_', '-'))) {
        return protocol;
      }
    }
    throw new UsageException(
        "--protocol " + Rejection.quote(name) + " is none of " + Arrays.toString(values()));
  }

  /** Whether one run may hold more than one case. */
  public boolean takesManyCases() {
    return this != SINGLE && this != SINGLE_SET;
  }

  /** Whether the input starts with the number of cases. */
  boolean countsCases() {
    return this == CASES || this == CASES_SET || this == VALUES;
  }

  /** Whether each case starts by listing its subtraction set. */
  public boolean listsSet() {
    return this == SINGLE_SET || this == CASES_SET;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
