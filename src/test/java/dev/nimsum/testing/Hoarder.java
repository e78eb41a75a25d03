package dev.nimsum.testing;

import dev.nimsum.spi.PileGame;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.apache.spark.TaskContext;

/**
 * A user's game that fills any heap. The system property {@code hoard} says where: on the {@code
 * driver}, as soon as it asks for the name; or for a pile above 4096 in a {@code task}, which is
 * the default, or in a {@code thread} that the task then waits for in vain.
 */
public final class Hoarder implements PileGame {
  private static final String PLACE = System.getProperty("hoard", "task");

  @Override
  public String name() {
    if (PLACE.equals("driver")) {
      hoard();
    }
    return "hoarder";
  }

  @Override
  public List<long[]> options(long pile) {
    if (pile > 4096) {
      if (TaskContext.get() == null) {
        throw new IllegalStateException("the table was not built where this test needs it");
      }
      if (PLACE.equals("thread")) {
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
