package dev.nimsum.solve.search;

/**
 * A game as a search sees it: parts as {@link Keys}, and the options of each. Parts with one key
 * have one value. It serves one thread.
 */
public interface GameGraph {
  /** Adds the parts of a position, and returns the XOR of the values of any that it leaves out. */
  int split(long[] numbers, int from, int to, Keys out);

  /** Gives every option of the part whose key starts at this index, perhaps some twice. */
  void listOptions(long[] keys, int at, OptionKeys out);

  /** How large a part is, as in stones or cells. The smallest are searched first. */
  float size(long[] keys, int at);

  /** Of two parts of one size, the one with the lower number is likely to be solved sooner. */
  default int tangle(long[] keys, int at) {
    return 0;
  }

  /** For a message. */
  String show(long[] keys, int at);
}
