package dev.nimsum.solve.search;

import java.util.concurrent.Semaphore;

/** Lets only as many threads work on a large table at a time as the heap has room for. */
public final class Room implements AutoCloseable {
  private static final int LARGE = 1 << 20;
  private static final Semaphore PLACES =
      new Semaphore((int) Math.max(1, Runtime.getRuntime().maxMemory() / (600 << 20)));

  private boolean isHeld;

  /** Waits if the table has become large, and there is no room. */
  public void claimFor(PositionTable table) {
    if (table.size() > LARGE && !isHeld) {
      PLACES.acquireUninterruptibly();
      isHeld = true;
    }
  }

  /** It may be claimed again. */
  @Override
  public void close() {
    if (isHeld) {
      isHeld = false;
      PLACES.release();
    }
  }
}
