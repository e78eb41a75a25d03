package dev.nimsum.protocol;

import dev.nimsum.error.Rejection;
import dev.nimsum.error.UsageException;
import dev.nimsum.protocol.Item.Block;
import dev.nimsum.protocol.Item.Mark;
import dev.nimsum.protocol.Item.Repeat;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * How cases stand in a judge's input, as a tree of items. {@link CaseReader} and {@link CaseWriter}
 * walk the same tree, so the one reads what the other writes.
 */
public final class InputLayout implements Serializable {
  private static final int MOST_PLACES = 4;

  final Block root;
  final List<String> counts;

  /** By source. */
  final List<Length> lengths;

  /** The highest of {@code pile1} to {@code pile4} that it has, or 0 for plain piles. */
  final int partWidth;

  private final String name;
  private final List<String> columns;
  private final boolean listsSet;
  private final boolean isJson;
  private final boolean hasSharedHeader;

  /** The repeats around the case, the outermost first. */
  final List<Repeat> repeats = new ArrayList<>();

  InputLayout(
      String name, Block root, List<String> columns, List<String> counts, boolean listsSet) {
    this.name = name;
    this.root = root;
    this.columns = List.copyOf(columns);
    this.counts = List.copyOf(counts);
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
    boolean hasJson = false;
    boolean shares = false;
    for (Item item = root;
        item != null;
        item = item instanceof Repeat repeat ? repeat.item() : ((Block) item).inner()) {
      if (item instanceof Repeat repeat) {
        repeats.add(repeat);
      } else if (item instanceof Block block) {
        hasJson |= block.items().contains(Mark.JSON_OBJECT);
        shares |= !block.isCase() && block.header().stream().anyMatch(this::tellsOfCases);
      }
    }
    hasSharedHeader = shares;
    isJson = hasJson;
  }

  private boolean tellsOfCases(Item item) {
    return item instanceof Item.Value
        || (item instanceof Item.Count count
            && lengths.stream().anyMatch(length -> length.slot() == count.slot()));
  }

  /** The layout that {@code --layout} describes. */
  public static InputLayout parse(String text) {
    return LayoutParser.parse(text.strip(), text, false);
  }

  /** Refuses a game whose parts, of so many numbers each, it might put together wrongly. */
  public void checkParts(String game, int width) {
    boolean isOnePart = width == 1 && pileStep() == 0 && fixedPiles() == partWidth;
    if (partWidth > 0 && partWidth != width && !isOnePart) {
      throw new UsageException(
          "%s has parts of %d numbers, but those of %s have %d; write %s"
              .formatted(
                  describe(),
                  partWidth,
                  game,
                  width,
                  width == 1 ? "plain pile" : "pile1 to pile" + width));
    }
    if (partWidth == 0 && width > 1 && PileLists.areAmbiguous(root, width)) {
      throw new UsageException(
          "%s is ambiguous: a part of %s has %d numbers, which may stand in one list or come one from each. Write pile1 to pile%3$d, as in {n / pile1*n / pile2*n} or {n / (pile1 pile2)*n}"
              .formatted(describe(), game, width));
    }
  }

  /** The names of the columns that it has beside the piles. */
  public List<String> columns() {
    return columns;
  }

  public boolean isList(String column) {
    Length length = lengths.get(1 + columns.indexOf(column));
    return length.step() != 0 || length.fixed() != 1;
  }

  /** A case has {@link #fixedPiles} piles, plus a multiple of this. */
  public int pileStep() {
    return isJson ? 1 : (int) Math.min(lengths.get(Item.PILES).step(), CaseReader.MOST_NUMBERS);
  }

  public long fixedPiles() {
    return lengths.get(Item.PILES).fixed();
  }

  /**
   * The most cases that one input holds. If the layout has a number for that, it must hold as many.
   */
  public int mostCases() {
    return repeats.isEmpty()
        ? 1
        : repeats.get(0).by() == null ? (int) repeats.get(0).more() : Integer.MAX_VALUE;
  }

  /** These cases, with the last one repeated if the layout needs more. */
  public List<Case> filled(List<Case> cases) {
    int missing = mostCases() == Integer.MAX_VALUE ? 0 : Math.max(0, mostCases() - cases.size());
    return missing == 0
        ? cases
        : Stream.concat(
                cases.stream(), Collections.nCopies(missing, cases.get(cases.size() - 1)).stream())
            .toList();
  }

  /** Whether an input may say something once for all its cases, other than their number. */
  public boolean hasSharedHeader() {
    return hasSharedHeader;
  }

  /** Whether it is a protocol whose one column is the subtraction set of the case. */
  public boolean listsSet() {
    return listsSet;
  }

  /**
   * Whether each case is a line of JSON that names its game, and is answered at once by another.
   */
  public boolean isJson() {
    return isJson;
  }

  public boolean isProtocol() {
    return name.matches("[a-z-]+");
  }

  /** The option that names it. */
  public String option() {
    return isProtocol() ? "--protocol" : "--layout";
  }

  /** Such as {@code --protocol cases}, for a message. */
  public String describe() {
    return option() + " " + (isProtocol() ? name : Rejection.quote(name));
  }

  /** The value of its {@link #option}. */
  @Override
  public String toString() {
    return name;
  }
}
