package dev.nimsum.job.run;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Timer;
import java.util.TimerTask;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerStageSubmitted;
import org.apache.spark.scheduler.SparkListenerTaskEnd;
import org.apache.spark.util.LongAccumulator;

/**
 * While it is open, a bar in the terminal follows the running stage. Elsewhere it shows nothing.
 */
public final class Progress extends SparkListener implements AutoCloseable {
  private static final int WIDTH = 24;
  private static final int REDRAW_MILLIS = 200;
  private static final String ERASE_LINE = "\r\033[K";

  private final JavaSparkContext spark;
  private final String title;
  private final LongAccumulator rows;
  private final long started = System.nanoTime();
  private final Timer timer = new Timer("nimsum-progress", true);
  private boolean shown = inTerminal();
  private int tasks = 1;
  private int done;
  private long rowsPerSecond;

  public Progress(JavaSparkContext spark, String title) {
    this.spark = spark;
    this.title = title;
    rows = spark.sc().longAccumulator();
    if (shown) {
      spark.sc().addSparkListener(this);
      TimerTask redraw =
          new TimerTask() {
            @Override
            public void run() {
              draw();
            }
          };
      timer.schedule(redraw, REDRAW_MILLIS, REDRAW_MILLIS);
    }
  }

  /**
   * Tasks add the rows that they have dealt with. It is for the eye only: retries may overcount.
   */
  public LongAccumulator rows() {
    return rows;
  }

  @Override
  public synchronized void onStageSubmitted(SparkListenerStageSubmitted stage) {
    tasks = Math.max(1, stage.stageInfo().numTasks());
    done = 0;
  }

  @Override
  public synchronized void onTaskEnd(SparkListenerTaskEnd task) {
    if (task.taskInfo().successful()) {
      done = Math.min(tasks, done + 1);
      rowsPerSecond = Math.round(rows.sum() * 1e9 / (System.nanoTime() - started));
    }
  }

  private synchronized void draw() {
    if (shown) {
      int filled = WIDTH * done / tasks;
      String bar = "#".repeat(filled) + "-".repeat(WIDTH - filled);
      String rate =
          rowsPerSecond == 0 ? "" : String.format(Locale.ROOT, "  %,d rows/s", rowsPerSecond);
      long seconds = (System.nanoTime() - started) / 1_000_000_000;
      System.err.printf(
          "%s%s [%s] %d/%d  %d s%s", ERASE_LINE, title, bar, done, tasks, seconds, rate);
    }
  }

  @Override
  public void close() {
    timer.cancel();
    spark.sc().removeSparkListener(this);
    synchronized (this) {
      if (shown) {
        System.err.print(ERASE_LINE);
      }
      shown = false;
    }
  }

  /** Java's console speaks only for stdin and stdout, so stderr is looked up where that can be. */
  @SuppressWarnings("SystemConsoleNull") // Console.isTerminal needs Java 22
  private static boolean inTerminal() {
    if ("dumb".equals(System.getenv("TERM"))) {
      return false;
    }
    try {
      return Files.readSymbolicLink(Path.of("/proc/self/fd/2"))
          .toString()
          .matches("/dev/(pts|tty).*");
    } catch (IOException notLinux) {
      return System.console() != null;
    }
  }
}
