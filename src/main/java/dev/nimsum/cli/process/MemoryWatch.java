package dev.nimsum.cli.process;

import java.util.regex.Pattern;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext;
import org.apache.spark.SparkException;
import org.apache.spark.TaskFailedReason;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerExecutorRemoved;
import org.apache.spark.scheduler.SparkListenerTaskEnd;

/**
 * Notices that memory ran out where no exception says so: in an executor that is then lost, or in
 * one of Spark's own threads.
 */
final class MemoryWatch extends SparkListener implements AutoCloseable {
  /** How the JVM, Spark (exit code 52), YARN and Kubernetes put it. */
  private static final Pattern SIGNS =
      Pattern.compile(
          "OutOfMemoryError|(?i:exit(ed with)? (code|status):? 52\\b)"
              + "|exceeding \\w+ memory limits|OOMKilled");

  private static final String EXECUTOR_OPTIONS = "spark.executor.extraJavaOptions";

  private final SparkContext spark;
  private final Thread.UncaughtExceptionHandler earlierHandler =
      Thread.getDefaultUncaughtExceptionHandler();
  private volatile boolean ranOut;

  MemoryWatch(SparkContext spark) {
    this.spark = spark;
    spark.addSparkListener(this);
    Thread.setDefaultUncaughtExceptionHandler(this::onThreadDeath);
  }

  /** Lets a JVM that runs out of memory live long enough to say so. */
  static void configure(SparkConf settings) {
    String master = settings.get("spark.master");
    String options = settings.get(EXECUTOR_OPTIONS, "");
    if (master.matches("local(\\[.*)?")) {
      // Spark would end the executor's JVM with exit code 52, and here that is the driver's.
      settings.setIfMissing("spark.executor.killOnFatalError.depth", "0");
    } else if (master.equals("yarn") && !options.contains("-XX:OnOutOfMemoryError")) {
      // Spark's command for YARN is kill, which leaves no reason. Without it, an executor reports
      // the error and then ends itself, as on any other cluster.
      settings.set(EXECUTOR_OPTIONS, options + " -XX:OnOutOfMemoryError=true");
    }
  }

  /** Whether memory is why Spark gave up without naming a cause. */
  boolean explains(Throwable root) {
    return (root instanceof SparkException || spark.isStopped())
        && (ranOut || SIGNS.matcher(root.toString()).find());
  }

  @Override
  public void onTaskEnd(SparkListenerTaskEnd task) {
    if (task.reason() instanceof TaskFailedReason failure) {
      note(failure.toErrorString());
    }
  }

  @Override
  public void onExecutorRemoved(SparkListenerExecutorRemoved executor) {
    note(executor.reason());
  }

  @Override
  public void close() {
    Thread.setDefaultUncaughtExceptionHandler(earlierHandler);
    if (!spark.isStopped()) {
      spark.removeSparkListener(this);
    }
  }

  private void note(String reason) {
    if (SIGNS.matcher(reason).find()) {
      ranOut = true;
    }
  }

  private void onThreadDeath(Thread thread, Throwable problem) {
    if (problem instanceof OutOfMemoryError) {
      ranOut = true;
      // The job might wait for this thread forever. Stopping waits for it too, so another stops.
      new Thread(spark::stop, "nimsum-stop").start();
    } else if (earlierHandler != null) {
      earlierHandler.uncaughtException(thread, problem);
    } else {
      System.err.print("Exception in thread \"" + thread.getName() + "\" ");
      problem.printStackTrace(System.err);
    }
  }
}
