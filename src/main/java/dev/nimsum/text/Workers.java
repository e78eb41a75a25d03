package dev.nimsum.text;

import dev.nimsum.storage.HadoopSettings;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.api.java.JavaSparkContext;
import org.jspecify.annotations.Nullable;

/** Where the reading for a plan is done: on threads of the driver, or in a Spark job if large. */
record Workers(Configuration configuration, @Nullable JavaSparkContext spark, long driverBytes) {
  /** More than there are cores, since an object store keeps each thread waiting. */
  private static final int THREADS = 16;

  private static final int TASKS_A_CORE = 4;

  interface Step<T, R> {
    R apply(T item) throws IOException;
  }

  List<Survey> survey(List<Survey.Request> requests) throws IOException {
    long bytes = requests.stream().mapToLong(request -> request.piece().bytes()).sum();
    if (spark == null || bytes <= driverBytes) {
      // A thread may hold a row of the greatest length, so these are few.
      return onThreads(requests, 2, request -> request.run(configuration));
    }
    HadoopSettings settings = new HadoopSettings(configuration);
    int tasks = Math.min(requests.size(), TASKS_A_CORE * spark.defaultParallelism());
    return spark.parallelize(requests, tasks).map(request -> request.run(settings.get())).collect();
  }

  static <T, R> List<R> onThreads(List<T> items, Step<T, R> step) throws IOException {
    return onThreads(items, THREADS, step);
  }

  private static <T, R> List<R> onThreads(List<T> items, int threads, Step<T, R> step)
      throws IOException {
    if (items.size() == 1) {
      return List.of(step.apply(items.get(0)));
    }
    ExecutorService pool = Executors.newFixedThreadPool(threads);
    try {
      List<Future<R>> futures =
          items.stream().map(item -> pool.submit(() -> step.apply(item))).toList();
      List<R> results = new ArrayList<>();
      for (Future<R> future : futures) {
        results.add(future.get());
      }
      return results;
    } catch (ExecutionException failure) {
      if (failure.getCause() instanceof RuntimeException unchecked) {
        throw unchecked;
      }
      throw failure.getCause() instanceof IOException io ? io : new IOException(failure.getCause());
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("interrupted while looking at the input");
    } finally {
      pool.shutdownNow();
    }
  }
}
