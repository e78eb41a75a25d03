package dev.nimsum.protocol.layout;

import dev.nimsum.error.Rejection;
import dev.nimsum.notation.PileBuffer;
import dev.nimsum.protocol.CaseReader;
import dev.nimsum.protocol.InputText;
import dev.nimsum.protocol.ListedSet;
import dev.nimsum.protocol.layout.Item.Block;
import dev.nimsum.protocol.layout.Item.Count;
import dev.nimsum.protocol.layout.Item.Literal;
import dev.nimsum.protocol.layout.Item.Repeat;
import dev.nimsum.protocol.layout.Item.Value;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads cases as a layout lays them out. */
final class LayoutReader extends CaseReader {
  /** How far the reader has come in a block or a repeat around the case. */
  private static final class Frame {
    final Item item;
    long done;
    long numbersBefore = -1;

    Frame(Item item) {
      this.item = item;
    }
  }

  private final InputLayout layout;
  private final NumbersAhead numbers;
  private final RowReader rows;
  private final Deque<Frame> frames = new ArrayDeque<>();

  private final PileBuffer[] sources;

  /** The numbers of {@code pile1} and on, until the case has been read. */
  private final PileBuffer[] places;

  private final long[] counts;
  private final long[] last;

  private long firstLine;
  private boolean startsGroup;

  LayoutReader(InputLayout layout, InputText input) {
    super(layout.name, input);
    this.layout = layout;
    numbers = new NumbersAhead(input, this, layout.hasWords());
    rows = new RowReader(input, this);
    sources =
        Stream.generate(PileBuffer::new).limit(layout.lengths.size()).toArray(PileBuffer[]::new);
    sources[Item.PILES] = piles();
    places = Stream.generate(PileBuffer::new).limit(layout.partWidth).toArray(PileBuffer[]::new);
    counts = new long[layout.counts.size()];
    last = new long[sources.length];
    frames.push(new Frame(layout.root));
  }

  @Override
  public boolean next() throws IOException {
    startsGroup = caseNumber() == 0;
    while (!frames.isEmpty()) {
      Item item = nextOf(frames.getFirst());
      if (item == null) {
        frames.pop();
      } else if (!item.holdsCase()) {
        read(item);
      } else if (enter(item)) {
        return true;
      }
    }
    numbers.requireNoMore();
    return false;
  }

  private @Nullable Item nextOf(Frame frame) throws IOException {
    if (frame.item instanceof Block block) {
      return frame.done < block.items().size() ? block.items().get((int) frame.done++) : null;
    }
    Repeat repeat = (Repeat) frame.item;
    boolean goesOn =
        repeat.end() == null ? frame.done++ < times(repeat) : !numbers.takeEnd(repeat.end());
    if (goesOn
        && frame.numbersBefore == numbers.progress()
        && (repeat.end() != null || times(repeat) > MOST_NUMBERS)) {
      throw broken("numbers in what it repeats", "none, so it would never end");
    }
    frame.numbersBefore = numbers.progress();
    return goesOn ? repeat.item() : null;
  }

  /** Returns whether it was the case itself. */
  private boolean enter(Item item) throws IOException {
    if (item instanceof Block block) {
      for (Item own : block.header()) {
        if (own instanceof Value value) {
          sources[value.source()].clear();
        }
      }
      if (block.isCase()) {
        startCase();
        rows.startCase();
        firstLine = 0;
        read(block);
        joinParts();
        return true;
      }
    }
    startsGroup |= item instanceof Repeat;
    frames.push(new Frame(item));
    return false;
  }

  private void joinParts() {
    if (places.length == 0) {
      return;
    }
    int parts = places[0].size();
    for (PileBuffer place : places) {
      if (place.size() != parts) {
        throw broken("as many of each number of a part", parts + " and " + place.size());
      }
    }
    if (parts * places.length > MOST_NUMBERS) {
      throw broken("at most " + MOST_NUMBERS + " piles", "more");
    }
    for (int part = 0; part < parts; part++) {
      for (PileBuffer place : places) {
        piles().add(place.piles()[part]);
      }
    }
    Stream.of(places).forEach(PileBuffer::clear);
  }

  private long times(Repeat repeat) {
    long times = repeat.times(counts, last);
    if (times < 0 || (times > MOST_NUMBERS && !repeat.holdsCase())) {
      throw broken(
          "a count that gives from 0 to " + MOST_NUMBERS + " repeats",
          Long.toString(times - repeat.more()));
    }
    return times;
  }

  private void read(Item item) throws IOException {
    if (item instanceof Value value) {
      last[value.source()] = value.words().isEmpty() ? number(item) : word(value);
      PileBuffer list = value.place() == 0 ? sources[value.source()] : places[value.place() - 1];
      list.add(last[value.source()]);
      if (list.size() > MOST_NUMBERS) {
        throw broken("at most " + MOST_NUMBERS + " numbers in a list", "more");
      }
    } else if (item instanceof Item.Row) {
      Count width = Objects.requireNonNull(layout.boards).width();
      rows.read(width == null ? -1 : counts[width.slot()]);
      numbers.countWord();
      firstLine = firstLine == 0 ? input.line() : firstLine;
    } else if (item instanceof Count count) {
      counts[count.slot()] = number(item);
    } else if (item instanceof Block block) {
      for (Item part : block.items()) {
        read(part);
      }
    } else if (item instanceof Repeat repeat) {
      boolean repeatsBoard = layout.boards != null && repeat.equals(layout.boards.several());
      Frame frame = new Frame(item);
      for (Item part = nextOf(frame); part != null; part = nextOf(frame)) {
        if (repeatsBoard) {
          rows.startBoard();
        }
        read(part);
        if (frame.numbersBefore == numbers.progress() && repeat.end() == null) {
          break;
        }
      }
    } else if (item instanceof Literal literal) {
      long found = number(item);
      if (found != literal.number()) {
        throw broken(describe(item), Long.toString(found));
      }
    }
  }

  private long number(Item item) throws IOException {
    if (!numbers.find()) {
      throw broken(describe(item), input.found());
    }
    long number = numbers.take();
    if (number < 0
        && (item instanceof Count
            || (item instanceof Value value && value.source() == Item.PILES))) {
      throw broken(describe(item), Rejection.quote(Long.toString(number)));
    }
    firstLine = firstLine == 0 ? input.line() : firstLine;
    return number;
  }

  /** Returns which of the value's words it is. */
  private long word(Value value) throws IOException {
    String word = input.hasMore() ? input.word(MOST_NUMBERS) : "";
    int index = word == null ? -1 : value.words().indexOf(word);
    if (index < 0) {
      throw broken(
          String.join(" or ", value.words()),
          word == null
              ? "a longer word"
              : word.isEmpty() ? "the end of the input" : Rejection.quote(word));
    }
    numbers.countWord();
    firstLine = firstLine == 0 ? input.line() : firstLine;
    return index;
  }

  private String describe(Item item) {
    if (item instanceof Value value) {
      return value.source() == Item.PILES
          ? A_PILE
          : layout.listsSet
              ? "a member of the set"
              : "a number for " + layout.columns.get(value.source() - 1);
    }
    if (item instanceof Count count) {
      String meaning =
          layout.piles().slot() == count.slot()
              ? "the number of piles"
              : layout.repeats.stream().anyMatch(repeat -> item.equals(repeat.by()))
                  ? "the number of cases"
                  : "the size of the set";
      return layout.name.isRegistered() ? meaning : "the count " + layout.counts.get(count.slot());
    }
    return "the number " + ((Literal) item).number();
  }

  @Override
  public long[] column(String name) {
    return sources[1 + layout.columns.indexOf(name)].toArray();
  }

  @Override
  public @Nullable String board() {
    return layout.boards == null ? null : rows.text();
  }

  @Override
  public @Nullable String params() {
    return layout.listsSet ? ListedSet.join(sources[1].toArray(), ",") : null;
  }

  @Override
  public boolean startsGroup() {
    return startsGroup;
  }

  @Override
  public long line() {
    return firstLine == 0 ? input.line() : firstLine;
  }
}
