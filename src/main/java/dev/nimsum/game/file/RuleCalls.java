package dev.nimsum.game.file;

import dev.nimsum.error.Reason;
import dev.nimsum.error.Rejection;
import dev.nimsum.error.UsageException;
import dev.nimsum.game.search.Rules;
import dev.nimsum.game.search.ThreadCache;
import java.io.Serializable;
import java.lang.invoke.MethodHandle;
import java.lang.reflect.InvocationTargetException;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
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

  /** What one thread needs. A call can lead to another, so it may have several bodies. */
  private record Idle(Deque<RuleBody> bodies, RuleWatch watch) {}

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
    Idle idle = idle();
    idle.bodies().push(newBody(idle.watch()));
  }

  String variant() {
    return variant;
  }

  @Nullable String params() {
    return params;
  }

  String source() {
    return file.source();
  }

  int width() {
    return file.loaded().width();
  }

  int maxPositions() {
    return maxPositions;
  }

  boolean hasFormula() {
    return file.hasFormula();
  }

  boolean hasLegalize() {
    return file.loaded().legalize() != null;
  }

  /** Gives the options of a part, or of a whole position. */
  void list(long[] position, Rules.Sink out) {
    var unused = call(file.loaded().rules(), "the rules", position, out);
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
    Object result =
        call(Objects.requireNonNull(file.loaded().formula()), "the formula", position, null);
    long value = result instanceof Long grundy ? grundy : Boolean.TRUE.equals(result) ? 1 : 0;
    if (value < 0) {
      throw failure("the formula", position, new ArithmeticException("it gives " + value));
    }
    return value;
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
    MethodHandle legalize = file.loaded().legalize();
    if (legalize == null) {
      return whole;
    }
    if (call(legalize, "legalize", whole, null) instanceof long[] legal
        && Arrays.stream(legal).allMatch(number -> number >= 0)
        && legal.length % Math.max(1, width()) == 0) {
      return legal.clone();
    }
    throw failure(
        "legalize",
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

  private @Nullable Object call(
      MethodHandle method, String what, long[] position, Rules.@Nullable Sink out) {
    Idle idle = idle();
    RuleBody body = idle.bodies().isEmpty() ? newBody(idle.watch()) : idle.bodies().pop();
    body.sink = out;
    RuleWatch.Call outer = idle.watch().enter(new RuleWatch.Call(this, what, position));
    try {
      Object result = (Object) method.invokeExact(body, position.clone());
      // A body that was left by an exception may be in any state, and is not used again.
      idle.bodies().push(body);
      return result;
    } catch (RuleBody.Escape escape) {
      throw escape.thrown;
    } catch (OutOfMemoryError e) {
      throw e;
    } catch (Throwable e) {
      throw failure(what, position, e);
    } finally {
      body.sink = null;
      idle.watch().leave(outer);
    }
  }

  /** Fields are set up here, so an exception means that the rules cannot take the params. */
  private RuleBody newBody(RuleWatch watch) {
    RuleWatch.Call outer = watch.enter(new RuleWatch.Call(this, "the fields", numbers));
    try {
      RuleBody body = file.loaded().constructor().newInstance((Object) numbers.clone());
      body.width = width();
      return body;
    } catch (InvocationTargetException e) {
      Throwable cause = Objects.requireNonNull(e.getCause());
      if (cause instanceof OutOfMemoryError full) {
        throw full;
      }
      throw new Rejection(
          Reason.BAD_PARAMS,
          "%s cannot take the params %s: %s at %s"
              .formatted(variant, Rejection.show(numbers), cause, place(cause)));
    } catch (ReflectiveOperationException | LinkageError e) {
      Throwable cause = Objects.requireNonNullElse(e.getCause(), e);
      throw new UsageException("%s: a static field fails: %s".formatted(place(cause), cause), e);
    } finally {
      watch.leave(outer);
    }
  }

  /** It has a cause, unlike a cycle. */
  private UsageException failure(String what, long[] position, Throwable thrown) {
    return new UsageException(
        "%s: %s of %s failed on the position %s: %s"
            .formatted(
                place(thrown), what, Rejection.quote(toString()), Rejection.show(position), thrown),
        thrown);
  }

  private String place(Throwable thrown) {
    return source()
        + Stream.of(thrown.getStackTrace())
            .filter(frame -> frame.getClassName().startsWith(RuleCompiler.CLASS))
            .findFirst()
            .map(frame -> ", line " + frame.getLineNumber())
            .orElse("");
  }

  @Override
  public String toString() {
    return params == null ? variant : variant + ":" + params;
  }
}
