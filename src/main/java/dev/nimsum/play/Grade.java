package dev.nimsum.play;

import java.util.Locale;

/** How good someone's move is. */
public enum Grade {
  /** It wins. */
  OPTIMAL,
  /** It is legal, and throws a win away. */
  BLUNDER,
  /** The rules do not allow it, or there is none where a winning move was due. */
  ILLEGAL,
  /** Nothing wins, and the move is legal or there is none. */
  LOST;

  /** As every output spells it. */
  public String code() {
    return name().toLowerCase(Locale.ROOT);
  }
}
