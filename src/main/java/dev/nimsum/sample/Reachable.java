package dev.nimsum.sample;

import dev.nimsum.error.Message;
import dev.nimsum.error.Refusal;
import dev.nimsum.error.Rejection;
import dev.nimsum.error.Setting;
import dev.nimsum.rules.PositionOptions;
import dev.nimsum.sample.Space.Census;
import dev.nimsum.solve.search.PositionSet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/** Numbers the positions that play reaches from the starts, the nearest first. */
final class Reachable implements Census {
  private static final int MOST_POSITIONS = 1_000_000;
  private static final int MOST_MOVES = 20_000_000;
  private static final int MOST_BYTES = 64 << 20;

  private final Space space;
  private final boolean distinct;

  /** The numbers of all positions at seven bits a byte, and where each position begins. */
  private byte[] bytes = {};

  private int[] begins = {0};

  /** Which of those positions are listed. */
  private int[] rows = {};

  private boolean isComplete;

  /** A search for so many positions has been given up. */
  private long tooFew = -1;

  /** What is left of the limits, which all games of a request share. */
  private static final class Budget {
    long positions;
    long moves = MOST_MOVES;
    long bytes = MOST_BYTES;

    Budget(long positions) {
      this.positions = positions;
    }
  }

  private static final class Spent extends RuntimeException {
    /** What there is too much of. */
    final String what;

    Spent(int limit, String unit) {
      super(null, null, false, false);
      what = String.format(Locale.ROOT, "%,d %s", limit, unit);
    }
  }

  /** It searches only once it is asked for its size. */
  Reachable(Space space, boolean distinct) {
    this.space = space;
    this.distinct = distinct;
  }

  /** Lists each space, or refuses them all. */
  static List<Census> ofAll(List<Space> spaces, boolean distinct) {
    Budget budget = new Budget(MOST_POSITIONS);
    List<Census> all = new ArrayList<>();
    for (Space space : spaces) {
      Reachable reachable = new Reachable(space, distinct);
      try {
        reachable.new Search(budget).run();
      } catch (Spent spent) {
        throw Refusal.PAST_LIMIT.because(
            "%s would have to look at more than %s, which is the limit, to list %s%s. Start from a smaller position%s",
            Setting.EXHAUSTIVE,
            spent.what,
            space.describe(),
            all.isEmpty() ? "" : " and the games before it",
            distinct ? "" : Message.of(", or add %s", Setting.DISTINCT));
      } catch (Rejection limit) {
        throw space.starts().leadPast(limit);
      }
      all.add(reachable);
    }
    return all;
  }

  @Override
  public long size(long most) {
    long sought = Math.min(most, MOST_POSITIONS);
    if (!isComplete && sought > tooFew) {
      try {
        new Search(new Budget(sought)).run();
      } catch (Spent | Rejection tooMany) {
        tooFew = sought;
        bytes = new byte[0];
        begins = new int[1];
      }
    }
    return isComplete ? rows.length : UNCOUNTED;
  }

  @Override
  public void get(long number, Draft draft) {
    draft.use(space);
    draft.set(position(rows[(int) number]));
  }

  private long[] position(int index) {
    long[] numbers = new long[begins[index + 1] - begins[index]];
    int count = 0;
    for (int at = begins[index], shift = 0; at < begins[index + 1]; at++) {
      numbers[count] |= (bytes[at] & 0x7fL) << shift;
      shift = bytes[at] < 0 ? shift + 7 : 0;
      count += bytes[at] < 0 ? 0 : 1;
    }
    return Arrays.copyOf(numbers, count);
  }

  /** Goes breadth first, with the positions that are kept as its queue. */
  private final class Search {
    private final Budget budget;
    private final Starts starts = space.starts();
    private final boolean followsOneOfEach = distinct && starts.areAllRows();
    private final PositionSet met = new PositionSet(2 * MOST_POSITIONS);
    private final PositionSet listed = new PositionSet(2 * MOST_POSITIONS);
    private final IntStream.Builder found = IntStream.builder();
    private int count;

    Search(Budget budget) {
      this.budget = budget;
    }

    void run() {
      starts.positions().forEach(this::meet);
      for (int next = 0; next < count; next++) {
        long[] position = position(next);
        PositionOptions.forEach(
            starts.rules,
            position,
            move -> {
              budget.moves -= 1 + position.length / 32;
              if (budget.moves < 0) {
                throw new Spent(MOST_MOVES, "moves");
              }
              long[] after = starts.after(position, move);
              if (after != null) {
                meet(after);
              }
            });
      }
      bytes = Arrays.copyOf(bytes, begins[count]);
      begins = Arrays.copyOf(begins, count + 1);
      rows = found.build().toArray();
      isComplete = true;
    }

    private void meet(long[] position) {
      if (!met.add(followsOneOfEach ? fingerprint(position) : position)) {
        return;
      }
      if (--budget.positions < 0) {
        throw new Spent(MOST_POSITIONS, "positions");
      }
      if (starts.isRow(position)
          && (followsOneOfEach || !distinct || listed.add(fingerprint(position)))) {
        found.add(count);
      }
      keep(position);
    }

    private long[] fingerprint(long[] position) {
      return new long[] {space.fingerprint(position, position.length)};
    }

    private void keep(long[] position) {
      int at = begins[count];
      if (bytes.length < at + 9 * position.length) {
        bytes = Arrays.copyOf(bytes, at + at / 2 + 9 * position.length);
      }
      for (long number : position) {
        for (; number > 0x7f; number >>>= 7) {
          bytes[at++] = (byte) (number | 0x80);
        }
        bytes[at++] = (byte) number;
      }
      budget.bytes -= at - begins[count];
      if (budget.bytes < 0) {
        throw new Spent(MOST_BYTES >> 20, "MiB of positions");
      }
      if (++count == begins.length) {
        begins = Arrays.copyOf(begins, 2 * count);
      }
      begins[count] = at;
    }
  }
}
