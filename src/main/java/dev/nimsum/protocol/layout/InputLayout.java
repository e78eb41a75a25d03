package dev.nimsum.protocol.layout;

import dev.nimsum.protocol.ProtocolName;
import dev.nimsum.protocol.layout.Item.Block;
import dev.nimsum.protocol.layout.Item.Repeat;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * How cases stand in a judge's input, as a tree of items. {@link LayoutReader} and {@link
 * LayoutWriter} walk the same tree, so the one reads what the other writes.
 */
final class InputLayout implements Serializable {
  private static final int MOST_PLACES = 4;

  final ProtocolName name;
  final Block root;
  final List<String> columns;
  final List<String> counts;

  /** By source. */
  final List<Length> lengths;

  /** The highest of {@code pile1} to {@code pile4} that it has, or 0 for plain piles. */
  final int partWidth;

  /** Null if its cases are piles. */
  final @Nullable BoardItems boards;

  /** Whether its one column is the subtraction set of the case. */
  final boolean listsSet;

  /** Whether an input may say something once for all its cases, other than their number. */
  final boolean hasSharedHeader;

  /** The repeats around the case, the outermost first. */
  final List<Repeat> repeats = new ArrayList<>();

  InputLayout(
      ProtocolName name,
      Block root,
      List<String> columns,
      List<String> counts,
      @Nullable BoardItems boards,
      boolean listsSet) {
    this.name = name;
    this.root = root;
    this.columns = List.copyOf(columns);
    this.counts = List.copyOf(counts);
    this.boards = boards;
    this.listsSet = listsSet;
    lengths =
        IntStream.rangeClosed(0, columns.size())
            .mapToObj(source -> Length.of(root, source))
            .toList();
    partWidth =
        IntStream.rangeClosed(1, MOST_PLACES)
            .filter(place -> !Length.of(root, value -> value.place() == place).equals(Length.ZERO))
            .max()
            .orElse(0);

    boolean shares = false;
    for (Item item = root;
        item != null;
        item = item instanceof Repeat repeat ? repeat.item() : ((Block) item).inner()) {
      if (item instanceof Repeat repeat) {
        repeats.add(repeat);
      } else if (item instanceof Block block) {

        shares |= !block.isCase() && block.header().stream().anyMatch(this::tellsOfCases);
      }
    }
    hasSharedHeader = shares;
  }

  private boolean tellsOfCases(Item item) {
    return item instanceof Item.Value
        || (item instanceof Item.Count count
            && (sourceOf(count) != Item.NONE || tellsOfBoards(count)));
  }

  boolean tellsOfBoards(Item.Count count) {
    return boards != null && boards.tells(count);
  }

  /** Whether an input has more than numbers. */
  boolean hasWords() {
    return boards != null
        || !Length.of(root, value -> !value.words().isEmpty()).equals(Length.ZERO);
  }

  Length piles() {
    return lengths.get(Item.PILES);
  }

  /** The source whose length a count gives, or {@link Item#NONE}. */
  int sourceOf(Item.Count count) {
    for (int source = 0; source < lengths.size(); source++) {
      if (lengths.get(source).slot() == count.slot()) {
        return source;
      }
    }
    return Item.NONE;
  }

  /**
   * The most cases that one input holds. If the layout has a number for that, it must hold as many.
   */
  int mostCases() {
    return repeats.isEmpty()
        ? 1
        : repeats.get(0).by() == null ? (int) repeats.get(0).more() : Integer.MAX_VALUE;
  }
}
