package dev.nimsum.game.file;

import dev.nimsum.error.Rejection;
import dev.nimsum.rules.Runaway;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.Timer;
import java.util.TimerTask;
import java.util.WeakHashMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Looks from outside at one thread's calls to rule files, for what a {@link Meter} cannot count. It
 * warns of a call that takes long, and ends one that sleeps or waits. A call that works goes on,
 * since no clock may decide whether a row gets its label.
 */
public final class RuleWatch {
  private static final int SECONDS = 5;
  private static final int MOST_SECONDS_WAITED = 30;

  /** Rules that wait for a thread of their own take more steps than this between two looks. */
  private static final int IDLE_STEPS = 1 << 16;

  private static final int TENTHS_FOR_BLAME = 100;
  private static final Set<RuleWatch> ALL =
      Collections.synchronizedSet(Collections.newSetFromMap(new WeakHashMap<>()));
  private static final ThreadLocal<RuleWatch> OWN = ThreadLocal.withInitial(RuleWatch::start);
  private static final AtomicReference<@Nullable Runaway> OUT_OF_MEMORY = new AtomicReference<>();
  private static final AtomicReference<Consumer<String>> WARN =
      new AtomicReference<>(
          message -> System.getLogger("nimsum").log(System.Logger.Level.WARNING, message));

  static {
    new Timer("nimsum-rule-watch", true)
        .schedule(
            new TimerTask() {
              @Override
              public void run() {
                try {
                  all().forEach(RuleWatch::look);
                } catch (OutOfMemoryError e) {
                  // Whoever took the memory will meet this too, and say so.
                }
              }
            },
            1000L * SECONDS,
            1000L * SECONDS);
  }

  record Call(RuleRunner game, RuleRunner.Section section, Argument position) {}

  final Meter meter = Meter.ofThisThread();
  private final Thread thread = Thread.currentThread();

  /** Its thread writes it without a fence, since a look that comes late does no harm. */
  private @Nullable Call current;

  private @Nullable Call seen;
  private int looks;
  private int looksWaiting;
  private long stepsSeen;

  private RuleWatch() {}

  private static RuleWatch start() {
    RuleWatch watch = new RuleWatch();
    ALL.add(watch);
    return watch;
  }

  private static List<RuleWatch> all() {
    return List.of(ALL.toArray(new RuleWatch[0]));
  }

  static RuleWatch ofThisThread() {
    return OWN.get();
  }

  /** Has this JVM's warnings go there, and not to its log. */
  public static void warnThrough(Consumer<String> warn) {
    WARN.set(warn);
  }

  static Runaway noteOutOfMemory(Runaway failure) {
    OUT_OF_MEMORY.set(failure);
    return failure;
  }

  /**
   * The failure of a rule that has taken all memory of this JVM, if one has. Another thread may
   * have been the first to find none left, so calls that are running get a moment to end.
   */
  public static @Nullable Runaway blameForMemory() {
    for (int tenths = 0;
        tenths < TENTHS_FOR_BLAME
            && OUT_OF_MEMORY.get() == null
            && all().stream().anyMatch(watch -> watch.current != null);
        tenths++) {
      LockSupport.parkNanos(100_000_000);
    }
    return OUT_OF_MEMORY.getAndSet(null);
  }

  /** Returns the call that this one is part of, for {@link #leave}. */
  @Nullable Call enter(Call call) {
    Call outer = current;
    current = call;
    return outer;
  }

  /** That of the call which is running, if one is. */
  @Nullable Argument argument() {
    Call call = current;
    return call == null ? null : call.position();
  }

  void leave(@Nullable Call outer) {
    current = outer;
  }

  @SuppressWarnings("ReferenceEquality")
  private void look() {
    Call call = current;
    looks = call == seen ? looks + 1 : 0;
    seen = call;
    boolean isIdle = stepsSeen - meter.left < IDLE_STEPS;
    stepsSeen = meter.left;
    if (call == null || looks == 0) {
      looksWaiting = 0;
      return;
    }
    Throwable where =
        new Throwable(
            "it has slept or waited for %s s; let it return".formatted(MOST_SECONDS_WAITED));
    where.setStackTrace(thread.getStackTrace());
    looksWaiting = isIdle && isWaitingInRules(where) ? looksWaiting + 1 : 0;
    if (looksWaiting * SECONDS >= MOST_SECONDS_WAITED) {
      meter.condemn(where);
      thread.interrupt();
    } else if (Integer.bitCount(looks) == 1) {
      Objects.requireNonNull(WARN.get())
          .accept(
              "%s: %s of %s on %s: no return for %s s"
                  .formatted(
                      call.game().place(where),
                      call.section().words,
                      Rejection.quote(call.game().toString()),
                      call.position(),
                      looks * SECONDS));
    }
  }

  /** A search that takes the rules' moves may wait for room, which is not their doing. */
  private boolean isWaitingInRules(Throwable where) {
    return thread.getState() != Thread.State.RUNNABLE
        && Stream.of(where.getStackTrace())
            .map(StackTraceElement::getClassName)
            .filter(name -> name.startsWith(RuleCompiler.CLASS) || name.startsWith("dev.nimsum."))
            .findFirst()
            .filter(name -> name.startsWith(RuleCompiler.CLASS))
            .isPresent();
  }
}
