package dev.nimsum.job.run;

import dev.nimsum.error.Message;
import dev.nimsum.error.Terminal;
import dev.nimsum.monitor.JobDescription;
import java.util.Locale;
import java.util.Timer;
import java.util.TimerTask;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerStageSubmitted;
import org.apache.spark.scheduler.SparkListenerTaskEnd;
import org.apache.spark.util.LongAccumulator;

/**
 * While it is open, its title describes the jobs in Spark's UI, and a bar follows the running stage
 * if there is a terminal.
 */
public final class Progress extends SparkListener implements AutoCloseable {
  private static final int WIDTH = 24;
  private static final int REDRAW_MILLIS = 200;
  private static final int LONG_SILENCE_SECONDS = 30;

  private final JavaSparkContext spark;
  private final JobDescription description;
  private final Terminal terminal;
  private final String title;
  private final LongAccumulator rows;
  private final long started = System.nanoTime();
  private final Timer timer = new Timer("nimsum-progress", true);
  private long lastEnd = started;
  private boolean shown;
  private int tasks = 1;
  private int done;
  private long rowsPerSecond;

  public Progress(JobRun run, String title) {
    this(run, title, false);
  }

  /** With {@code runsRules}, tasks call code of the user's, which may never return. */
  Progress(JobRun run, String title, boolean runsRules) {
    spark = run.spark();
    terminal = run.terminal();
    shown = terminal.isInteractive();
    this.title = title;
    rows = spark.sc().longAccumulator();
    spark.sc().addSparkListener(this);
    if (shown) {
      TimerTask redraw =
          new TimerTask() {
            @Override
            public void run() {
              draw();
            }
          };
      timer.schedule(redraw, REDRAW_MILLIS, REDRAW_MILLIS);
    }
    if (runsRules) {
      warnOfSilence();
    }
    description = JobDescription.ofStep(spark, title);
  }

  /** Says so, once, if no task ends for a while. The log of an executor is far from its user. */
  private void warnOfSilence() {
    timer.schedule(
        new TimerTask() {
          @Override
          public void run() {
            if (secondsOfSilence() >= LONG_SILENCE_SECONDS) {
              terminal.warn(
                  Message.of(
                      "no task has ended for %s s. A search may be large; if a rule does not return, the log of its executor names the position",
                      secondsOfSilence()));
              cancel();
            }
          }
        },
        1000,
        1000);
  }

  private synchronized long secondsOfSilence() {
    return (System.nanoTime() - lastEnd) / 1_000_000_000;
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
    lastEnd = System.nanoTime();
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
      terminal.showProgress(
          "%s [%s] %d/%d  %d s%s".formatted(title, bar, done, tasks, seconds, rate));
    }
  }

  @Override
  public void close() {
    description.close();
    timer.cancel();
    spark.sc().removeSparkListener(this);
    synchronized (this) {
      if (shown) {
        terminal.showProgress("");
      }
      shown = false;
    }
  }
}
