package dev.nimsum.game.file;

import static dev.nimsum.game.file.Probe.Subject.ANY;
import static dev.nimsum.game.file.Probe.Subject.NO_LARGER_THAN_A_ROW;

import dev.nimsum.error.UsageException;
import dev.nimsum.rules.Parts;
import dev.nimsum.rules.Runaway;
import java.io.Serializable;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.function.LongConsumer;
import java.util.function.LongFunction;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * Tests the formula of one list of params where formulas tend to go wrong: on the smallest
 * positions, around the params, and around round numbers as far as rows reach. What it probes
 * follows from the largest row alone, so the order of the rows does not matter.
 *
 * <p>A position of several numbers is probed along lines: one number goes up, and the others are
 * tiny, next to it, or anything below it. Threads may race to probe, which costs only time.
 */
final class Survey implements Serializable {
  /** How much a survey may cost. */
  enum Depth {
    /** Little enough for each row to have params of its own. */
    QUICK(64, 1 << 14, 8, 1 << 6, 3, 1 << 14),
    DEEP(4096, 1 << 26, 64, 1 << 12, 8, 1 << 22);

    final int smallest;
    final long searchSteps;

    /** The most numbers in a row that are probed at one place. */
    final int stretch;

    /** Of one probe, or of one on each line together. */
    final int moves;

    final int linesANumber;

    /** A param may stand for so many moves, and all of them are still listed around it. */
    final int paramMoves;

    Depth(int smallest, long searchSteps, int stretch, int moves, int lines, int paramMoves) {
      this.smallest = smallest;
      this.searchSteps = searchSteps;
      this.stretch = stretch;
      this.moves = moves;
      this.linesANumber = lines;
      this.paramMoves = paramMoves;
    }
  }

  /** The numbers from just below a place upwards, and none past the {@code last}. */
  private record Stretch(long place, long last, long moves, Probe.Subject subject) {}

  private static final int MULTIPLES = 3;
  private static final int FULL_PROBES_A_STRETCH = 4;
  private static final int PLACES_LISTED = 64;
  private static final int FEWEST_MOVES = 16;
  private static final int MOST_LITERALS = 32;
  private static final int LONGEST_LIST = 1 << 12;

  /** A whole position is probed with up to so many numbers, and a deep survey takes twice that. */
  private static final int USUAL_LENGTH = 4;

  /** Powers of 2 and 10, and the first numbers whose squares overflow an int and a long. */
  private static final long[] ROUND =
      Stream.of(
              LongStream.range(3, Long.SIZE - 1).map(bits -> 1L << bits),
              LongStream.iterate(10, power -> 10 * power).limit(18),
              LongStream.of(46_341, 3_037_000_500L))
          .flatMapToLong(numbers -> numbers)
          .sorted()
          .toArray();

  private final FormulaCheck check;
  private final RuleCalls calls;
  private final Depth depth;

  /** After so many lines, each number or each length has had its turn. */
  private final int period;

  private final int lines;
  private final long movesAProbe;
  private final boolean hasCompared;

  /** Rows up to this pile, and up to this length, call for no further probe. */
  private volatile long pileReached;

  private volatile long lengthReached;

  /** Runs the part that does not depend on rows. */
  Survey(FormulaCheck check, RuleCalls calls, boolean zeroIsNoPart, Depth depth) {
    this.check = check;
    this.calls = calls;
    this.depth = depth;
    Parts parts = calls.parts();
    period = parts.isWhole() ? USUAL_LENGTH : parts.step();
    lines = parts.areNumbers() ? 1 : depth.linesANumber * period;
    movesAProbe = Math.max(FEWEST_MOVES, depth.moves / lines);
    lengthReached = parts.isWhole() ? 0 : Long.MAX_VALUE;
    boolean isCompared = SmallSearch.run(calls, zeroIsNoPart, depth.smallest, depth.searchSteps);
    boolean isParamCompared = probeParams();
    hasCompared = isCompared || probeFirstMoves() || isParamCompared;
  }

  /** Whether it has compared a position that has moves, before any row came. */
  boolean hasCompared() {
    return hasCompared;
  }

  /** Goes on to the size of a row. Nothing larger is probed, since a formula may stop there. */
  void reach(long pile, int length) {
    if (pile > pileReached) {
      pileReached = climb(places(), pileReached, pile, place -> probeAround(place, pile));
    }
    long last = Math.min(length, LONGEST_LIST);
    if (last > lengthReached) {
      lengthReached = climb(ROUND, lengthReached, last, place -> probeLengths(place, last));
    }
  }

  /** Probes each stretch that has a number in the range, and returns where the next one starts. */
  private long climb(long[] places, long reached, long last, LongConsumer probe) {
    long next = Long.MAX_VALUE;
    for (long place : places) {
      long end = place + Math.min(depth.stretch, Long.MAX_VALUE - place);
      if (place - 1 <= last && end > reached) {
        probe.accept(place);
      }
      if (end > last) {
        next = Math.min(next, Math.max(last, place - 2));
      }
    }
    return next;
  }

  /** The round numbers, and the largest that the file spells out: a case may start at one. */
  private long[] places() {
    var literals = calls.literals();
    return LongStream.concat(
            LongStream.of(ROUND),
            literals.stream()
                .skip(Math.max(0, literals.size() - MOST_LITERALS))
                .mapToLong(Long::longValue)
                .filter(literal -> literal > ROUND[0]))
        .toArray();
  }

  /** On the first lines, all moves are listed around a moderate number, such as 2^16. */
  private void probeAround(long place, long last) {
    for (int line = 0; line < lines; line++) {
      int own = line;
      long moves = movesFor(place, line < period ? depth.paramMoves / PLACES_LISTED : 0);
      walk(
          new Stretch(place, last, moves, NO_LARGER_THAN_A_ROW),
          number -> onLine(own, place, number));
    }
  }

  private boolean probeLines(Stretch stretch) {
    boolean isCompared = false;
    for (int line = 0; line < lines; line++) {
      int own = line;
      isCompared |= walk(stretch, number -> onLine(own, stretch.place, number));
    }
    return isCompared;
  }

  private void probeLengths(long place, long last) {
    for (int line = 0; line < depth.linesANumber; line++) {
      long seed = line;
      walk(
          new Stretch(place, last, movesAProbe, ANY),
          length -> new SplittableRandom(seed).longs(length, 1, 2 + (length >> seed)).toArray());
    }
  }

  /** Stops early where positions have many moves. Returns whether it has compared any of them. */
  private boolean walk(Stretch stretch, LongFunction<long[]> position) {
    Probe probe = check.probe();
    boolean isCompared = false;
    long room = FULL_PROBES_A_STRETCH * stretch.moves;
    for (int i = -1; i < depth.stretch && i <= stretch.last - stretch.place && room > 0; i++) {
      Probe.Result result =
          compare(probe, position.apply(stretch.place + i), stretch.moves, stretch.subject);
      isCompared |= result.hasMoves();
      room -= result.isComplete() ? probe.moves() : stretch.moves;
    }
    return isCompared;
  }

  private Probe.Result compare(Probe probe, long[] numbers, long moves, Probe.Subject subject) {
    long[] position;
    try {
      position = calls.legalize(numbers);
    } catch (Runaway runaway) {
      throw runaway;
    } catch (UsageException unfit) {
      return Probe.Result.NOTHING;
    }
    return calls.parts().lengthIn(position.length) == position.length
        ? probe.compare(position, moves, subject)
        : Probe.Result.NOTHING;
  }

  private long[] onLine(int line, long place, long number) {
    if (lines == 1) {
      return new long[] {number};
    }
    int round = line / period;
    SplittableRandom dice = new SplittableRandom(31 * place + line);
    boolean isWhole = calls.parts().isWhole();
    long[] position = new long[isWhole ? 1 + line % period + round / 4 * period : period];
    for (int i = 0; i < position.length; i++) {
      position[i] =
          switch (round % 4) {
            case 0 -> Math.min(number, 1 + dice.nextInt(3));
            case 1 -> Math.max(0, number - dice.nextInt(3));
            case 2 -> dice.nextLong(place);
            default -> dice.nextLong(place) >> dice.nextInt(64 - Long.numberOfLeadingZeros(place));
          };
    }
    position[isWhole ? dice.nextInt(position.length) : line % period] = number;
    return position;
  }

  /** The sum of the least and the largest is where the values of a range of moves repeat. */
  private boolean probeParams() {
    long[] params =
        Arrays.stream(calls.numbers())
            .map(Math::abs)
            .filter(n -> n > 0)
            .sorted()
            .distinct()
            .toArray();
    if (params.length == 0) {
      return false;
    }
    long largest = params[params.length - 1];
    long share = depth.paramMoves / lines / params.length;
    boolean isCompared = false;
    for (long param : params) {
      isCompared |= probeMultiples(param, movesFor(largest <= share ? largest : param, share));
    }
    long sum = params[0] + largest;
    if (params.length > 1 && sum > 0) {
      isCompared |= probeLines(new Stretch(sum, Long.MAX_VALUE, movesFor(largest, share), ANY));
    }
    return isCompared;
  }

  private long movesFor(long number, long most) {
    return movesAProbe + (number <= most ? number : 0);
  }

  private boolean probeMultiples(long number, long moves) {
    boolean isCompared = false;
    for (int times = 1; times <= MULTIPLES && number <= Long.MAX_VALUE / times; times++) {
      long own = times == 1 || depth == Depth.DEEP ? moves : movesAProbe;
      isCompared |= probeLines(new Stretch(times * number, Long.MAX_VALUE, own, ANY));
    }
    return isCompared;
  }

  /** Where the smallest positions have no move, finds by halving where moves start. */
  private boolean probeFirstMoves() {
    long with = 1;
    while (!hasMoves(with)) {
      if (with == 1L << (Long.SIZE - 2)) {
        return false;
      }
      with *= 2;
    }
    for (long without = with / 2; without + 1 < with; ) {
      long middle = without + (with - without) / 2;
      if (hasMoves(middle)) {
        with = middle;
      } else {
        without = middle;
      }
    }
    probeMultiples(with, movesAProbe);
    return true;
  }

  private boolean hasMoves(long number) {
    Probe probe = check.probe();
    for (int line = 0; line < lines; line++) {
      if (compare(probe, onLine(line, number, number), movesAProbe, ANY).hasMoves()) {
        return true;
      }
    }
    return false;
  }
}
