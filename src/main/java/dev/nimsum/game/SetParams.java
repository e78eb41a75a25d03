package dev.nimsum.game;

import dev.nimsum.error.Rejection;
import dev.nimsum.theory.InfiniteSet;
import dev.nimsum.theory.MoveSet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** A subtraction set as params give it: {@code 2,5}, {@code 1..3,7} or {@code squares}. */
public final class SetParams {
  static final int MOST_MOVES = 10_000;
  static final int LARGEST_MOVE = 1_000_000;

  private static final String EXPECTED =
      "a set such as 2,5 or 1..3,7, or squares, primes or fibonacci";

  private record Run(long first, long last) {}

  private final @Nullable InfiniteSet infinite;

  /** Ascending, with a gap between any two. */
  private final List<Run> runs;

  private SetParams(@Nullable InfiniteSet infinite, List<Run> runs) {
    this.infinite = infinite;
    this.runs = runs;
  }

  public static SetParams parse(String params) {
    String text = Params.plain(params);
    if (text.isEmpty() || !Character.isLetter(text.charAt(0))) {
      return new SetParams(null, merge(readRuns(text)));
    }
    for (InfiniteSet set : InfiniteSet.values()) {
      if (set.name().equalsIgnoreCase(text)) {
        return new SetParams(set, List.of());
      }
    }
    throw Params.bad(params, EXPECTED);
  }

  /** Reads the k of {@code 1..k}, or that whole set. */
  public static SetParams parseBound(String params) {
    SetParams set = parse(params);
    if (set.isOneToK()) {
      return set;
    }
    if (set.runs.size() != 1 || set.runs.get(0).first != set.largest()) {
      throw Params.bad(params, "the most that a move may take, as in bash:4");
    }
    return new SetParams(null, List.of(new Run(1, set.largest())));
  }

  /**
   * A finite set's canonical text, but with its members in the order in which they were written.
   *
   * @param written params that gave the {@code canonical} ones
   */
  public static String asListed(String written, String canonical) {
    if (written.equals(canonical)) {
      return canonical;
    }
    List<Run> listed = new ArrayList<>();
    for (Run run : readRuns(Params.plain(written))) {
      int last = listed.size() - 1;
      if (last >= 0 && listed.get(last).last == run.first - 1) {
        listed.set(last, new Run(listed.get(last).first, run.last));
      } else {
        listed.add(run);
      }
    }
    // One run has no order of its own, and may be just the K of bash:K.
    return listed.size() == 1 ? canonical : spell(listed);
  }

  /** The members of a finite set, in the order in which they are written. */
  public static LongStream members(String written) {
    return readRuns(written).stream()
        .flatMapToLong(run -> LongStream.rangeClosed(run.first, run.last));
  }

  private static List<Run> readRuns(String text) {
    List<Run> runs = new ArrayList<>();
    int at = skip(text, 0, true);
    while (at < text.length()) {
      int end = endOfNumber(text, at);
      long first = Params.positive(text, at, end);
      long last = first;
      at = skip(text, end, false);
      if (text.startsWith("..", at)) {
        at = skip(text, at + 2, false);
        end = endOfNumber(text, at);
        last = Params.positive(text, at, end);
        if (last < first) {
          throw Params.bad(text, "a range that goes upwards, such as 1..3");
        }
      }
      runs.add(new Run(first, last));
      at = skip(text, end, true);
    }
    if (runs.isEmpty()) {
      throw Params.bad(text, EXPECTED);
    }
    return runs;
  }

  private static int skip(String text, int from, boolean commasToo) {
    int at = from;
    while (at < text.length()
        && (commasToo ? isSeparator(text.charAt(at)) : text.charAt(at) <= ' ')) {
      at++;
    }
    return at;
  }

  private static int endOfNumber(String text, int from) {
    int at = from;
    while (at < text.length() && !isSeparator(text.charAt(at)) && !text.startsWith("..", at)) {
      at++;
    }
    if (at == from) {
      throw Params.bad(text, EXPECTED);
    }
    return at;
  }

  private static boolean isSeparator(char each) {
    return each <= ' ' || each == ',' || each == ';' || each == '、' || each == '"' || each == '\'';
  }

  /** Starts and ends are sorted apart, as plain numbers, which leaves the union the same. */
  private static List<Run> merge(List<Run> runs) {
    long[] firsts = new long[runs.size()];
    Arrays.setAll(firsts, i -> runs.get(i).first);
    long[] lasts = new long[runs.size()];
    Arrays.setAll(lasts, i -> runs.get(i).last);
    lasts = Arrays.equals(firsts, lasts) ? firsts : lasts;
    Arrays.sort(firsts);
    Arrays.sort(lasts);
    List<Run> merged = new ArrayList<>(firsts.length);
    for (int start = 0, i = 0; i < firsts.length; i++) {
      if (i + 1 == firsts.length || firsts[i + 1] - 1 > lasts[i]) {
        merged.add(new Run(firsts[start], lasts[i]));
        start = i + 1;
      }
    }
    return merged;
  }

  public boolean isRange() {
    return runs.size() == 1;
  }

  public boolean isOneToK() {
    return isRange() && smallest() == 1;
  }

  public long smallest() {
    return runs.get(0).first;
  }

  private long count() {
    long count = 0;
    for (Run run : runs) {
      count += run.last - run.first + 1;
    }
    return count;
  }

  /** Whether a finite set is small enough for a table. */
  public boolean isListable() {
    return largest() <= LARGEST_MOVE && count() <= MOST_MOVES;
  }

  /** The largest member of a finite set. */
  public long largest() {
    return runs.get(runs.size() - 1).last;
  }

  public MoveSet toMoveSet() {
    if (infinite != null) {
      return infinite;
    }
    if (!isListable()) {
      throw new Rejection.ParamsPastLimit(
          Params.bad(
              toString(), "one range L..R, or at most 10,000 moves of at most 1,000,000 each"));
    }
    int[] members = new int[(int) count()];
    int next = 0;
    for (Run run : runs) {
      for (long move = run.first; move <= run.last; move++) {
        members[next++] = (int) move;
      }
    }
    return MoveSet.of(members);
  }

  /** The canonical text: sorted, with each run of three or more as a range. */
  @Override
  public String toString() {
    return infinite != null ? infinite.name().toLowerCase(Locale.ROOT) : spell(runs);
  }

  private static String spell(List<Run> runs) {
    StringBuilder text = new StringBuilder();
    for (Run run : runs) {
      text.append(text.isEmpty() ? "" : ",").append(run.first);
      if (run.last > run.first) {
        text.append(run.last - run.first == 1 ? "," : "..").append(run.last);
      }
    }
    return text.toString();
  }
}
