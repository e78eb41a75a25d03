package dev.nimsum.theory;

import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.util.Comparator;
import java.util.NavigableSet;
import java.util.Random;
import java.util.TreeSet;

/**
 * Bounds the bytes of all tables in the JVM, whoever holds their games. To make room it has tables
 * forget their values, which they compute again when they are next asked.
 *
 * <p>A table stays for a time in proportion to what its bytes cost to compute, on a clock that runs
 * only as others are dropped (Cao and Irani's GreedyDual-Size), so reading a table costs nothing
 * here. That time is random, or else rows that go round slightly too many tables would miss each
 * one.
 */
public final class TableMemory {
  private static final long HEAP = Runtime.getRuntime().maxMemory();
  private static final int ENTRY_BYTES = 192;

  /**
   * For large tables, and those that were needed again after they had been dropped.
   *
   * <p>The two memories are static, unlike any other state in nimsum, because they share out the
   * one heap. An executor gets tables from any number of jobs and SQL functions, by deserializing
   * them, and those have no common owner that could hand them one memory.
   */
  public static final TableMemory MAIN = new TableMemory(HEAP / 4);

  /** For the others. It is small, so that tables which serve one row cost the collector little. */
  static final TableMemory NURSERY = new TableMemory(Math.min(HEAP / 16, 32 << 20));

  /** The room that the values of one table take. */
  final class Lease extends WeakReference<GrundyTable> {
    private final long bytes;
    private final double end;
    private final long number;

    private Lease(GrundyTable table, long bytes, double end, long number) {
      super(table, unreachable);
      this.bytes = bytes;
      this.end = end;
      this.number = number;
    }

    /** After this the table is no longer told to forget. */
    void release() {
      synchronized (TableMemory.this) {
        if (leases.remove(this)) {
          used -= bytes;
        }
      }
    }
  }

  private final long capacity;
  private final ReferenceQueue<GrundyTable> unreachable = new ReferenceQueue<>();
  private final NavigableSet<Lease> leases =
      new TreeSet<>(
          Comparator.<Lease>comparingDouble(lease -> lease.end)
              .thenComparingLong(lease -> lease.number));
  private final Random random = new Random(0);
  private double clock;
  private long used;
  private long admitted;

  private TableMemory(long capacity) {
    this.capacity = capacity;
  }

  /** A table that is too large by itself is still admitted, and stays until the next one comes. */
  synchronized Lease admit(GrundyTable table, long valueBytes, double steps) {
    for (Object gone = unreachable.poll(); gone != null; gone = unreachable.poll()) {
      ((Lease) gone).release();
    }
    long bytes = valueBytes + ENTRY_BYTES;
    while (used + bytes > capacity && !leases.isEmpty()) {
      drop(leases.first());
    }
    double end = clock + steps / bytes * random.nextExponential();
    Lease lease = new Lease(table, bytes, end, admitted++);
    leases.add(lease);
    used += bytes;
    return lease;
  }

  private void drop(Lease lease) {
    clock = lease.end;
    lease.release();
    GrundyTable table = lease.get();
    if (table != null) {
      table.forget();
    }
  }

  public long capacity() {
    return capacity;
  }

  /** How often a table has been built, grown or received. */
  public synchronized long admitted() {
    return admitted;
  }
}
