package dev.nimsum.game;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * A move, legal or not: {@code 2:3}, {@code 1:2+4}, {@code 1:0 3:5}, or the position after it,
 * {@code [3 1 0]}. Moves are ordered by their first pile, then fewest piles changed, then fewest
 * parts, then by the parts. Positions come last, in the order of their numbers.
 */
public final class Move implements Comparable<Move> {
  private static final String POINT = "point";
  private static final Pattern CHANGE =
      Pattern.compile("-?\\d+:(point|-?\\d++(\\+-?\\d+)*+)", Pattern.CASE_INSENSITIVE);

  private static final Pattern POSITION = Pattern.compile("\\s*\\[(?:[,\\s]*+-?\\d++)*+\\s*]\\s*");

  /** What replaces one pile: non-empty parts, ascending; or null if it is only pointed at. */
  @SuppressWarnings("ArrayRecordComponent")
  private record Change(int pile, long @Nullable [] parts) {
    static final Comparator<Change> ORDER =
        Comparator.comparingInt(Change::pile)
            .thenComparingInt(change -> change.parts == null ? -1 : change.parts.length)
            .thenComparing(Change::parts, Arrays::compare);

    static Change of(int pile, long... parts) {
      long[] sorted = parts.clone();
      Arrays.sort(sorted);
      int empty = 0;
      while (empty < sorted.length && sorted[empty] == 0) {
        empty++;
      }
      return new Change(pile, Arrays.copyOfRange(sorted, empty, sorted.length));
    }

    /** What is left of the pile; -1 if it is split or pointed at. */
    long left() {
      if (parts == null || parts.length > 1) {
        return -1;
      }
      return parts.length == 0 ? 0 : parts[0];
    }

    String describe(long stones) {
      if (parts == null) {
        return "point at pile " + pile;
      }
      return left() < 0
          ? "replace pile " + pile + " by piles of " + join(parts, " and ")
          : "take " + (stones - left()) + " from pile " + pile;
    }

    @Override
    public String toString() {
      return pile + ":" + (parts == null ? POINT : left() < 0 ? join(parts, "+") : left());
    }
  }

  private final List<Change> changes;

  /** Null unless the move is given as the position after it, and then it has no changes. */
  private final long @Nullable [] after;

  private Move(List<Change> changes) {
    this.changes = changes;
    after = null;
  }

  private Move(long[] after) {
    changes = List.of();
    this.after = after;
  }

  /** The move that leads to this position, which it keeps. */
  public static Move to(long[] after) {
    return new Move(after);
  }

  /** Null unless the move is given as the position after it. */
  long @Nullable [] after() {
    return after;
  }

  /** Numbers that tell it from the other moves that start at its pile. */
  long[] key() {
    return after != null
        ? LongStream.concat(LongStream.of(0), Arrays.stream(after)).toArray()
        : Objects.requireNonNull(changes.get(0).parts);
  }

  public static Move replacing(int index, long... parts) {
    return new Move(List.of(Change.of(index + 1, parts)));
  }

  static Move pointingAt(int index) {
    return new Move(List.of(new Change(index + 1, null)));
  }

  static Move between(long[] before, long[] after) {
    List<Change> changes = new ArrayList<>();
    for (int i = 0; i < before.length; i++) {
      if (after[i] != before[i]) {
        changes.add(Change.of(i + 1, after[i]));
      }
    }
    return new Move(changes);
  }

  /** Reads a move with its piles and parts in any order; null if the text is not one. */
  public static @Nullable Move parse(String text) {
    List<Change> changes = new ArrayList<>();
    try {
      if (isPosition(text)) {
        long[] numbers =
            Arrays.stream(text.split("[\\[\\],\\s]+", -1))
                .filter(word -> !word.isEmpty())
                .mapToLong(Long::parseLong)
                .toArray();
        return Arrays.stream(numbers).anyMatch(number -> number < 0) ? null : to(numbers);
      }
      for (String word : words(text)) {
        String[] halves = word.split(":", -1);
        if (halves.length != 2 || halves[0].startsWith("+")) {
          return null;
        }
        int pile = Integer.parseInt(halves[0]);
        changes.add(
            halves[1].equalsIgnoreCase(POINT)
                ? new Change(pile, null)
                : Change.of(pile, parseParts(halves[1])));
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
    return isPosition(text) || Arrays.stream(words(text)).allMatch(CHANGE.asMatchPredicate());
  }

  private static boolean isPosition(String text) {
    return POSITION.matcher(text).matches();
  }

  private static String[] words(String text) {
    return text.strip().replaceAll("\\s+", " ").replaceAll(" ?([:+]) ?", "$1").split(" ", -1);
  }

  private static long[] parseParts(String text) {
    return Arrays.stream(text.split("\\+", -1)).mapToLong(Long::parseLong).toArray();
  }

  /** The same move without the piles that it names but leaves as they are, all of which exist. */
  Move withoutUnchanged(long[] piles) {
    return new Move(changes.stream().filter(each -> each.left() != piles[each.pile - 1]).toList());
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

  /** One of the ascending parts that replace the first pile, or 0 if there are fewer. */
  public long part(int number) {
    long[] parts = changes.get(0).parts;
    return parts == null || number >= parts.length ? 0 : parts[number];
  }

  /** Whether it takes something from each of its piles, and does nothing else. */
  public boolean onlyTakes(long[] piles) {
    return changes.stream()
        .allMatch(each -> each.left() >= 0 && each.left() < piles[each.pile - 1]);
  }

  /** How many stones it takes if it is a plain removal from one pile of this size, else -1. */
  public long takeFrom(long pile) {
    long left = changes.get(0).left();
    return size() == 1 && left >= 0 && left < pile ? pile - left : -1;
  }

  /** Puts the parts in place of their piles; a pile with no parts stays as an empty one. */
  long[] applyTo(long[] piles) {
    if (this.after != null) {
      return this.after;
    }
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
    return after != null
        ? "the position after it"
        : Explanations.list(
            size(), ", and ", i -> changes.get(i).describe(piles[changes.get(i).pile - 1]));
  }

  @Override
  public int compareTo(Move other) {
    if (after != null || other.after != null) {
      return Arrays.compare(after, other.after);
    }
    int order = index() != other.index() ? index() - other.index() : size() - other.size();
    for (int i = 0; order == 0 && i < size(); i++) {
      order = Change.ORDER.compare(changes.get(i), other.changes.get(i));
    }
    return order;
  }

  /** The canonical text. */
  @Override
  public String toString() {
    if (after != null) {
      return after.length == 0 ? "[]" : "[" + join(after, " ") + "]";
    }
    return size() == 1
        ? changes.get(0).toString()
        : changes.stream().map(Change::toString).collect(joining(" "));
  }

  private static String join(long[] parts, String separator) {
    StringBuilder text = new StringBuilder().append(parts[0]);
    for (int i = 1; i < parts.length; i++) {
      text.append(separator).append(parts[i]);
    }
    return text.toString();
  }
}
