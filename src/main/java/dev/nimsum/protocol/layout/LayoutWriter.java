package dev.nimsum.protocol.layout;

import dev.nimsum.error.Refusal;
import dev.nimsum.error.Setting;
import dev.nimsum.error.UsageException;
import dev.nimsum.protocol.Case;
import dev.nimsum.protocol.CaseReader;
import dev.nimsum.protocol.SolverInput;
import dev.nimsum.protocol.layout.Item.Block;
import dev.nimsum.protocol.layout.Item.Count;
import dev.nimsum.protocol.layout.Item.Literal;
import dev.nimsum.protocol.layout.Item.Repeat;
import dev.nimsum.protocol.layout.Item.Value;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Writes cases as a layout lays them out. */
final class LayoutWriter {
  private final InputLayout layout;
  private final List<Case> cases;
  private final CaseGroups groups;
  private final WordLines text;
  private final BitSet groupStarts = new BitSet();
  private final long[] counts;

  /**
   * By source, its numbers in the case or the group at hand, how many are written, and the last of
   * those.
   */
  private final long[][] sources;

  private final int[] written;
  private final long[] last;

  /** How many of {@code pile1} and on are written. */
  private final int[] placesWritten;

  private int current;

  /** In the current case, if it is boards. */
  private @Nullable RowCursor rows;

  private LayoutWriter(InputLayout layout, CaseGroups groups) {
    this.layout = layout;
    this.groups = groups;
    cases = groups.cases;
    text = new WordLines(16 * cases.size());
    counts = new long[layout.counts.size()];
    sources = new long[layout.lengths.size()][0];
    written = new int[sources.length];
    last = new long[sources.length];
    placesWritten = new int[layout.partWidth];
  }

  static SolverInput write(InputLayout layout, List<Case> cases) {
    return new LayoutWriter(layout, CaseGroups.filled(layout, cases)).writeAll();
  }

  private SolverInput writeAll() {
    if (groups.endOf(layout.root, 0, cases.size()) < cases.size()) {
      throw misfit("these cases in one input");
    }
    groupStarts.set(0);
    writeAround(layout.root, 0, cases.size());
    return new SolverInput(text.toString(), cases, groupStarts);
  }

  /** Writes a block that holds these cases. Each case passes here, so no loop makes an iterator. */
  private void writeAround(Block block, int from, int to) {
    current = from;
    rows = layout.boards == null ? null : groups.rows(from);
    Arrays.fill(placesWritten, 0);
    List<Item> header = block.header();
    for (int i = 0; i < header.size(); i++) {
      if (header.get(i) instanceof Value value) {
        sources[value.source()] = groups.numbers(from, value.source());
        written[value.source()] = 0;
      }
    }
    List<Integer> ends =
        block.inner() instanceof Repeat repeat ? groups.instances(repeat, from, to) : List.of();
    for (int i = 0; i < block.items().size(); i++) {
      Item item = block.items().get(i);
      if (item instanceof Count count
          && block.inner() instanceof Repeat repeat
          && count.equals(repeat.by())) {
        counts[count.slot()] = ends.size() - repeat.more();
        text.add(counts[count.slot()]);
      } else if (block.inner() == null || !item.holdsCase()) {
        write(item);
      } else if (item instanceof Repeat repeat) {
        writeCases(repeat, from, ends);
      } else {
        writeAround((Block) item, from, to);
      }
    }
    for (int i = 0; i < header.size(); i++) {
      if (header.get(i) instanceof Value value
          && written[value.source()] < sources[value.source()].length) {
        throw misfit("all the numbers of " + cases.get(from));
      }
    }
    if (block.isCase()) {
      if (rows != null && !rows.endCase()) {
        throw misfit(cases.get(from).toString());
      }
      text.finishLine();
    }
  }

  private void writeCases(Repeat repeat, int from, List<Integer> ends) {
    if (repeat.end() == null
        && (repeat.times(counts, last) != ends.size() || repeat.more() > ends.size())) {
      throw misfit("a group of " + ends.size());
    }
    groupStarts.set(from);
    int start = from;
    for (int end : ends) {
      int place = text.length();
      writeAround((Block) repeat.item(), start, end);
      checkIsNoEnd(repeat, place);
      start = end;
    }
    writeEnd(repeat);
  }

  private void write(Item item) {
    if (item instanceof Value value) {
      writeNumbers(value, 1);
    } else if (item instanceof Count count) {
      text.add(settle(count));
    } else if (item instanceof Item.Row) {
      String row = rows().nextRow(counts);
      if (row == null) {
        throw misfit(cases.get(current).toString());
      }
      text.add(row);
    } else if (item instanceof Literal literal) {
      text.add(literal.number());
    } else if (item instanceof Block block) {
      block.items().forEach(this::write);
    } else if (item instanceof Repeat repeat) {
      writeRepeat(repeat);
    } else {
      text.endLine();
    }
  }

  private RowCursor rows() {
    return Objects.requireNonNull(rows);
  }

  private void writeRepeat(Repeat repeat) {
    long times =
        repeat.end() != null && repeat.by() instanceof Count count
            ? settle(count)
            : repeat.times(counts, last);
    if (times < 0 || times > CaseReader.MOST_NUMBERS) {
      throw misfit(cases.get(current).toString());
    }
    if (repeat.item() instanceof Value value && repeat.end() == null) {
      writeNumbers(value, (int) times);
      return;
    }
    boolean repeatsBoard = layout.boards != null && repeat.equals(layout.boards.several());
    for (long i = 0; i < times; i++) {
      int place = text.length();
      write(repeat.item());
      if (repeatsBoard && !rows().endBoard()) {
        throw misfit(cases.get(current).toString());
      }
      checkIsNoEnd(repeat, place);
    }
    writeEnd(repeat);
  }

  private void writeNumbers(Value value, int count) {
    int source = value.source();
    long[] numbers = sources[source];
    if (count > numbers.length - written[source]) {
      throw misfit("as few numbers as in " + cases.get(current));
    }
    text.startList();
    for (int i = 0; i < count; i++) {
      int place = value.place() - 1;
      int index = place < 0 ? written[source] : placesWritten[place]++ * layout.partWidth + place;
      if (index >= numbers.length) {
        throw misfit("as few parts as in " + cases.get(current));
      }
      written[source]++;
      last[source] = numbers[index];
      if (value.words().isEmpty()) {
        text.add(last[source]);
      } else {
        text.add(wordFor(value, last[source]));
      }
    }
  }

  private String wordFor(Value value, long number) {
    if (number < 0 || number >= value.words().size()) {
      String column = layout.columns.get(value.source() - 1);
      throw Refusal.BAD_SETTING.because(
          "%s has no word for %s=%s; its words stand for 0 to %s, so give %s %s=0..%s",
          layout.name.describe(),
          column,
          number,
          value.words().size() - 1,
          Setting.PARAM,
          column,
          value.words().size() - 1);
    }
    return value.words().get((int) number);
  }

  private void checkIsNoEnd(Repeat repeat, int place) {
    if (repeat.end() != null && text.readsAsEnd(place, repeat.end())) {
      throw misfit(cases.get(current) + ", which would be taken for the end");
    }
  }

  private void writeEnd(Repeat repeat) {
    if (repeat.end() != null) {
      repeat.end().forEach(text::add);
    }
  }

  /** Works a count out from the length of a list, or from the boards. */
  private long settle(Count count) {
    if (layout.tellsOfBoards(count)) {
      counts[count.slot()] = rows().valueOf(count);
      return counts[count.slot()];
    }
    int source = layout.sourceOf(count);
    if (source == Item.NONE) {
      throw Refusal.BAD_SETTING.because(
          "%s can be read but not written, since a row does not tell where one of its repeats ends",
          layout.name.describe());
    }
    Length length = layout.lengths.get(source);
    counts[count.slot()] =
        Math.max(0, (groups.numbers(current, source).length - length.fixed()) / length.step());
    return counts[count.slot()];
  }

  private UsageException misfit(String what) {
    if (layout.boards != null) {
      return Refusal.BAD_SETTING.because(
          "%s has no room for %s; change the layout. Any boards fit {k / (n m / (row /)*n)*k}",
          layout.name.describe(), what);
    }
    long fixed = layout.piles().fixed();
    String carries =
        layout.piles().step() > 0
            ? ""
            : " carries " + (fixed == 1 ? "one pile" : fixed + " piles") + " a case, and";
    return Refusal.BAD_SETTING.because(
        "%s%s has no room for %s; change the layout, or %s and %s",
        layout.name.describe(), carries, what, Setting.PILES, Setting.SIZE);
  }
}
