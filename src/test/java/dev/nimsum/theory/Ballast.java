package dev.nimsum.theory;

/** Takes all but some bytes of the main memory for tables, as the costliest of tables would. */
public final class Ballast implements AutoCloseable {
  private final GrundyTable table = new GrundyTable(TakeAndBreak.grundysGame(), 1);
  private final TableMemory.Lease lease;

  public Ballast(long bytesLeft) {
    // The first pushes out whatever other tests have left.
    TableMemory.MAIN.admit(table, TableMemory.MAIN.capacity(), 0).release();
    lease = TableMemory.MAIN.admit(table, TableMemory.MAIN.capacity() - bytesLeft, 1e30);
  }

  @Override
  public void close() {
    lease.release();
  }
}
