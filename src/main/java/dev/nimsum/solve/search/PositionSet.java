package dev.nimsum.solve.search;

import java.util.function.Consumer;

/** A set of lists of numbers, as compact as a search's table, for one thread. */
public final class PositionSet {
  private final PositionTable table;
  private final NumberKeys packer = new NumberKeys();
  private final Keys key = new Keys();
  private long weight;

  public PositionSet(int limit) {
    table = new PositionTable(limit);
  }

  /** How many different lists a source gives. It takes turns with large searches for the heap. */
  public static int count(int limit, Consumer<Consumer<long[]>> source) {
    PositionSet set = new PositionSet(limit);
    try (Room.Claim claim = set.table.room.new Claim()) {
      source.accept(
          numbers -> {
            if (set.add(numbers)) {
              claim.forTable(set.weight);
            }
          });
    }
    return set.table.size();
  }

  /**
   * Returns whether it is new.
   *
   * @throws dev.nimsum.error.Rejection if the set is past its limit
   */
  public boolean add(long... numbers) {
    key.clear();
    packer.add(numbers, 0, numbers.length, key);
    long before = weight;
    weight = table.put(key.words, 0, Fact.NONE);
    return weight > before;
  }
}
