package dev.nimsum.rules;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A move, legal or not: what becomes of some piles, or else the position after it. Moves are
 * ordered by their first pile, then fewest piles changed, then fewest parts, then by the parts.
 * Positions come last, in the order of their numbers.
 *
 * <p>Its {@linkplain #code code} is flat, so that a list can hold millions. For each pile that it
 * changes, in ascending order, the code has the pile's number from 1, how many parts replace it or
 * {@link #POINTS}, and the parts, which ascend and are not 0. A position stands as the parts of the
 * pile {@link #ALL}, or of {@link #BOARDS}.
 */
public final class Move implements Comparable<Move> {
  public static final int POINTS = -1;
  public static final int ALL = 0;
  public static final int BOARDS = -1;

  private final long[] code;

  private Move(long[] code) {
    this.code = code;
  }

  /** It keeps the array. */
  public static Move ofCode(long... code) {
    return new Move(code);
  }

  /** The move that leads to this position. */
  public static Move to(long[] after) {
    return new Move(change(ALL, after, 0));
  }

  /** The same for a position of {@link Boards}. */
  public static Move toBoards(long[] after) {
    return new Move(change(BOARDS, after, 0));
  }

  public static Move replacing(int index, long... parts) {
    long[] sorted = parts.clone();
    Arrays.sort(sorted);
    int empty = 0;
    while (empty < sorted.length && sorted[empty] == 0) {
      empty++;
    }
    return new Move(change(index + 1, sorted, empty));
  }

  private static long[] change(int pile, long[] parts, int from) {
    long[] code = new long[2 + parts.length - from];
    code[0] = pile;
    code[1] = code.length - 2L;
    System.arraycopy(parts, from, code, 2, parts.length - from);
    return code;
  }

  public static Move pointingAt(int index) {
    return ofCode(index + 1L, POINTS);
  }

  /** The changes of these moves at once. Their piles ascend. */
  public static Move joining(List<Move> moves) {
    long[] code = new long[moves.stream().mapToInt(move -> move.code.length).sum()];
    int at = 0;
    for (Move move : moves) {
      System.arraycopy(move.code, 0, code, at, move.code.length);
      at += move.code.length;
    }
    return new Move(code);
  }

  public static Move between(long[] before, long[] after) {
    long[] code = new long[3 * before.length];
    int at = 0;
    for (int i = 0; i < before.length; i++) {
      at = after[i] == before[i] ? at : encode(i, after[i], code, at);
    }
    return new Move(Arrays.copyOf(code, at));
  }

  /** Writes the code of leaving a pile at some size, and returns where that ends. */
  public static int encode(int index, long left, long[] code, int at) {
    code[at] = index + 1L;
    code[at + 1] = left == 0 ? 0 : 1;
    code[at + 2] = left;
    return at + (left == 0 ? 2 : 3);
  }

  /** Where the change ends that starts at this place of a code. */
  public static int endOfChange(long[] code, int at) {
    return at + 2 + (int) Math.max(0, code[at + 1]);
  }

  /** Not to be changed. */
  public long[] code() {
    return code;
  }

  private boolean isPosition() {
    return code.length > 0 && code[0] <= ALL;
  }

  /** Null unless the move is given as the position after it. */
  public long @Nullable [] after() {
    return isPosition() ? Arrays.copyOfRange(code, 2, code.length) : null;
  }

  /** A move for each pile that it changes. A position has none. */
  public List<Move> changes() {
    List<Move> changes = new ArrayList<>();
    for (int at = 0; at < code.length && !isPosition(); at = endOfChange(code, at)) {
      changes.add(new Move(Arrays.copyOfRange(code, at, endOfChange(code, at))));
    }
    return changes;
  }

  /** How many piles it changes. */
  public int size() {
    int size = 0;
    for (int at = 0; at < code.length && !isPosition(); at = endOfChange(code, at)) {
      size++;
    }
    return size;
  }

  /** The index, from 0, of the first pile that it changes. */
  public int index() {
    return (int) code[0] - 1;
  }

  /** Whether it only points at that pile. */
  public boolean points() {
    return code[1] == POINTS;
  }

  /** The ascending parts that replace that pile. */
  public long[] parts() {
    return Arrays.copyOfRange(code, 2, endOfChange(code, 0));
  }

  /** One of those parts, or 0 if there are fewer. */
  public long part(int number) {
    return number < code[1] ? code[2 + number] : 0;
  }

  /** What is left of that pile; -1 if it is split or pointed at. */
  public long left() {
    return points() || code[1] > 1 ? -1 : part(0);
  }

  /** How many stones it takes if it is a plain removal from one pile of this size, else -1. */
  public long takeFrom(long pile) {
    return size() == 1 && left() >= 0 && left() < pile ? pile - left() : -1;
  }

  /** Puts the parts in place of their piles; a pile with no parts stays as an empty one. */
  public long[] applyTo(long[] piles) {
    if (isPosition()) {
      return parts();
    }
    long[] after = new long[piles.length + code.length];
    int length = 0;
    for (int i = 0, at = 0; i < piles.length; i++) {
      after[length] = piles[i];
      int parts = POINTS;
      if (at < code.length && code[at] == i + 1) {
        parts = (int) code[at + 1];
        after[length] = parts == 0 ? 0 : piles[i];
        System.arraycopy(code, at + 2, after, length, Math.max(0, parts));
        at = endOfChange(code, at);
      }
      length += Math.max(1, parts);
    }
    return Arrays.copyOf(after, length);
  }

  @Override
  public int compareTo(Move other) {
    if (isPosition() && other.isPosition()) {
      return Arrays.compare(code, 2, code.length, other.code, 2, other.code.length);
    }
    if (isPosition() || other.isPosition()) {
      return isPosition() ? 1 : -1;
    }
    int order = index() != other.index() ? index() - other.index() : size() - other.size();
    return order != 0 ? order : Arrays.compare(code, other.code);
  }
}
