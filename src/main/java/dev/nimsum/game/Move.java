package dev.nimsum.game;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** A move as someone wrote it, legal or not: {@code 2:3}, {@code 1:2+4}, {@code 1:0 3:5}. */
public final class Move {
  private static final String POINT = "point";
  private static final Pattern CHANGE =
      Pattern.compile("-?\\d+:(point|-?\\d++(\\+-?\\d+)*+)", Pattern.CASE_INSENSITIVE);

  /** What replaces one pile: non-empty parts, ascending; or null if it is only pointed at. */
  @SuppressWarnings("ArrayRecordComponent")
  private record Change(int pile, long @Nullable [] parts) {}

  private final List<Change> changes;

  private Move(List<Change> changes) {
    this.changes = changes;
  }

  /** Reads a move with its piles and parts in any order; null if the text is not one. */
  public static @Nullable Move parse(String text) {
    List<Change> changes = new ArrayList<>();
    try {
      for (String word : words(text)) {
        String[] halves = word.split(":", -1);
        if (halves.length != 2 || halves[0].startsWith("+")) {
          return null;
        }
        long[] parts = halves[1].equalsIgnoreCase(POINT) ? null : parseParts(halves[1]);
        changes.add(new Change(Integer.parseInt(halves[0]), parts));
      }
    } catch (NumberFormatException notANumber) {
      return null;
    }
    changes.sort(Comparator.comparingInt(Change::pile));
    int previous = 0;
    for (Change change : changes) {
      boolean negative = change.parts != null && change.parts.length > 0 && change.parts[0] < 0;
      if (negative || change.pile <= previous) {
        return null;
      }
      previous = change.pile;
    }
    return new Move(changes);
  }

  /** Whether the text has the form of a move, even of one such as {@code 0:-1} that none is. */
  public static boolean isWellFormed(String text) {
    return Arrays.stream(words(text)).allMatch(CHANGE.asMatchPredicate());
  }

  private static String[] words(String text) {
    return text.strip().replaceAll("\\s+", " ").replaceAll(" ?([:+]) ?", "$1").split(" ", -1);
  }

  private static long[] parseParts(String text) {
    return Arrays.stream(text.split("\\+", -1))
        .mapToLong(Long::parseLong)
        .filter(part -> part != 0)
        .sorted()
        .toArray();
  }

  /** The same move without the piles that it names but leaves as they are, all of which exist. */
  Move withoutUnchanged(long[] piles) {
    return new Move(
        IntStream.range(0, size())
            .filter(i -> left(i) != piles[changes.get(i).pile - 1])
            .mapToObj(changes::get)
            .toList());
  }

  /** How many piles it changes. */
  public int size() {
    return changes.size();
  }

  /** The index, from 0, of the first pile that it changes. */
  public int index() {
    return changes.get(0).pile - 1;
  }

  int lastPile() {
    return changes.get(size() - 1).pile;
  }

  /** The non-empty parts that replace the pile, if it changes just one. */
  long @Nullable [] parts() {
    return size() == 1 ? changes.get(0).parts : null;
  }

  public boolean isPointing() {
    return size() == 1 && changes.get(0).parts == null;
  }

  /** What is left of the pile of one change; -1 if it is split or pointed at. */
  public long left(int change) {
    long[] parts = changes.get(change).parts;
    if (parts == null || parts.length > 1) {
      return -1;
    }
    return parts.length == 0 ? 0 : parts[0];
  }

  /** Whether it takes something from each of its piles, and does nothing else. */
  public boolean onlyTakes(long[] piles) {
    for (int i = 0; i < size(); i++) {
      if (left(i) < 0 || left(i) >= piles[changes.get(i).pile - 1]) {
        return false;
      }
    }
    return true;
  }

  /** How many stones it takes if it is a plain removal from one pile, else -1. */
  public long take(long[] piles) {
    return size() == 1 && onlyTakes(piles) ? piles[index()] - left(0) : -1;
  }

  /** Puts the parts in place of their piles; a pile with no parts stays as an empty one. */
  public long[] applyTo(long[] piles) {
    LongStream.Builder after = LongStream.builder();
    int next = 0;
    for (int i = 0; i < piles.length; i++) {
      long[] parts =
          next < size() && changes.get(next).pile == i + 1 ? changes.get(next++).parts : null;
      if (parts == null) {
        after.add(piles[i]);
      } else if (parts.length == 0) {
        after.add(0);
      } else {
        Arrays.stream(parts).forEach(after);
      }
    }
    return after.build().toArray();
  }

  String describe(long[] piles) {
    return Explanations.list(size(), ", and ", i -> describe(i, piles[changes.get(i).pile - 1]));
  }

  private String describe(int index, long stones) {
    Change change = changes.get(index);
    if (change.parts == null) {
      return "point at pile " + change.pile;
    }
    return left(index) < 0
        ? "replace pile " + change.pile + " by piles of " + text(change.parts).replace("+", " and ")
        : "take " + (stones - left(index)) + " from pile " + change.pile;
  }

  /** The canonical text. */
  @Override
  public String toString() {
    return changes.stream().map(each -> each.pile + ":" + text(each.parts)).collect(joining(" "));
  }

  private static String text(long @Nullable [] parts) {
    if (parts == null) {
      return POINT;
    }
    return parts.length == 0
        ? "0"
        : Arrays.stream(parts).mapToObj(Long::toString).collect(joining("+"));
  }
}
