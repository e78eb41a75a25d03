package dev.nimsum.testing;

import dev.nimsum.spi.PileGame;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.apache.spark.TaskContext;

/**
 * A user's game that fills any heap. Piles up to 4096 are harmless; for a larger one the system
 * property {@code hoard} says where memory runs out: in a {@code task}, which is the default, on
 * the {@code driver}, or in a {@code thread} that the task then waits for in vain.
 */
public final class Hoarder implements PileGame {
  @Override
  public String name() {
    return "hoarder";
  }

  @Override
  public List<long[]> options(long pile) {
    if (pile > 4096) {
      String place = System.getProperty("hoard", "task");
      if (place.equals("driver") != (TaskContext.get() == null)) {
        throw new IllegalStateException("the table was not built where this test needs it");
      }
      if (place.equals("thread")) {
        new Thread(Hoarder::hoard).start();
        while (true) {
          LockSupport.parkNanos(1_000_000_000);
        }
      }
      hoard();
    }
    return List.of(new long[] {pile - 1});
  }

  @SuppressWarnings("ModifiedButNotUsed")
  private static void hoard() {
    List<long[]> kept = new ArrayList<>();
    while (true) {
      kept.add(new long[1 << 17]);
    }
  }
}
