package dev.nimsum.testing;

import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.spark.SparkContext;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerTaskEnd;

/** Reads Spark's own shuffle metrics. */
public final class Shuffles {
  private Shuffles() {}

  public static long recordsWrittenBy(Runnable job) {
    SparkContext spark = SharedSpark.context().sc();
    AtomicLong records = new AtomicLong();
    SparkListener listener =
        new SparkListener() {
          @Override
          public void onTaskEnd(SparkListenerTaskEnd task) {
            records.addAndGet(task.taskMetrics().shuffleWriteMetrics().recordsWritten());
          }
        };
    spark.addSparkListener(listener);
    try {
      job.run();
      spark.listenerBus().waitUntilEmpty();
      return records.get();
    } catch (TimeoutException e) {
      throw new IllegalStateException(e);
    } finally {
      spark.removeSparkListener(listener);
    }
  }
}
