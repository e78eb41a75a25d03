package dev.nimsum.protocol.layout;

import java.io.Serializable;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A part of a layout. A <i>source</i> is a list of numbers of a row: 0 is its piles, and others its
 * columns.
 */
sealed interface Item extends Serializable {
  int PILES = 0;
  int NONE = -1;

  /** Whether it is the case, or has the case inside. */
  default boolean holdsCase() {
    return false;
  }

  /** The values, rows and counts that it names, apart from those in a block that holds the case. */
  default Stream<Item> own() {
    return Stream.of(this);
  }

  /**
   * The next number of a source.
   *
   * @param place 1 to 4 for that number of the next part of the piles, else 0
   * @param words how the numbers from 0 on are spelled; empty if in digits
   */
  record Value(int source, int place, List<String> words) implements Item {}

  /** One word, which is the next row of a board. */
  record Row() implements Item {}

  /** A number that says how many of something follow. */
  record Count(int slot) implements Item {}

  record Literal(long number) implements Item {}

  /** In reading, any white space will do. */
  record LineEnd() implements Item {}

  /**
   * A case, a group, or the whole layout.
   *
   * @param inner the one of its items that holds the case, if any does
   * @param header its {@link #own} items
   */
  record Block(List<Item> items, boolean isCase, @Nullable Item inner, List<Item> header)
      implements Item {
    Block(List<Item> items, boolean isCase) {
      this(
          items,
          isCase,
          items.stream().filter(Item::holdsCase).findFirst().orElse(null),
          items.stream().flatMap(Item::own).toList());
    }

    @Override
    public boolean holdsCase() {
      return isCase || inner != null;
    }

    @Override
    public Stream<Item> own() {
      return holdsCase() ? Stream.empty() : header.stream();
    }
  }

  /**
   * An item, as often as a count or the last number of a column says, plus {@code more}.
   *
   * @param by that {@link Count} or {@link Value}, or null for none
   * @param end if the count is not written, the numbers that end the repeats: none for the end of
   *     the input
   */
  record Repeat(Item item, @Nullable Item by, long more, @Nullable List<Long> end) implements Item {
    @Override
    public boolean holdsCase() {
      return item.holdsCase();
    }

    @Override
    public Stream<Item> own() {
      return item.own();
    }

    /** Given the counts by their slots, and the last number of each source. */
    long times(long[] counts, long[] last) {
      return more
          + (by instanceof Count count
              ? counts[count.slot()]
              : by instanceof Value value ? last[value.source()] : 0);
    }
  }
}
