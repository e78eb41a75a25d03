package dev.nimsum.solve.search;

/** Receives options from a {@link GameGraph}: the key of each part, and then the option's end. */
public abstract class OptionKeys extends Keys {
  /**
   * Ends an option.
   *
   * @param known the XOR of the values of the parts that were left out
   */
  public abstract void end(int known);

  /** Is asked before each option. If it says no, the option may be left out. */
  public boolean wantsNext() {
    return true;
  }
}
