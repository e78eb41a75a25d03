package dev.nimsum.judge.shrink;

import dev.nimsum.protocol.Case;
import java.io.Serializable;
import java.util.List;
import java.util.Set;

/** What a problem's statement promises a solver. By default, that is nothing. */
public interface Promises extends Serializable {
  Promises NONE = new Promises() {};

  /** Those that an input with just these cases would break, to be compared with another's. */
  default Set<Object> brokenBy(List<Case> cases) {
    return Set.of();
  }

  /** Piles to put in the place of a case's own, sorted or the like if it takes that. */
  default long[] repaired(Case position, long[] piles, Bounds bounds) {
    return piles;
  }
}
