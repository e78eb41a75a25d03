package dev.nimsum.protocol;

import dev.nimsum.error.Rejection;
import dev.nimsum.error.UsageException;
import dev.nimsum.notation.PileBuffer;
import dev.nimsum.protocol.Item.Block;
import dev.nimsum.protocol.Item.Count;
import dev.nimsum.protocol.Item.Literal;
import dev.nimsum.protocol.Item.Mark;
import dev.nimsum.protocol.Item.Repeat;
import dev.nimsum.protocol.Item.Value;
import java.io.Flushable;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads cases one at a time, as a solver would. */
public final class CaseReader {
  /** In one list of a case. */
  static final int MOST_NUMBERS = 1_000_000;

  private static final int LONGEST_LINE = 32 << 20;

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
  private final String source;
  private final Words words;
  private final Deque<Frame> frames = new ArrayDeque<>();

  /** Numbers that were read in looking for the end of a repeat. */
  private final Deque<Long> ahead = new ArrayDeque<>();

  private final PileBuffer[] sources;

  /** The numbers of {@code pile1} and on, until the case has been read. */
  private final PileBuffer[] places;

  private final long[] counts;
  private final long[] last;
  private long numbersRead;
  private long casesRead;
  private long firstLine;
  private boolean startsGroup;
  private Map<String, @Nullable Object> fields = Map.of();

  /**
   * Flushes {@code answers} before each wait for input, since the other side may wait for them.
   *
   * @param source what messages call the input
   */
  public CaseReader(InputLayout layout, String source, InputStream input, Flushable answers)
      throws IOException {
    this.layout = layout;
    this.source = source;
    words = new Words(input, answers);
    sources =
        Stream.generate(PileBuffer::new).limit(layout.lengths.size()).toArray(PileBuffer[]::new);
    places = Stream.generate(PileBuffer::new).limit(layout.partWidth).toArray(PileBuffer[]::new);
    counts = new long[layout.counts.size()];
    last = new long[sources.length];
    frames.push(new Frame(layout.root));
    words.skipByteOrderMark();
  }

  /**
   * Reads the next case, if there is one, and then holds it. Input that does not fit the layout is
   * a {@link UsageException}; after a bad line of JSON, reading can go on.
   */
  public boolean next() throws IOException {
    startsGroup = casesRead == 0;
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
    if (!ahead.isEmpty() || words.hasMoreAtHand()) {
      throw broken("the end of the input", words.restOfWord(Objects.toString(ahead.peek(), "")));
    }
    return false;
  }

  private @Nullable Item nextOf(Frame frame) throws IOException {
    if (frame.item instanceof Block block) {
      return frame.done < block.items().size() ? block.items().get((int) frame.done++) : null;
    }
    Repeat repeat = (Repeat) frame.item;
    boolean goesOn = repeat.end() == null ? frame.done++ < times(repeat) : !isAtEnd(repeat.end());
    if (goesOn
        && frame.numbersBefore == numbersRead
        && !layout.isJson()
        && (repeat.end() != null || times(repeat) > MOST_NUMBERS)) {
      throw broken("numbers in what it repeats", "none, so it would never end");
    }
    frame.numbersBefore = numbersRead;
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
        casesRead++;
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

  private boolean isAtEnd(List<Long> end) throws IOException {
    if (end.isEmpty()) {
      return ahead.isEmpty() && !words.hasMore();
    }
    for (int i = 0; i < end.size(); i++) {
      if (ahead.size() == i) {
        if (!words.readNumber()) {
          throw broken("more numbers, or " + end.get(i) + " for the end", words.found);
        }
        ahead.add(words.number);
      }
      if (!ahead.stream().skip(i).findFirst().orElseThrow().equals(end.get(i))) {
        return false;
      }
    }
    end.forEach(number -> ahead.remove());
    numbersRead++;
    return true;
  }

  private void read(Item item) throws IOException {
    if (item instanceof Value value) {
      last[value.source()] = number(item);
      PileBuffer list = value.place() == 0 ? sources[value.source()] : places[value.place() - 1];
      list.add(last[value.source()]);
      if (list.size() > MOST_NUMBERS) {
        throw broken("at most " + MOST_NUMBERS + " numbers in a list", "more");
      }
    } else if (item instanceof Count count) {
      counts[count.slot()] = number(item);
    } else if (item instanceof Block block) {
      for (Item part : block.items()) {
        read(part);
      }
    } else if (item instanceof Repeat repeat) {
      Frame frame = new Frame(item);
      for (Item part = nextOf(frame); part != null; part = nextOf(frame)) {
        read(part);
        if (frame.numbersBefore == numbersRead && repeat.end() == null) {
          break;
        }
      }
    } else if (item instanceof Literal literal) {
      long found = number(item);
      if (found != literal.number()) {
        throw broken(describe(item), Long.toString(found));
      }
    } else if (item == Mark.JSON_OBJECT) {
      readJson();
    }
  }

  private long number(Item item) throws IOException {
    if (ahead.isEmpty() && !words.readNumber()) {
      throw broken(describe(item), words.found);
    }
    long number = ahead.isEmpty() ? words.number : ahead.remove();
    if (number < 0
        && (item instanceof Count
            || (item instanceof Value value && value.source() == Item.PILES))) {
      throw broken(describe(item), Rejection.quote(Long.toString(number)));
    }
    numbersRead++;
    firstLine = firstLine == 0 ? words.line : firstLine;
    return number;
  }

  private String describe(Item item) {
    if (item instanceof Value value) {
      return value.source() == Item.PILES
          ? "a pile from 0 to 2^63-1"
          : layout.listsSet()
              ? "a member of the set"
              : "a number for " + layout.columns().get(value.source() - 1);
    }
    if (item instanceof Count count) {
      String meaning =
          layout.lengths.get(Item.PILES).slot() == count.slot()
              ? "the number of piles"
              : layout.repeats.stream().anyMatch(repeat -> item.equals(repeat.by()))
                  ? "the number of cases"
                  : "the size of the set";
      return layout.isProtocol() ? meaning : "the count " + layout.counts.get(count.slot());
    }
    return "the number " + ((Literal) item).number();
  }

  private void readJson() throws IOException {
    piles().clear();
    String text = words.restOfLine(LONGEST_LINE);
    if (text == null) {
      throw broken("a line of at most " + LONGEST_LINE + " bytes", "a longer one");
    }
    fields = Objects.requireNonNullElse(JsonLine.parse(text), Map.of());
    if (!(fields.get("piles") instanceof List<?> list) || list.size() > MOST_NUMBERS) {
      throw broken("a JSON object with a list of up to 1000000 \"piles\"", Rejection.quote(text));
    }
    list.forEach(pile -> piles().add(pile(String.valueOf(pile))));
  }

  private long pile(String text) {
    long pile;
    try {
      pile = Long.parseLong(text);
    } catch (NumberFormatException notWhole) {
      pile = -1;
    }
    if (pile < 0) {
      throw broken(describe(new Value(Item.PILES)), Rejection.quote(text));
    }
    return pile;
  }

  /** None is negative. The buffer is reused. */
  public PileBuffer piles() {
    return sources[Item.PILES];
  }

  /** The numbers of one of the layout's columns. */
  public long[] column(String name) {
    return sources[1 + layout.columns().indexOf(name)].toArray();
  }

  /** A field of a {@code jsonl} case, as {@link JsonLine} gives it. */
  public @Nullable Object field(String name) {
    return fields.get(name);
  }

  /** The variant that a {@code jsonl} case names, else null. */
  public @Nullable String variant() {
    return joined(fields.get("variant"));
  }

  /**
   * The params of a {@code jsonl} case or the set that a protocol lists, as in {@code 2,5}, else
   * null.
   */
  public @Nullable String params() {
    return layout.listsSet()
        ? ListedSet.join(sources[1].toArray(), ",")
        : joined(fields.get("params"));
  }

  private static @Nullable String joined(@Nullable Object value) {
    return value instanceof List<?> list
        ? list.stream().map(String::valueOf).collect(Collectors.joining(","))
        : Objects.toString(value, null);
  }

  /** Counted from 1. */
  public long caseNumber() {
    return casesRead;
  }

  /** Whether this case is the first of its group. */
  public boolean startsGroup() {
    return startsGroup;
  }

  /** The line on which this case starts. */
  public long line() {
    return firstLine == 0 ? words.line : firstLine;
  }

  /** Where the reader stands, for a message. */
  public String place() {
    return source + ", line " + words.line + (casesRead == 0 ? "" : ", case " + casesRead);
  }

  private UsageException broken(String expected, String found) {
    return new UsageException(
        "%s: %s expects %s, but found %s".formatted(place(), layout.describe(), expected, found));
  }
}
