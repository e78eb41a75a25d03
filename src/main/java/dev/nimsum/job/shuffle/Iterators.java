package dev.nimsum.job.shuffle;

import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What the JDK's iterators lack. None looks ahead unasked, so items may be reused. */
public final class Iterators {
  /** Gives one item after another, and then null. */
  public interface Maker<T> {
    @Nullable T next();
  }

  private Iterators() {}

  public static <T> Iterator<T> of(Maker<T> maker) {
    return new Iterator<>() {
      private @Nullable T pending;

      @Override
      public boolean hasNext() {
        if (pending == null) {
          pending = maker.next();
        }
        return pending != null;
      }

      @Override
      public T next() {
        T item = hasNext() ? pending : null;
        if (item == null) {
          throw new NoSuchElementException();
        }
        pending = null;
        return item;
      }
    };
  }

  static <T, R> Iterator<R> map(Iterator<T> items, Function<T, R> change) {
    return of(() -> items.hasNext() ? change.apply(items.next()) : null);
  }
}
