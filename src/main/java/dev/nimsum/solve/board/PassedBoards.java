package dev.nimsum.solve.board;

import java.io.Serializable;
import java.lang.ref.SoftReference;
import org.jspecify.annotations.Nullable;

/**
 * The hashes of boards that have passed a test, for all threads. It may forget one, when another
 * takes its place, threads race or the heap runs short, which costs only time.
 */
public final class PassedBoards implements Serializable {
  private static final int FEWEST = 1 << 6;
  private static final int MOST = 1 << 21;

  private transient volatile @Nullable SoftReference<long[]> slots;
  private transient int additions;

  boolean contains(long hash) {
    long[] known = slots();
    return known[slot(known, hash)] == (hash | 1);
  }

  void add(long hash) {
    long[] known = slots();
    if (++additions > known.length / 4 && known.length < MOST) {
      long[] more = new long[2 * known.length];
      for (long held : known) {
        more[slot(more, held)] |= held;
      }
      known = more;
      slots = new SoftReference<>(more);
    }
    known[slot(known, hash)] = hash | 1;
  }

  private long[] slots() {
    SoftReference<long[]> reference = slots;
    long[] known = reference == null ? null : reference.get();
    if (known == null) {
      known = new long[FEWEST];
      additions = 0;
      slots = new SoftReference<>(known);
    }
    return known;
  }

  private static int slot(long[] slots, long hash) {
    return (int) (hash >>> Long.numberOfLeadingZeros(slots.length - 1L));
  }
}
