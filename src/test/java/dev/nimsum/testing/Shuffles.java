package dev.nimsum.testing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nimsum.job.shuffle.Exchange;
import java.io.File;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.ToLongFunction;
import org.apache.commons.io.FileUtils;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkContext;
import org.apache.spark.SparkEnv;
import org.apache.spark.executor.TaskMetrics;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerTaskEnd;

/** Reads Spark's own shuffle metrics. */
public final class Shuffles {
  private Shuffles() {}

  public static long recordsWrittenBy(Runnable job) {
    return total(job, metrics -> metrics.shuffleWriteMetrics().recordsWritten());
  }

  /** Runs a job with so little room, and asserts that it spills and leaves no such file behind. */
  public static void spillsIn(String room, Runnable job) {
    SparkConf settings = SharedSpark.context().sc().conf();
    settings.set(Exchange.ROOM_SETTING, room);
    try {
      assertThat(total(job, TaskMetrics::diskBytesSpilled)).as("bytes spilled").isPositive();
    } finally {
      settings.remove(Exchange.ROOM_SETTING);
    }
    for (File folder : SparkEnv.get().blockManager().diskBlockManager().localDirs()) {
      assertThat(FileUtils.listFiles(folder, null, true))
          .noneMatch(file -> file.getName().startsWith("temp_local"));
    }
  }

  private static long total(Runnable job, ToLongFunction<TaskMetrics> metric) {
    SparkContext spark = SharedSpark.context().sc();
    AtomicLong sum = new AtomicLong();
    SparkListener listener =
        new SparkListener() {
          @Override
          public void onTaskEnd(SparkListenerTaskEnd task) {
            sum.addAndGet(metric.applyAsLong(task.taskMetrics()));
          }
        };
    spark.addSparkListener(listener);
    try {
      job.run();
      spark.listenerBus().waitUntilEmpty();
      return sum.get();
    } catch (TimeoutException e) {
      throw new IllegalStateException(e);
    } finally {
      spark.removeSparkListener(listener);
    }
  }
}
