package dev.nimsum.solve.search;

import java.lang.ref.SoftReference;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.function.Supplier;

/**
 * What one thread keeps for a game from row to row, such as a search. The collector takes all of it
 * back before memory runs out, which costs only time.
 */
public final class ThreadCache {
  private static final int MOST_OWNERS = 4096;
  private static final ThreadLocal<SoftReference<ThreadCache>> CURRENT =
      ThreadLocal.withInitial(() -> new SoftReference<>(null));

  private final IdentityHashMap<Object, Map<Object, Object>> byOwner = new IdentityHashMap<>();

  private ThreadCache() {}

  /** A {@code role} always stands for the same type. */
  @SuppressWarnings("unchecked")
  public static <T> T get(Object owner, Object role, Supplier<T> create) {
    ThreadCache cache = CURRENT.get().get();
    if (cache == null || cache.byOwner.size() > MOST_OWNERS) {
      cache = new ThreadCache();
      CURRENT.set(new SoftReference<>(cache));
    }
    Map<Object, Object> kept = cache.byOwner.computeIfAbsent(owner, first -> new HashMap<>());
    T value = (T) kept.get(role);
    if (value == null) {
      value = create.get();
      kept.put(role, value);
    }
    return value;
  }
}
