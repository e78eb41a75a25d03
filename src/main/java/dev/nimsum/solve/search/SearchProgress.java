package dev.nimsum.solve.search;

import java.util.Locale;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/**
 * Says now and then that long searches are under way, so that they do not look like a hang. Many in
 * a row count as one, and all threads of the JVM share the lines.
 */
public final class SearchProgress {
  private static final long FIRST_SECONDS = 5;
  private static final long LONGEST_SILENCE_SECONDS = 60;
  private static final SearchProgress SHARED = new SearchProgress();

  private Consumer<String> out =
      line -> System.getLogger("nimsum").log(System.Logger.Level.INFO, line);
  private long started = System.nanoTime();
  private long lastNoted = started;
  private long dueSeconds = FIRST_SECONDS;

  SearchProgress() {}

  /** Has this JVM's lines go there, and not to its log. */
  public static void reportThrough(Consumer<String> out) {
    SHARED.use(out);
  }

  synchronized void use(Consumer<String> other) {
    out = other;
  }

  static void note(Search.Task task, Object part, long positions) {
    SHARED.note(System.nanoTime(), task, part, positions);
  }

  synchronized void note(long now, Search.Task task, Object part, long positions) {
    if (TimeUnit.NANOSECONDS.toSeconds(now - lastNoted) >= FIRST_SECONDS) {
      started = now;
      dueSeconds = FIRST_SECONDS;
    }
    lastNoted = now;
    long seconds = TimeUnit.NANOSECONDS.toSeconds(now - started);
    if (seconds >= dueSeconds) {
      dueSeconds = seconds + Math.min(seconds, LONGEST_SILENCE_SECONDS);
      out.accept(
          String.format(
              Locale.ROOT,
              "searching for %d s, now %s at %s: %,d positions of at most %,d",
              seconds,
              task.game(),
              part,
              positions,
              task.limit()));
    }
  }
}
