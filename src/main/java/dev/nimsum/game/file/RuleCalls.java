package dev.nimsum.game.file;

import dev.nimsum.error.Reason;
import dev.nimsum.error.Rejection;
import dev.nimsum.error.UsageException;
import dev.nimsum.game.Runaway;
import dev.nimsum.game.search.Rules;
import dev.nimsum.game.search.Search;
import dev.nimsum.game.search.ThreadCache;
import java.io.Serializable;
import java.lang.invoke.MethodHandle;
import java.lang.reflect.InvocationTargetException;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Calls the methods of a rule file with one list of params, and explains their failures.
 * Thread-safe.
 */
final class RuleCalls implements Serializable {

  /** The steps of one call, at least. Trial division of any number takes fewer. */
  private static final long MOST_STEPS = 1L << 32;

  private static final int STEPS_A_POSITION = 1 << 10;

  /** What of a file can be called, as messages name it. */
  enum Section {
    RULES("the rules"),
    FORMULA("the formula"),
    LEGALIZE("legalize"),
    FIELDS("the fields");

    final String words;

    Section(String words) {
      this.words = words;
    }
  }

  /** The file's fields, set up for these params, in the thread that the watch is of. */
  record Instance(RuleClass type, RuleBody body, RuleWatch watch) {}

  /** What one thread needs. A call can lead to another, so it may have several instances. */
  private record Idle(Deque<Instance> instances, RuleWatch watch) {}

  private final RuleFile file;
  private final String variant;
  private final long[] numbers;
  private final @Nullable String params;
  private final int maxPositions;

  RuleCalls(RuleFile file, String variant, long[] numbers, int maxPositions) {
    this.file = file;
    this.variant = variant;
    this.numbers = numbers;
    this.maxPositions = maxPositions;
    params =
        numbers.length == 0
            ? null
            : Arrays.stream(numbers).mapToObj(Long::toString).collect(Collectors.joining(","));
    idle().instances().push(newInstance());
  }

  String variant() {
    return variant;
  }

  @Nullable String params() {
    return params;
  }

  long[] numbers() {
    return numbers.clone();
  }

  List<Long> literals() {
    return file.literals();
  }

  String source() {
    return file.source();
  }

  int width() {
    return file.width();
  }

  int maxPositions() {
    return maxPositions;
  }

  boolean hasFormula() {
    return file.hasFormula();
  }

  boolean hasLegalize() {
    return file.hasLegalize();
  }

  /** Gives the options of a part, or of a whole position. */
  void list(long[] position, Rules.Sink out) {
    var unused = call(Section.RULES, position, out);
  }

  /** The same for positions that a formula has answered, which may have any number of moves. */
  void listWithinLimit(long[] position, Rules.Sink out) {
    long[] room = {maxPositions};
    list(
        position,
        !hasFormula()
            ? out
            : (option, count) -> {
              room[0] -= 1 + count / 8;
              if (room[0] < 0) {
                throw new Rejection(
                    Reason.SEARCH_LIMIT,
                    "%s has more moves than --max-positions, too many to look through; ask for the winner alone"
                        .formatted(Rejection.show(position)));
              }
              out.accept(option, count);
            });
  }

  /** The Grundy value of a part by the formula, or 1 for a whole position that is won. */
  long formula(long[] position) {
    long value = asValue(call(Section.FORMULA, position, null));
    if (value < 0) {
      throw failure(Section.FORMULA, position, new ArithmeticException("it gives " + value));
    }
    return value;
  }

  /** The same by an instance that the caller keeps. It may be negative. */
  long formula(Instance instance, long[] position) {
    return asValue(invoke(instance, Section.FORMULA, position, null));
  }

  private static long asValue(@Nullable Object result) {
    return result instanceof Long grundy ? grundy : Boolean.TRUE.equals(result) ? 1 : 0;
  }

  /** A value of the formula as the user knows it. */
  String spell(long value) {
    return width() != Search.WHOLE ? Long.toString(value) : value == 0 ? "second" : "first";
  }

  /** The fault of a formula, for which {@code how} says where and why. */
  UsageException wrongFormula(String how) {
    return new UsageException(
        "%s: the formula of %s %s".formatted(source(), Rejection.quote(toString()), how));
  }

  /** For a position that a formula calls won, and all of whose moves have been looked through. */
  UsageException noWinningMove(long[] piles, int from, int to) {
    return wrongFormula(
        "is wrong at or next to %s: it calls that won, but calls no position after a move lost"
            .formatted(Rejection.show(Arrays.copyOfRange(piles, from, to))));
  }

  /** Also completes the last part. */
  long[] legalize(long[] piles) {
    int missing = width() > 1 ? Math.floorMod(-piles.length, width()) : 0;
    long[] whole =
        missing == 0
            ? piles
            : IntStream.range(0, piles.length + missing)
                .mapToLong(i -> piles[Math.min(i, piles.length - 1)])
                .toArray();
    if (!hasLegalize()) {
      return whole;
    }
    if (call(Section.LEGALIZE, whole, null) instanceof long[] legal
        && Arrays.stream(legal).allMatch(number -> number >= 0)
        && legal.length % Math.max(1, width()) == 0) {
      return legal.clone();
    }
    throw failure(
        Section.LEGALIZE,
        whole,
        new IllegalArgumentException("it gives null, a negative number or half a part"));
  }

  void checkPosition(long[] piles, int from, int to) {
    if (width() > 1 && (to - from) % width() != 0) {
      throw new Rejection(
          Reason.WRONG_PILE_COUNT,
          "%s takes parts of %s numbers each, but got %s numbers"
              .formatted(variant, width(), to - from));
    }
    if (hasLegalize()) {
      long[] given = Arrays.copyOfRange(piles, from, to);
      long[] legal = legalize(given);
      if (!Arrays.equals(given, legal)) {
        throw new Rejection(
            Reason.BAD_POSITION,
            "%s is no position of %s; its legalize makes %s of it"
                .formatted(Rejection.show(given), variant, Rejection.show(legal)));
      }
    }
  }

  private Idle idle() {
    return ThreadCache.get(
        this, Idle.class, () -> new Idle(new ArrayDeque<>(), RuleWatch.ofThisThread()));
  }

  private @Nullable Object call(Section section, long[] position, Rules.@Nullable Sink out) {
    Idle idle = idle();
    try {
      return callIdle(idle.instances(), section, position, out);
    } catch (OutOfMemoryError e) {
      if (idle.watch().meter.line == 0) {
        throw e;
      }
    }
    // Only here are the instance and the error, which holds on to its class, out of reach.
    throw outOfMemory(section, position);
  }

  private @Nullable Object callIdle(
      Deque<Instance> idle, Section section, long[] position, Rules.@Nullable Sink out) {
    Instance instance = idle.isEmpty() ? newInstance() : idle.pop();
    Object result = invoke(instance, section, position, out);
    // One that was left by an exception may be in any state, and is not used again.
    idle.push(instance);
    return result;
  }

  /** Within a {@linkplain Meter#ration ration} it has no limit of its own. */
  @Nullable Object invoke(
      Instance instance, Section section, long[] position, Rules.@Nullable Sink out) {
    Meter meter = instance.watch().meter;
    MethodHandle method =
        switch (section) {
          case RULES -> instance.type().rules();
          case FORMULA -> instance.type().formula();
          default -> instance.type().legalize();
        };
    long outerSteps = meter.left;
    meter.left = meter.isRationed ? outerSteps : mostSteps();
    instance.body().sink = out;
    RuleWatch.Call outer = instance.watch().enter(new RuleWatch.Call(this, section, position));
    try {
      Object result =
          (Object) Objects.requireNonNull(method).invokeExact(instance.body(), position.clone());
      // The rules may have caught what was to stop them.
      meter.charge(0);
      return result;
    } catch (RuleBody.Escape escape) {
      throw escape.thrown;
    } catch (OutOfMemoryError e) {
      throw e;
    } catch (Throwable e) {
      throwIfStopped(meter, section, position);
      throw failure(section, position, e);
    } finally {
      meter.left = meter.isRationed ? meter.left : outerSteps;
      instance.body().sink = null;
      instance.watch().leave(outer);
    }
  }

  /** Fields are set up here, so an exception means that the rules cannot take the params. */
  Instance newInstance() {
    RuleWatch watch = RuleWatch.ofThisThread();
    Meter meter = watch.meter;
    long outerSteps = meter.left;
    meter.left = mostSteps();
    RuleWatch.Call outer = watch.enter(new RuleWatch.Call(this, Section.FIELDS, numbers));
    try {
      return setUp(watch);
    } catch (OutOfMemoryError e) {
      // As in call.
    } finally {
      meter.left = outerSteps;
      watch.leave(outer);
    }
    throw outOfMemory(Section.FIELDS, numbers);
  }

  private Instance setUp(RuleWatch watch) {
    RuleClass type = file.classForInstance();
    try {
      RuleBody body = type.constructor().newInstance((Object) numbers.clone());
      watch.meter.charge(0);
      body.width = width();
      return new Instance(type, body, watch);
    } catch (ReflectiveOperationException | Error e) {
      Throwable cause = Objects.requireNonNullElse(e.getCause(), e);
      if (cause instanceof OutOfMemoryError full) {
        throw full;
      }
      throwIfStopped(watch.meter, Section.FIELDS, numbers);
      if (e instanceof InvocationTargetException) {
        throw new Rejection(
            Reason.BAD_PARAMS,
            "%s cannot take the params %s: %s at %s"
                .formatted(variant, Rejection.show(numbers), cause, place(cause)));
      }
      throw new UsageException("%s: a static field fails: %s".formatted(place(cause), cause), e);
    }
  }

  long mostSteps() {
    return Math.max(MOST_STEPS, (long) STEPS_A_POSITION * maxPositions);
  }

  private void throwIfStopped(Meter meter, Section section, long[] position) {
    Throwable fault = meter.takeFault();
    if (fault != null) {
      boolean unused = Thread.interrupted();
      throw new Runaway(describe(place(fault), section, position, fault.getMessage()));
    }
    if (meter.left >= 0) {
      return;
    }
    if (meter.isRationed && section != Section.FIELDS) {
      throw new Meter.Spent();
    }
    String message =
        describe(
            place(meter.line),
            section,
            position,
            String.format(
                Locale.ROOT,
                "no return after %,d steps. Mend the loop, or if it does end, raise --max-positions",
                mostSteps()));
    // Rules that come with a formula need not be quick at the sizes that it answers.
    throw section == Section.RULES && hasFormula()
        ? new Rejection(Reason.SEARCH_LIMIT, message)
        : new Runaway(message);
  }

  private Runaway outOfMemory(Section section, long[] position) {
    return RuleWatch.noteOutOfMemory(
        new Runaway(
            describe(
                place(Meter.ofThisThread().line),
                section,
                position,
                "memory ran out there. If nothing in the file grows without end, give Java more, as with --driver-memory")));
  }

  /** It has a cause, unlike a cycle. */
  private UsageException failure(Section section, long[] position, Throwable thrown) {
    return new UsageException(
        describe(place(thrown), section, position, thrown.toString()), thrown);
  }

  private String describe(String place, Section section, long[] position, @Nullable String why) {
    return "%s: %s of %s failed on the %s %s: %s"
        .formatted(
            place,
            section.words,
            Rejection.quote(toString()),
            section == Section.FIELDS ? "params" : "position",
            Rejection.show(position),
            why);
  }

  /** The file, and the line of it that is deepest in a stack trace. */
  String place(Throwable thrown) {
    return place(
        Stream.of(thrown.getStackTrace())
            .filter(frame -> frame.getClassName().startsWith(RuleCompiler.CLASS))
            .mapToInt(StackTraceElement::getLineNumber)
            .findFirst()
            .orElse(0));
  }

  private String place(int line) {
    return line > 0 ? source() + ", line " + line : source();
  }

  @Override
  public String toString() {
    return params == null ? variant : variant + ":" + params;
  }
}
