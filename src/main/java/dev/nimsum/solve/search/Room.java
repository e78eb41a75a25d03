package dev.nimsum.solve.search;

import java.util.concurrent.Semaphore;

/**
 * Lets only as many large tables be worked on at a time as the heap has room for. Each table has
 * one of these, and its threads share the place.
 */
final class Room {
  private static final int LARGE_TABLE = 1 << 20;
  private static final int LONG_PATH = 1 << 17;
  private static final Semaphore PLACES =
      new Semaphore((int) Math.max(1, Runtime.getRuntime().maxMemory() / (600 << 20)));

  /** A place has room for one. */
  private final Semaphore longPaths = new Semaphore(1);

  private int guests;

  private synchronized void enter() {
    if (guests++ == 0) {
      PLACES.acquireUninterruptibly();
    }
  }

  private synchronized void leave() {
    if (--guests == 0) {
      PLACES.release();
    }
  }

  /** What one thread holds of it. Its methods wait if there is no room. */
  final class Claim implements AutoCloseable {
    private boolean hasEntered;
    private boolean hasLongPath;

    void forTable(long weight) {
      if (weight > LARGE_TABLE && !hasEntered) {
        enter();
        hasEntered = true;
      }
    }

    void forPath(int depth) {
      if (depth > LONG_PATH && !hasLongPath) {
        longPaths.acquireUninterruptibly();
        hasLongPath = true;
      }
    }

    @Override
    public void close() {
      if (hasLongPath) {
        longPaths.release();
      }
      if (hasEntered) {
        leave();
      }
    }
  }
}
