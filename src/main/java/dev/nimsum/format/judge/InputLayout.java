package dev.nimsum.format.judge;

import java.io.Serializable;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How cases stand on a solver's standard input, as a tree of items. {@link CaseReader} and {@link
 * CaseWriter} walk the same tree, so the one reads what the other writes.
 */
public final class InputLayout implements Serializable {
  sealed interface Item extends Serializable {}

  /** An item that has no parts. */
  enum Token implements Item {
    /** The one pile of the case. */
    PILE,
    /** The piles of the case, as many as {@link Count#PILES} has said. */
    PILES,
    /** The members of the case's subtraction set, as many as {@link Count#SET_SIZE} has said. */
    SET,
    /** In reading, any white space will do. */
    LINE_END,
    /** The variant, params and piles of the case, up to the end of the line. */
    JSON_OBJECT
  }

  /** A number that says how many of something follow. */
  enum Count implements Item {
    CASES,
    PILES,
    SET_SIZE
  }

  /** The items of one case, which ends its line. */
  record OneCase(List<Item> items) implements Item {
    OneCase(Item... items) {
      this(List.of(items));
    }
  }

  /** An item as often as a count says, or with no count to the end of the input. */
  record Repeat(Item item, @Nullable Count times) implements Item {}

  private final String name;
  private final List<Item> items;
  private final boolean takesManyCases;
  private final boolean takesManyPiles;
  private final boolean listsSet;
  private final boolean isJson;

  InputLayout(String name, Item... items) {
    this.name = name;
    this.items = List.of(items);
    List<Item> all = this.items.stream().flatMap(InputLayout::withParts).toList();
    isJson = all.contains(Token.JSON_OBJECT);
    listsSet = all.contains(Token.SET);
    takesManyPiles = isJson || all.contains(Token.PILES);
    takesManyCases =
        all.stream().anyMatch(item -> item instanceof Repeat each && each.item instanceof OneCase);
  }

  private static Stream<Item> withParts(Item item) {
    List<Item> parts =
        item instanceof OneCase one
            ? one.items
            : item instanceof Repeat repeat ? List.of(repeat.item) : List.of();
    return Stream.concat(Stream.of(item), parts.stream().flatMap(InputLayout::withParts));
  }

  List<Item> items() {
    return items;
  }

  /** Whether one run of a solver may get more than one case. */
  public boolean takesManyCases() {
    return takesManyCases;
  }

  /** False if each case has room for exactly one pile. */
  public boolean takesManyPiles() {
    return takesManyPiles;
  }

  /** Whether each case lists its subtraction set. */
  public boolean listsSet() {
    return listsSet;
  }

  /**
   * Whether each case is a line of JSON that names its game, and is answered at once by another.
   */
  public boolean isJson() {
    return isJson;
  }

  /** The name that {@code --protocol} gives it. */
  @Override
  public String toString() {
    return name;
  }
}
