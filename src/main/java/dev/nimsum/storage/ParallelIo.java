package dev.nimsum.storage;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** Looks at many files at once, on threads of the driver. */
public final class ParallelIo {
  /** More than there are cores, since an object store keeps each thread waiting. */
  private static final int THREADS = 16;

  public interface Step<T, R> {
    R apply(T item) throws IOException;
  }

  private ParallelIo() {}

  /** The results, in the order of the items. */
  public static <T, R> List<R> map(List<T> items, Step<T, R> step) throws IOException {
    return map(items, THREADS, step);
  }

  public static <T, R> List<R> map(List<T> items, int threads, Step<T, R> step) throws IOException {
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
