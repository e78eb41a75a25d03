package dev.nimsum.job.shuffle;

import java.util.Collections;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.function.Function;

/** What the JDK's iterators lack. */
public final class Iterators {
  private Iterators() {}

  /** Takes an item only when all that came of the last is used up, so batches may be reused. */
  public static <T, R> Iterator<R> flatMap(Iterator<T> items, Function<T, Iterator<R>> expand) {
    return new Iterator<>() {
      private Iterator<R> current = Collections.emptyIterator();

      @Override
      public boolean hasNext() {
        while (!current.hasNext() && items.hasNext()) {
          current = expand.apply(items.next());
        }
        return current.hasNext();
      }

      @Override
      public R next() {
        if (!hasNext()) {
          throw new NoSuchElementException();
        }
        return current.next();
      }
    };
  }
}
