package dev.nimsum.game.file;

import dev.nimsum.error.Message;
import dev.nimsum.error.Reason;
import dev.nimsum.error.Refusal;
import dev.nimsum.error.Rejection;
import dev.nimsum.error.Setting;
import dev.nimsum.error.UsageException;
import dev.nimsum.rules.Runaway;
import dev.nimsum.solve.search.ThreadCache;
import java.io.Serializable;
import java.lang.invoke.MethodHandle;
import java.lang.reflect.InvocationTargetException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Runs the code of a rule file with one list of params, within a limit of steps, and says where and
 * why it has failed. Thread-safe.
 */
final class RuleRunner implements Serializable {
  /** The steps of one call, at least. Trial division of any number takes fewer. */
  private static final long MOST_STEPS = 1L << 32;

  private static final int STEPS_A_POSITION = 1 << 10;

  /** What of a file can be called, as messages name it. */
  enum Section {
    RULES("the rules"),
    /** The rules within a ration that they mostly use up, which spares a second exception. */
    SOME_MOVES("the rules"),
    FORMULA("the formula"),
    LEGALIZE("legalize"),
    ANSWER("answer"),
    FIELDS("the fields");

    final String words;

    Section(String words) {
      this.words = words;
    }
  }

  /** The file's fields, set up for these params, in the thread that the watch is of. */
  record Instance(RuleClass type, RuleBody body, RuleWatch watch) {}

  /** What one thread needs. A call can lead to another, so it may have several instances. */
  private record Idle(Deque<Instance> instances) {}

  /**
   * Returned in the place of the error, which holds on to the rules' class and so to their memory.
   * There is room for a message only once the frames that have seen the error are gone.
   */
  private record MemoryFull() {}

  private static final MemoryFull MEMORY_FULL = new MemoryFull();

  private final RuleFile file;
  private final String variant;
  private final String game;
  private final long[] numbers;
  private final int maxPositions;

  /** Messages name the {@code game}, which is the variant with its params. */
  RuleRunner(RuleFile file, String variant, String game, long[] numbers, int maxPositions) {
    this.file = file;
    this.variant = variant;
    this.game = game;
    this.numbers = numbers;
    this.maxPositions = maxPositions;
    idle().instances().push(newInstance());
  }

  private Idle idle() {
    return ThreadCache.get(this, Idle.class, () -> new Idle(new ArrayDeque<>()));
  }

  @Nullable Object call(Section section, Argument position) {
    Object result = callIdle(idle(), section, position);
    if (result instanceof MemoryFull) {
      throw outOfMemory(section, position);
    }
    return result;
  }

  private @Nullable Object callIdle(Idle idle, Section section, Argument position) {
    Instance instance = idle.instances().isEmpty() ? newInstance() : idle.instances().pop();
    try {
      Object result = invoke(instance, section, position);
      // One that was left by an exception may be in any state, and is not used again.
      idle.instances().push(instance);
      return result;
    } catch (OutOfMemoryError e) {
      if (instance.watch().meter.line == 0) {
        throw e;
      }
      return MEMORY_FULL;
    }
  }

  /** Within a {@linkplain Meter#ration ration} it has no limit of its own. */
  @Nullable Object invoke(Instance instance, Section section, Argument position) {
    Meter meter = instance.watch().meter;
    MethodHandle method =
        switch (section) {
          case RULES, SOME_MOVES -> instance.type().rules();
          case FORMULA -> instance.type().formula();
          case ANSWER -> instance.type().answer();
          default -> instance.type().legalize();
        };
    long outerSteps = meter.left;
    meter.left = meter.isRationed ? outerSteps : mostSteps();
    RuleWatch.Call outer = instance.watch().enter(new RuleWatch.Call(this, section, position));
    try {
      Object result =
          (Object)
              Objects.requireNonNull(method)
                  .invokeExact(instance.body(), position.handTo(instance.body()));
      // The rules may have caught what was to stop them.
      meter.charge(0);
      return result;
    } catch (RuleBody.Escape escape) {
      throw escape.thrown;
    } catch (OutOfMemoryError e) {
      throw e;
    } catch (Throwable e) {
      if (section == Section.SOME_MOVES && meter.isJustSpent()) {
        return null;
      }
      throwIfStopped(meter, section, position);
      throw failure(section, position, e);
    } finally {
      meter.left = meter.isRationed ? meter.left : outerSteps;
      instance.body().sink = null;
      instance.body().boardSink = null;
      instance.watch().leave(outer);
    }
  }

  /** Fields are set up here, so an exception means that the rules cannot take the params. */
  Instance newInstance() {
    RuleWatch watch = RuleWatch.ofThisThread();
    Meter meter = watch.meter;
    long outerSteps = meter.left;
    meter.left = mostSteps();
    RuleWatch.Call outer =
        watch.enter(new RuleWatch.Call(this, Section.FIELDS, new Argument.OfNumbers(numbers)));
    try {
      if (setUp(watch) instanceof Instance instance) {
        return instance;
      }
      throw outOfMemory(Section.FIELDS, new Argument.OfNumbers(numbers));
    } finally {
      meter.left = outerSteps;
      watch.leave(outer);
    }
  }

  private Object setUp(RuleWatch watch) {
    RuleClass type = file.classForInstance();
    try {
      RuleBody body = type.constructor().newInstance((Object) numbers.clone());
      watch.meter.charge(0);
      body.width = file.partWidth();
      return new Instance(type, body, watch);
    } catch (ReflectiveOperationException | Error e) {
      Throwable cause = Objects.requireNonNullElse(e.getCause(), e);
      if (cause instanceof OutOfMemoryError) {
        return MEMORY_FULL;
      }
      throwIfStopped(watch.meter, Section.FIELDS, new Argument.OfNumbers(numbers));
      if (e instanceof InvocationTargetException) {
        throw new Rejection(
            Reason.BAD_PARAMS,
            "%s cannot take the params %s: %s at %s"
                .formatted(variant, Rejection.show(numbers), cause, place(cause)));
      }
      throw Refusal.BAD_RULES
          .because("%s: a static field fails: %s", place(cause), cause)
          .causedBy(e);
    }
  }

  long mostSteps() {
    return Math.max(MOST_STEPS, (long) STEPS_A_POSITION * maxPositions);
  }

  private void throwIfStopped(Meter meter, Section section, Argument position) {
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
    Message message =
        describe(
            place(meter.line),
            section,
            position,
            Message.of(
                "no return after %s steps. Mend the loop, or if it does end, raise %s",
                String.format(Locale.ROOT, "%,d", mostSteps()), Setting.MAX_POSITIONS));
    // Rules that come with a formula need not be quick at the sizes that it answers.
    throw section == Section.RULES && file.hasFormula()
        ? new Rejection(Reason.SEARCH_LIMIT, message)
        : new Runaway(message);
  }

  private Runaway outOfMemory(Section section, Argument position) {
    return RuleWatch.noteOutOfMemory(
        new Runaway(
            describe(
                place(Meter.ofThisThread().line),
                section,
                position,
                Message.of(
                        "memory ran out there. If nothing in the file grows without end, give Java more")
                    .hint(", as with %s", Setting.DRIVER_MEMORY))));
  }

  /** It has a cause, unlike a cycle. */
  UsageException failure(Section section, Argument position, Throwable thrown) {
    return Refusal.BAD_RULES
        .because(describe(place(thrown), section, position, thrown))
        .causedBy(thrown);
  }

  private Message describe(String place, Section section, Argument position, @Nullable Object why) {
    return Message.of(
        "%s: %s of %s failed on the %s %s: %s",
        place,
        section.words,
        Rejection.quote(game),
        section == Section.FIELDS ? "params" : "position",
        position,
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
    return line > 0 ? file.source() + ", line " + line : file.source();
  }

  @Override
  public String toString() {
    return game;
  }
}
