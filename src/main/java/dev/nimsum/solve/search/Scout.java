package dev.nimsum.solve.search;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;

/**
 * Counts the positions that a part leads to, without solving or keeping them. It has a bit for each
 * hash, so it may count too few but never too many. It lists positions in a seeded random order,
 * since neighbours share their options.
 */
final class Scout extends OptionKeys {
  private static final int BITS_A_POSITION = 32;
  private static final long MOST_BITS = 1L << 31;
  private static final int MOST_WAITING_WORDS = 1 << 16;
  private static final int BATCH_WORDS = 256;

  private static final class Done extends RuntimeException {
    Done() {
      super(null, null, false, false);
    }
  }

  private final GameGraph graph;
  private final long[] root;
  private final int limit;
  private final List<long[]> waiting = new ArrayList<>();
  private final SplittableRandom random = new SplittableRandom(0);
  private long[] seen = {};
  private int waitingWords;
  private long counted;
  private long work;
  private long budget;

  /** Never read: it keeps the JIT compiler from dropping the loads. */
  @SuppressWarnings("unused")
  private long prefetched;

  /** For the part whose key starts the array. */
  Scout(GameGraph graph, long[] key, int limit) {
    this.graph = graph;
    this.limit = limit;
    root = Arrays.copyOf(key, length(key[0]));
  }

  /** Goes on until it has done so much work in all. */
  boolean passesLimitWithin(long totalWork) {
    if (seen.length == 0) {
      long bits = Math.min(MOST_BITS, Long.highestOneBit(2L * BITS_A_POSITION * limit - 1));
      seen = new long[(int) Math.max(1, bits / Long.SIZE)];
      addWords(root, 0, root.length);
      countNew();
    }
    budget = totalWork;
    try {
      while (!waiting.isEmpty()) {
        int index = random.nextInt(waiting.size());
        long[] key = waiting.get(index);
        graph.listOptions(key, 0, this);
        countNew();
        waiting.set(index, waiting.get(waiting.size() - 1));
        waiting.remove(waiting.size() - 1);
        waitingWords -= key.length;
      }
    } catch (Done done) {
      // The part in hand still waits.
    }
    return counted > limit;
  }

  @Override
  public void end(int known) {
    if (size >= BATCH_WORDS) {
      countNew();
    }
    if (++work > budget || counted > limit) {
      throw new Done();
    }
  }

  private void countNew() {
    int shift = Long.numberOfLeadingZeros((long) seen.length * Long.SIZE - 1);
    // The misses of the cache overlap only in a loop that is this short.
    for (int at = 0; at < size; at += length(words[at])) {
      prefetched ^= seen[(int) (hash(words[at]) >>> shift >>> 6)];
    }
    for (int at = 0; at < size; at += length(words[at])) {
      long bit = hash(words[at]) >>> shift;
      int index = (int) (bit >>> 6);
      long before = seen[index];
      seen[index] = before | 1L << bit;
      long isNew = ~before >>> bit & 1;
      counted += isNew * weight(words[at]);
      if (waitingWords < MOST_WAITING_WORDS && isNew != 0) {
        waiting.add(Arrays.copyOfRange(words, at, at + length(words[at])));
        waitingWords += length(words[at]);
      }
    }
    work += size;
    size = 0;
  }

  /** The part, for a message. */
  @Override
  public String toString() {
    return graph.show(root, 0);
  }
}
