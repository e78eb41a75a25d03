package dev.nimsum.solve;

import dev.nimsum.notation.MoveWriter;
import dev.nimsum.rules.Counts;
import dev.nimsum.rules.Move;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The winning moves of one position, as their {@linkplain Move#code codes}. It is reused from row
 * to row, and allocates only to grow. Solvers add to it by a pile's index from 0, and stop once an
 * add returns false. It can also just count the moves.
 */
public final class MoveList {
  /** Once its text would be this long the list is full, whatever its limit. */
  public static final int LONGEST_TEXT = 16 << 20;

  /** In the place of a limit: one move, and no look at whether there are more. */
  public static final int FIRST = -1;

  private final MoveWriter writer = new MoveWriter();
  private long[] codes = new long[16];
  private int[] starts = new int[5];
  private long[] takes = new long[4];
  private int length;
  private int measuredMoves;
  private int measuredText;
  private int size;
  private int limit = 1;
  private boolean wantsFirstAlone;
  private boolean truncated;
  private boolean counts;
  private long count;
  private long leastTake;

  /** Empties the list, which will then hold up to {@code limit} moves. */
  public void reset(int limit) {
    wantsFirstAlone = limit == FIRST;
    this.limit = Math.abs(limit);
    length = 0;
    size = 0;
    measuredMoves = 0;
    measuredText = 0;
    truncated = false;
    counts = false;
  }

  /** Empties the list, which will then hold no move but count them all. */
  public void startCounting() {
    reset(0);
    counts = true;
    count = 0;
    leastTake = -1;
  }

  public long count() {
    return count;
  }

  /** Of the plain removals that were counted; -1 if there were none. */
  public long leastTake() {
    return leastTake;
  }

  private boolean counted(long take) {
    leastTake = take > 0 && Long.compareUnsigned(take, leastTake) < 0 ? take : leastTake;
    return counts;
  }

  /** How many more moves are of use, with one that shows that the list is cut short. */
  public int room() {
    return counts
        ? Integer.MAX_VALUE
        : (int) Math.min(Integer.MAX_VALUE, limit - size + (wantsFirstAlone ? 0 : 1L));
  }

  /** If so, a solver need not add each of a great many moves: it can give their number. */
  public boolean onlyCounts() {
    return counts;
  }

  public void countMore(long moves) {
    count = Counts.add(count, moves);
  }

  public int size() {
    return size;
  }

  /** Whether a move has been listed or counted. */
  public boolean hasFoundAny() {
    return counts ? count > 0 : size > 0;
  }

  /** Whether the position has a winning move that did not fit, or the first is all that counts. */
  public boolean truncated() {
    return truncated;
  }

  public Move move(int number) {
    return Move.ofCode(Arrays.copyOfRange(codes, starts[number], starts[number + 1]));
  }

  /** The text of one move, which is good until the next call. */
  public MoveWriter text(int number) {
    return writer.write(codes, starts[number], starts[number + 1]);
  }

  /** The pile, from 1, if the move is a plain removal from one pile; else -1. */
  public int pile(int move) {
    return takes[move] < 0 ? -1 : (int) codes[starts[move]];
  }

  /** The stones taken, if the move is a plain removal from one pile; else -1. */
  public long take(int move) {
    return takes[move];
  }

  public String toString(int move) {
    return text(move).toString();
  }

  public List<String> toList() {
    return IntStream.range(0, size).mapToObj(this::toString).toList();
  }

  /** Adds any move, with what it takes if it is a plain removal, else -1. The others are faster. */
  public boolean add(Move move, long take) {
    if (!hasRoom()) {
      return counted(take);
    }
    append(move.code());
    return finish(take);
  }

  /** Adds a plain removal. */
  public boolean addTake(int index, long pile, long left) {
    if (!hasRoom()) {
      return counted(pile - left);
    }
    appendChange(index, left);
    return finish(pile - left);
  }

  /** Adds the removals that leave any number from {@code least} to {@code most}. */
  public void addAnyTake(int index, long pile, long least, long most) {
    if (counts && least <= most) {
      countMore(most - least);
      addTake(index, pile, most);
    }
    for (long left = least; !counts && !truncated && left <= most; left++) {
      addTake(index, pile, left);
    }
  }

  /** Adds a move that is written like a removal but is none, as on a staircase or a graph. */
  public boolean addShift(int index, long left) {
    if (!hasRoom()) {
      return counts;
    }
    appendChange(index, left);
    return finish(-1);
  }

  /** Adds a move that replaces a pile by two non-empty parts. */
  public boolean addSplit(int index, long smaller, long larger) {
    if (!hasRoom()) {
      return counts;
    }
    append(index + 1L, 2, smaller, larger);
    return finish(-1);
  }

  /** Adds the move from one list of piles to another, of which at least one is smaller. */
  public boolean addTakes(long[] before, int from, long[] after) {
    if (!hasRoom()) {
      return counts;
    }
    int changed = 0;
    int last = 0;
    for (int i = 0; i < after.length; i++) {
      if (after[i] != before[from + i]) {
        appendChange(i, after[i]);
        changed++;
        last = i;
      }
    }
    return finish(changed == 1 ? before[from + last] - after[last] : -1);
  }

  private boolean hasRoom() {
    if (counts) {
      countMore(1);
      return false;
    }
    // Few lists are long enough to need measuring.
    while (length >= LONGEST_TEXT / MoveWriter.MOST_BYTES_A_NUMBER && measuredMoves < size) {
      measuredText += text(measuredMoves++).length();
    }
    truncated = size >= limit || measuredText >= LONGEST_TEXT;
    return !truncated;
  }

  private void append(long... code) {
    reserve(code.length);
    System.arraycopy(code, 0, codes, length, code.length);
    length += code.length;
  }

  private void appendChange(int index, long left) {
    reserve(3);
    length = Move.encode(index, left, codes, length);
  }

  private void reserve(int numbers) {
    if (length + numbers > codes.length) {
      codes = Arrays.copyOf(codes, length + length / 2 + numbers);
    }
  }

  private boolean finish(long take) {
    if (size == takes.length) {
      takes = Arrays.copyOf(takes, 2 * size);
      starts = Arrays.copyOf(starts, 2 * size + 1);
    }
    takes[size] = take;
    starts[++size] = length;
    truncated = wantsFirstAlone;
    return !truncated;
  }
}
