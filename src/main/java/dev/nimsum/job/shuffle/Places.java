package dev.nimsum.job.shuffle;

import dev.nimsum.batch.Batch;
import java.util.function.BiConsumer;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.function.Function0;

/** Where a row is in the input: its task, and its number among that task's rows, in one word. */
public final class Places {
  private static final int ROW_BITS = 40;

  /** Behind every row of a task. */
  static final long NO_ROW = (1L << ROW_BITS) - 1;

  private Places() {}

  static long of(int task, long row) {
    return (long) task << ROW_BITS | row;
  }

  static int task(long place) {
    return (int) (place >>> ROW_BITS);
  }

  static long row(long place) {
    return place & NO_ROW;
  }

  /** Makes a record with its place for each row, which the task's reader fills in. */
  public static JavaRDD<Records> read(
      JavaRDD<Batch> batches, Function0<BiConsumer<Batch, Records>> readers) {
    return read(batches, 0, readers);
  }

  static JavaRDD<Records> read(
      JavaRDD<Batch> batches, int firstTask, Function0<BiConsumer<Batch, Records>> readers) {
    return batches.mapPartitionsWithIndex(
        (task, own) -> {
          BiConsumer<Batch, Records> reader = readers.call();
          Records records = new Records();
          long[] place = {of(firstTask + task, 0)};
          return Iterators.map(
              own,
              batch -> {
                records.blank(batch.rows(), place[0]);
                place[0] += batch.rows();
                reader.accept(batch, records);
                return records;
              });
        },
        false);
  }
}
