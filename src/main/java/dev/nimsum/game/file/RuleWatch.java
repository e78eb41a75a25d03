package dev.nimsum.game.file;

import dev.nimsum.error.Rejection;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.Timer;
import java.util.TimerTask;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Warns, in the log of the JVM where it happens, of a call to a rule file that does not return. The
 * call goes on, since no clock may decide whether a row gets its label.
 */
final class RuleWatch {
  private static final int SECONDS = 5;
  private static final Set<RuleWatch> ALL =
      Collections.synchronizedSet(Collections.newSetFromMap(new WeakHashMap<>()));
  private static final ThreadLocal<RuleWatch> OWN = ThreadLocal.withInitial(RuleWatch::start);

  static {
    new Timer("nimsum-rule-watch", true)
        .schedule(
            new TimerTask() {
              @Override
              public void run() {
                List.of(ALL.toArray(new RuleWatch[0])).forEach(RuleWatch::look);
              }
            },
            1000L * SECONDS,
            1000L * SECONDS);
  }

  @SuppressWarnings("ArrayRecordComponent") // Compared by identity.
  record Call(RuleCalls game, String what, long[] position) {}

  /** Its thread writes it without a fence, since a look that comes late does no harm. */
  private @Nullable Call current;

  private @Nullable Call seen;
  private int looks;

  private static RuleWatch start() {
    RuleWatch watch = new RuleWatch();
    ALL.add(watch);
    return watch;
  }

  static RuleWatch ofThisThread() {
    return OWN.get();
  }

  /** Returns the call that this one is part of, for {@link #leave}. */
  @Nullable Call enter(Call call) {
    Call outer = current;
    current = call;
    return outer;
  }

  void leave(@Nullable Call outer) {
    current = outer;
  }

  @SuppressWarnings("ReferenceEquality")
  private void look() {
    Call call = current;
    looks = call == seen ? looks + 1 : 0;
    seen = call;
    if (call != null && Integer.bitCount(looks) == 1) {
      System.getLogger("nimsum")
          .log(
              System.Logger.Level.WARNING,
              "%s: %s of %s on %s: no return for %d s. If that is an endless loop, stop the job and mend it"
                  .formatted(
                      call.game().source(),
                      call.what(),
                      Rejection.quote(call.game().toString()),
                      Rejection.show(call.position()),
                      looks * SECONDS));
    }
  }
}
