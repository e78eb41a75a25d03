package dev.nimsum.job.verify.speed;

import dev.nimsum.error.Message;
import dev.nimsum.error.Refusal;
import dev.nimsum.error.Setting;
import dev.nimsum.error.UsageException;
import dev.nimsum.job.verify.speed.SolverTimes.Entry;
import dev.nimsum.job.verify.speed.SpeedChange.Kind;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Finds the solvers that have become slower than in a baseline. Load adds to a CPU time and hardly
 * ever takes from it, so a solver is too slow only if the least of several measurements says so.
 *
 * @param most the multiple of its earlier time that a solver may need
 * @param before null at the first run of a baseline that {@code rolls}
 * @param rolls whether this run's output replaces the baseline
 */
public record SpeedCheck(double most, String folder, @Nullable SolverTimes before, boolean rolls) {
  /** No smaller difference counts. */
  private static final double NOISE_SECONDS = 0.05;

  private static final int MEASUREMENTS = 3;

  /** For a solver that is over its limit by no more than load could explain. */
  private static final int MOST_MEASUREMENTS = 5;

  private static final double MOST_FROM_LOAD = 1.5;

  /** Runs a solver on all rows once more. */
  public interface Stopwatch {
    /** Null if the solver, which is given by its index, does not get through them. */
    @Nullable CpuUse measure(int solver);
  }

  /** A change for each solver by its name, and the times that the output is to keep. */
  public record Result(Map<String, SpeedChange> changes, SolverTimes kept) {}

  /** Refuses, before any solver has run, a baseline that has nothing to compare them with. */
  public void requireTimes(List<String> names) {
    SolverTimes times = before;
    if (times == null || names.stream().anyMatch(name -> times.useOf(name, names) != null)) {
      return;
    }
    if (times.solvers().isEmpty()) {
      throw refusal(Message.of("it has no CPU times"), renew());
    }
    if (names.stream().allMatch(name -> times.match(name, names) == null)) {
      List<String> known = times.solvers().stream().map(Entry::name).toList();
      throw refusal(
          Message.of(
              "its solvers are %s, and this run's are %s",
              String.join(", ", known), String.join(", ", names)),
          Message.of("use the same names, or %s", renew()));
    }
    throw refusal(
        Message.of(
            "it has no CPU time for %s, as a batch crashed, broke a limit or was skipped there",
            String.join(" or ", names)),
        Message.of(
            "%s, and with a smaller %s if a batch was too slow", renew(), Setting.BATCH_SIZE));
  }

  /** Refuses rows other than those that the baseline was timed on. */
  public void requireRows(RowDigest rows) {
    if (before != null && !before.rows().equals(rows)) {
      throw refusal(
          before.rows().rows() == rows.rows()
              ? Message.of("it was timed on other rows")
              : Message.of(
                  "it was timed on %s rows, and this run has %s",
                  before.rows().rows(), rows.rows()),
          Message.of("use the same input, ranges and seed, or %s", renew()));
    }
  }

  /**
   * Compares the times of this run.
   *
   * @param isRight whether the solver of this name answered all rows correctly
   */
  public Result compare(SolverTimes now, Predicate<String> isRight, Stopwatch stopwatch) {
    requireRows(now.rows());
    List<String> names = now.solvers().stream().map(Entry::name).toList();
    Map<String, SpeedChange> changes = new HashMap<>();
    List<Entry> kept = new ArrayList<>();
    List<Entry> absent = new ArrayList<>(before != null && rolls ? before.solvers() : List.of());
    for (int solver = 0; solver < names.size(); solver++) {
      String name = names.get(solver);
      Entry earlier = before == null ? null : before.match(name, names);
      CpuUse then = earlier == null ? null : earlier.use();
      Series series = new Series(now.solvers().get(solver).use(), solver, stopwatch);
      // A solver that is too slow for a batch can still pass, in smaller ones.
      if (series.isEmpty() && isRight.test(name) && !series.measure() && then != null) {
        throw refusal(
            Message.of("%s does not get through whole batches", name),
            Message.of("give both runs a smaller %s", Setting.BATCH_SIZE));
      }
      changes.put(
          name,
          series.isEmpty() || then == null
              ? SpeedChange.without(series.isEmpty() ? Kind.UNFINISHED : Kind.NEW)
              : change(name, then, series));
      kept.add(new Entry(name, rolls ? rolled(then, series, isRight.test(name)) : series.middle()));
      absent.remove(earlier);
    }
    // A run of only some solvers must not make the others new.
    kept.addAll(absent);
    return new Result(changes, new SolverTimes(now.rows(), kept));
  }

  private SpeedChange change(String name, CpuUse then, Series series) {
    // The earlier time may have gone into the rows, into the starts, or into anything between.
    double scaled = then.seconds() * series.least().starts() / then.starts();
    double surelyWithin = limit(Math.min(then.seconds(), scaled));
    double surelyOver = limit(Math.max(then.seconds(), scaled));
    for (int tries = 1; series.least().seconds() > surelyWithin; tries++) {
      boolean isClose = series.least().seconds() < MOST_FROM_LOAD * surelyWithin;
      if (tries >= (isClose ? MOST_MEASUREMENTS : MEASUREMENTS)) {
        break;
      }
      series.measure();
    }
    CpuUse least = series.least();
    if (least.seconds() > surelyWithin && least.seconds() <= surelyOver) {
      String times =
          String.format(
              Locale.ROOT,
              "%s needed %.3f s for %,d starts there and %.3f s for %,d here, and each start costs time",
              name,
              then.seconds(),
              then.starts(),
              least.seconds(),
              least.starts());
      throw refusal(
          Message.of("%s", times),
          Message.of(
              "use the same %s, files and number of cores, or %s", Setting.BATCH_SIZE, renew()));
    }
    boolean isTooSmall = surelyWithin > most * Math.min(then.seconds(), scaled);
    Kind kind =
        least.seconds() > surelyOver
            ? Kind.SLOWER
            : isTooSmall ? Kind.TOO_SMALL : Kind.WITHIN_LIMIT;
    return new SpeedChange(kind, least.seconds(), then.seconds(), series.size());
  }

  private double limit(double seconds) {
    return Math.max(most * seconds, seconds + NOISE_SECONDS);
  }

  /**
   * The time of a rolling baseline never rises, so that a failure repeats and small slowdowns add
   * up. It falls only to the middle one of several measurements, and by more than luck would give.
   */
  private @Nullable CpuUse rolled(@Nullable CpuUse then, Series series, boolean isRight) {
    if (series.isEmpty() || (then != null && !(isRight && isClearlyLess(series.least(), then)))) {
      return then;
    }
    for (int tries = series.size(); tries < MEASUREMENTS && isRight; tries++) {
      series.measure();
    }
    CpuUse middle = series.middle();
    return then == null || (middle != null && isClearlyLess(middle, then)) ? middle : then;
  }

  private boolean isClearlyLess(CpuUse now, CpuUse then) {
    double margin = Math.max((Math.sqrt(most) - 1) * now.seconds(), NOISE_SECONDS);
    return now.seconds() + margin < then.seconds();
  }

  private UsageException refusal(Message why, Message fix) {
    return Refusal.BAD_INPUT.because(
        "%s cannot compare with %s %s: %s; %s",
        Setting.MAX_SLOWDOWN, Setting.BASELINE, folder, why, fix);
  }

  private static Message renew() {
    return Message.of("make that baseline again, without %s", Setting.MAX_SLOWDOWN);
  }

  /** The measurements of one solver, the least first. */
  private static final class Series {
    private final List<CpuUse> uses = new ArrayList<>();
    private final int solver;
    private final Stopwatch stopwatch;

    Series(@Nullable CpuUse first, int solver, Stopwatch stopwatch) {
      this.solver = solver;
      this.stopwatch = stopwatch;
      add(first);
    }

    boolean measure() {
      return add(stopwatch.measure(solver));
    }

    private boolean add(@Nullable CpuUse use) {
      if (use != null) {
        uses.add(use);
        uses.sort(Comparator.comparingDouble(CpuUse::seconds));
      }
      return use != null;
    }

    boolean isEmpty() {
      return uses.isEmpty();
    }

    int size() {
      return uses.size();
    }

    CpuUse least() {
      return uses.get(0);
    }

    @Nullable CpuUse middle() {
      return uses.isEmpty() ? null : uses.get((uses.size() - 1) / 2);
    }
  }
}
