package dev.nimsum.read.files;

import dev.nimsum.batch.Batch;
import dev.nimsum.batch.BatchReader;
import dev.nimsum.batch.Split;
import dev.nimsum.monitor.TaskMeter;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.TaskContext;
import org.apache.spark.TaskKilledException;
import org.apache.spark.util.TaskCompletionListener;
import org.jspecify.annotations.Nullable;

/** The batches of one task's splits, with one file open at a time. */
final class SplitBatches implements Iterator<Batch> {
  private final TaskContext task = TaskContext.get();
  private final Iterator<Split> splits;
  private final Configuration configuration;
  private @Nullable BatchReader reader;
  private @Nullable Batch pending;

  SplitBatches(List<Split> splits, Configuration configuration) {
    this.splits = splits.iterator();
    this.configuration = configuration;
    task.addTaskCompletionListener((TaskCompletionListener) done -> closeReader());
  }

  @Override
  public boolean hasNext() {
    try {
      while (pending == null && (reader != null || splits.hasNext())) {
        if (task.isInterrupted()) {
          throw new TaskKilledException();
        }
        if (reader == null) {
          reader = splits.next().open(configuration);
        }
        pending = reader.next();
        if (pending == null) {
          closeReader();
        } else {
          TaskMeter.addRead(pending.rows(), 0);
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return pending != null;
  }

  @Override
  public Batch next() {
    Batch batch = hasNext() ? pending : null;
    if (batch == null) {
      throw new NoSuchElementException();
    }
    pending = null;
    return batch;
  }

  private void closeReader() {
    BatchReader open = reader;
    reader = null;
    try {
      if (open != null) {
        open.close();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
