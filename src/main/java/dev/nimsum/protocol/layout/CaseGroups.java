package dev.nimsum.protocol.layout;

import dev.nimsum.protocol.Case;
import dev.nimsum.protocol.ListedSet;
import dev.nimsum.protocol.layout.Item.Block;
import dev.nimsum.protocol.layout.Item.Count;
import dev.nimsum.protocol.layout.Item.Repeat;
import dev.nimsum.protocol.layout.Item.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The cases of one input: their numbers, and how they fall into the groups of a layout. */
final class CaseGroups {
  /** Those that were given, and any that fill the layout up. */
  final List<Case> cases;

  private final InputLayout layout;

  // The set is spelled out again only when a case has other rules than the one before it.
  private @Nullable Case rulesOf;
  private long[] set = {};

  CaseGroups(InputLayout layout, List<Case> cases) {
    this.layout = layout;
    this.cases = cases;
  }

  /** Repeats the last case if the layout needs more. */
  static CaseGroups filled(InputLayout layout, List<Case> cases) {
    int most = layout.mostCases();
    if (most == Integer.MAX_VALUE || most <= cases.size()) {
      return new CaseGroups(layout, cases);
    }
    List<Case> all = new ArrayList<>(cases);
    all.addAll(Collections.nCopies(most - cases.size(), cases.get(cases.size() - 1)));
    return new CaseGroups(layout, all);
  }

  /** Where the cases end, from {@code from} on, that one instance of an item can hold. */
  int endOf(Item item, int from, int to) {
    if (item instanceof Repeat repeat) {
      return repeat.by() == null ? (int) Math.min(to, from + repeat.more()) : to;
    }
    Block block = (Block) item;
    int end = from + 1;
    if (block.inner() == null) {
      return end;
    }
    int most = endOf(block.inner(), from, to);
    if (!layout.hasSharedHeader) {
      return Math.max(end, most);
    }
    while (end < most && agree(block, from, end)) {
      end++;
    }
    return end;
  }

  /** The end of each instance of what is repeated. */
  List<Integer> instances(Repeat repeat, int from, int to) {
    List<Integer> ends = new ArrayList<>();
    for (int end = from; end < to; ends.add(end)) {
      end = endOf(repeat.item(), end, to);
    }
    return ends;
  }

  private boolean agree(Block block, int one, int other) {
    for (Item item : block.header()) {
      if (item instanceof Count count
          && layout.tellsOfBoards(count)
          && rows(one).valueOf(count) != rows(other).valueOf(count)) {
        return false;
      }
      int source =
          item instanceof Count count
              ? layout.sourceOf(count)
              : item instanceof Value value ? value.source() : Item.NONE;
      if (source != Item.NONE
          && (item instanceof Count
              ? numbers(one, source).length != numbers(other, source).length
              : !Arrays.equals(numbers(one, source), numbers(other, source)))) {
        return false;
      }
    }
    return true;
  }

  /** At the start of a case of boards. */
  RowCursor rows(int index) {
    return new RowCursor(Objects.requireNonNull(layout.boards), cases.get(index).piles());
  }

  long[] numbers(int index, int source) {
    Case position = cases.get(index);
    if (source == Item.PILES) {
      return position.piles();
    }
    if (!layout.listsSet) {
      String name = layout.columns.get(source - 1);
      return Objects.requireNonNull(position.columns().get(name.toLowerCase(Locale.ROOT)), name);
    }
    if (rulesOf == null || !position.listsRulesAs(rulesOf)) {
      rulesOf = position;
      set = Objects.requireNonNull(ListedSet.of(position));
    }
    return set;
  }
}
