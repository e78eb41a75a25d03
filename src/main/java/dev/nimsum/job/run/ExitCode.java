package dev.nimsum.job.run;

import java.util.Locale;

/** How a command ends. The order gives the numbers, and the names are the summary's status. */
public enum ExitCode {
  SUCCEEDED,
  WRONG_ANSWERS,
  REFUSED,
  TOO_MANY_REJECTS,
  FAILED,
  BUSY;

  @SuppressWarnings("EnumOrdinal")
  static ExitCode of(int number) {
    return values()[number];
  }

  @SuppressWarnings("EnumOrdinal")
  public int number() {
    return ordinal();
  }

  public String status() {
    return name().toLowerCase(Locale.ROOT);
  }
}
