package dev.nimsum.protocol;

import dev.nimsum.error.UsageException;
import dev.nimsum.protocol.Item.Block;
import dev.nimsum.protocol.Item.Count;
import dev.nimsum.protocol.Item.Literal;
import dev.nimsum.protocol.Item.Mark;
import dev.nimsum.protocol.Item.Repeat;
import dev.nimsum.protocol.Item.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Writes cases as a solver reads them. Cases that the layout has no room for are a {@link
 * UsageException}.
 */
public final class CaseWriter {
  /**
   * An input for a solver.
   *
   * @param cases those that were given, and any that fill the layout up
   * @param groupStarts the indexes of the cases that come first in their group
   */
  public record Text(String text, List<Case> cases, BitSet groupStarts) {}

  private final InputLayout layout;
  private final List<Case> cases;
  private final StringBuilder text;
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

  private boolean lineIsEmpty = true;
  private boolean justEndedLine;
  private int current;

  // These are worked out again only when a case has other rules than the one before it.
  private @Nullable Case rulesOf;
  private long[] set = {};
  private String jsonStart = "";

  private CaseWriter(InputLayout layout, List<Case> cases) {
    this.layout = layout;
    this.cases = cases;
    text = new StringBuilder(16 * cases.size());
    counts = new long[layout.counts.size()];
    sources = new long[layout.lengths.size()][0];
    written = new int[sources.length];
    last = new long[sources.length];
    placesWritten = new int[layout.partWidth];
  }

  /** There is at least one case. */
  public static Text write(InputLayout layout, List<Case> cases) {
    CaseWriter writer = new CaseWriter(layout, layout.filled(cases));
    if (writer.endOf(layout.root, 0, writer.cases.size()) < writer.cases.size()) {
      throw writer.misfit("these cases in one input");
    }
    writer.groupStarts.set(0);
    writer.writeAround(layout.root, 0, writer.cases.size());
    return new Text(
        writer.text + (writer.lineIsEmpty ? "" : "\n"), writer.cases, writer.groupStarts);
  }

  public static boolean hasRoom(InputLayout layout, List<Case> cases) {
    try {
      var unused = write(layout, cases);
      return true;
    } catch (UsageException misfit) {
      return false;
    }
  }

  /** Whether two cases agree in all that an input says only once. */
  public static boolean mayShareInput(InputLayout layout, Case one, Case other) {
    return new CaseWriter(layout, List.of(one, other)).endOf(layout.root, 0, 2) == 2;
  }

  /** Where the cases end, from {@code from} on, that one instance of an item can hold. */
  private int endOf(Item item, int from, int to) {
    if (item instanceof Repeat repeat) {
      return repeat.by() == null ? (int) Math.min(to, from + repeat.more()) : to;
    }
    Block block = (Block) item;
    int end = from + 1;
    if (block.inner() == null) {
      return end;
    }
    int most = endOf(block.inner(), from, to);
    while (end < most && agree(block, cases.get(from), cases.get(end))) {
      end++;
    }
    return end;
  }

  private boolean agree(Block block, Case one, Case other) {
    for (Item item : block.header()) {
      int source =
          item instanceof Count count
              ? sourceOf(count)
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

  /** Writes a block that holds these cases. */
  private void writeAround(Block block, int from, int to) {
    current = from;
    Arrays.fill(placesWritten, 0);
    for (Item item : block.header()) {
      if (item instanceof Value value) {
        sources[value.source()] = numbers(cases.get(from), value.source());
        written[value.source()] = 0;
      }
    }
    List<Integer> ends =
        block.inner() instanceof Repeat repeat ? instances(repeat, from, to) : List.of();
    for (Item item : block.items()) {
      if (item instanceof Count count
          && block.inner() instanceof Repeat repeat
          && count.equals(repeat.by())) {
        counts[count.slot()] = ends.size() - repeat.more();
        nextWord().append(counts[count.slot()]);
      } else if (!item.holdsCase()) {
        write(item);
      } else if (item instanceof Repeat repeat) {
        writeCases(repeat, from, ends);
      } else {
        writeAround((Block) item, from, to);
      }
    }
    for (Item item : block.header()) {
      if (item instanceof Value value && written[value.source()] < sources[value.source()].length) {
        throw misfit("all the numbers of " + cases.get(from));
      }
    }
    if (block.isCase() && !justEndedLine) {
      write(Mark.LINE_END);
    }
  }

  private List<Integer> instances(Repeat repeat, int from, int to) {
    List<Integer> ends = new ArrayList<>();
    for (int end = from; end < to; ends.add(end)) {
      end = endOf(repeat.item(), end, to);
    }
    return ends;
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
      nextWord().append(settle(count));
    } else if (item instanceof Literal literal) {
      nextWord().append(literal.number());
    } else if (item instanceof Block block) {
      block.items().forEach(this::write);
    } else if (item instanceof Repeat repeat) {
      writeRepeat(repeat);
    } else if (item == Mark.LINE_END) {
      text.append('\n');
      lineIsEmpty = true;
      justEndedLine = true;
    } else {
      writeJson(cases.get(current));
    }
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
    for (long i = 0; i < times; i++) {
      int place = text.length();
      write(repeat.item());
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
    justEndedLine = false;
    for (int i = 0; i < count; i++) {
      int place = value.place() - 1;
      int index = place < 0 ? written[source] : placesWritten[place]++ * layout.partWidth + place;
      if (index >= numbers.length) {
        throw misfit("as few parts as in " + cases.get(current));
      }
      written[source]++;
      last[source] = numbers[index];
      nextWord().append(last[source]);
    }
  }

  private void checkIsNoEnd(Repeat repeat, int place) {
    List<Long> end = repeat.end();
    if (end == null) {
      return;
    }
    String[] words =
        text.substring(place, Math.min(text.length(), place + 24 * (end.size() + 1)))
            .strip()
            .split("\\s+", -1);
    int compared = Math.min(words.length, end.size());
    if (words[0].isEmpty()
        || (compared > 0
            && IntStream.range(0, compared)
                .allMatch(i -> words[i].equals(end.get(i).toString())))) {
      throw misfit(cases.get(current) + ", which would be taken for the end");
    }
  }

  private void writeEnd(Repeat repeat) {
    if (repeat.end() != null) {
      repeat.end().forEach(number -> nextWord().append(number));
    }
  }

  /** Works a count out from the length of a list. */
  private long settle(Count count) {
    int source = sourceOf(count);
    if (source == Item.NONE) {
      throw new UsageException(
          layout.describe()
              + " can be read but not written, since a row does not tell where one of its repeats ends");
    }
    Length length = layout.lengths.get(source);
    counts[count.slot()] =
        Math.max(0, (numbers(cases.get(current), source).length - length.fixed()) / length.step());
    return counts[count.slot()];
  }

  private int sourceOf(Count count) {
    for (int source = 0; source < sources.length; source++) {
      if (layout.lengths.get(source).slot() == count.slot()) {
        return source;
      }
    }
    return Item.NONE;
  }

  private long[] numbers(Case position, int source) {
    if (source == Item.PILES) {
      return position.piles();
    }
    if (layout.listsSet()) {
      learnRules(position);
      return set;
    }
    String name = layout.columns().get(source - 1);
    return Objects.requireNonNull(position.columns().get(name.toLowerCase(Locale.ROOT)), name);
  }

  private void learnRules(Case position) {
    if (rulesOf == null || !position.listsRulesAs(rulesOf)) {
      rulesOf = position;
      if (layout.isJson()) {
        jsonStart =
            "{\"variant\":"
                + JsonPrinter.quote(position.variant())
                + ",\"params\":"
                + JsonPrinter.quote(position.listedParams())
                + ",\"piles\":[";
      } else {
        set = Objects.requireNonNull(ListedSet.of(position));
      }
    }
  }

  private void writeJson(Case position) {
    learnRules(position);
    nextWord().append(jsonStart);
    for (int i = 0; i < position.piles().length; i++) {
      (i == 0 ? text : text.append(',')).append(position.piles()[i]);
    }
    text.append("]}");
  }

  private StringBuilder nextWord() {
    if (!lineIsEmpty) {
      text.append(' ');
    }
    lineIsEmpty = false;
    justEndedLine = false;
    return text;
  }

  private UsageException misfit(String what) {
    String carries =
        layout.pileStep() > 0
            ? ""
            : " carries "
                + (layout.fixedPiles() == 1 ? "one pile" : layout.fixedPiles() + " piles")
                + " a case, and";
    return new UsageException(
        "%s%s has no room for %s; change the layout, or --piles and --size"
            .formatted(layout.describe(), carries, what));
  }
}
