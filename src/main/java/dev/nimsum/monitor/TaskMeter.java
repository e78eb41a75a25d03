package dev.nimsum.monitor;

import java.io.InputStream;
import org.apache.commons.io.input.ProxyInputStream;
import org.apache.spark.TaskContext;
import org.apache.spark.executor.OutputMetrics;

/**
 * Adds to the input and output metrics of this thread's task; outside a task it does nothing. It is
 * only for nimsum's own readers and writers, as Spark SQL counts for itself.
 */
public final class TaskMeter {
  private TaskMeter() {}

  public static void addRead(long records, long bytes) {
    TaskContext task = TaskContext.get();
    if (task != null) {
      task.taskMetrics().inputMetrics().incRecordsRead(records);
      task.taskMetrics().inputMetrics().incBytesRead(bytes);
    }
  }

  public static void addWritten(long records, long bytes) {
    TaskContext task = TaskContext.get();
    if (task != null) {
      OutputMetrics output = task.taskMetrics().outputMetrics();
      output.setRecordsWritten(output.recordsWritten() + records);
      output.setBytesWritten(output.bytesWritten() + bytes);
    }
  }

  /** Counts the bytes that are read from a file. Any buffer belongs on top of it. */
  public static InputStream counting(InputStream file) {
    return new ProxyInputStream(file) {
      @Override
      protected void afterRead(int bytes) {
        addRead(0, Math.max(0, bytes));
      }
    };
  }
}
