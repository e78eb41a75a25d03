package dev.nimsum.error;

import java.util.Locale;

/** The kinds of rejected row. Their codes are stored in reject files, so none is ever renamed. */
public enum Reason {
  MALFORMED_ROW,
  LINE_TOO_LONG,
  MISSING_VARIANT,
  UNKNOWN_VARIANT,
  BAD_PARAMS,
  CONFLICTING_PARAMS,
  MISSING_POSITION,
  BAD_PILE,
  NEGATIVE_PILE,
  AMBIGUOUS_NUMBER,
  PILE_TOO_LARGE,
  TOO_MANY_PILES,
  WRONG_PILE_COUNT,
  TABLE_LIMIT,
  MISSING_KEY,
  BAD_STEP,
  UNGRADABLE,
  BAD_SUM,
  BAD_POSITION,
  SEARCH_LIMIT,
  COUNT_TOO_LARGE,
  UNCHECKED_FORMULA,
  BAD_BOARD,
  BOARD_TOO_LARGE;

  /** The code as reject files spell it, such as {@code unknown_variant}. */
  public String code() {
    return name().toLowerCase(Locale.ROOT);
  }
}
