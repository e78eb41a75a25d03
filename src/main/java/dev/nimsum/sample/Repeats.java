package dev.nimsum.sample;

import java.io.Serializable;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;

/**
 * One round of the search for candidates that repeat an earlier one. It is cut into slices that
 * fingerprint candidates and buckets that compare the fingerprints, so that a cluster can share it.
 */
public final class Repeats implements Serializable {
  private static final int CANDIDATES_A_PART = 300_000;
  private static final long NO_POSITION = 0;

  /** Runs every slice, gives each bucket its share of all slices, and returns what those find. */
  @FunctionalInterface
  public interface Finder {
    List<long[]> find(Repeats round);
  }

  private final List<Candidates> sequences;
  private final long[] lengths;

  Repeats(List<Candidates> sequences, long[] lengths) {
    this.sequences = List.copyOf(sequences);
    this.lengths = lengths.clone();
  }

  /** The number of slices, and of buckets. */
  public int parts() {
    return (int) (Arrays.stream(lengths).sum() / CANDIDATES_A_PART + 1);
  }

  /** For each bucket, pairs of a fingerprint and a candidate: its sequence, then its number. */
  public List<long[]> slice(int slice) {
    int parts = parts();
    LongStream.Builder[] buckets = new LongStream.Builder[parts];
    Arrays.setAll(buckets, bucket -> LongStream.builder());

    for (int sequence = 0; sequence < lengths.length; sequence++) {
      Candidates candidates = sequences.get(sequence);
      Draft draft = new Draft(candidates.family().first);
      for (long number = slice; number < lengths[sequence]; number += parts) {
        boolean exists = candidates.get(number, draft);
        long fingerprint =
            exists ? draft.fingerprint() + draft.space.rulesFingerprint() + sequence : NO_POSITION;
        buckets[exists ? Math.floorMod(fingerprint, parts) : slice]
            .add(fingerprint)
            .add((long) sequence << 32 | number);
      }
    }
    return Arrays.stream(buckets).map(bucket -> bucket.build().toArray()).toList();
  }

  /** The candidates of one bucket that are not the first with their fingerprint. */
  public static long[] inBucket(Iterable<long[]> shares) {
    Map<Long, Long> firsts = new HashMap<>(Map.of(NO_POSITION, -1L));
    LongStream.Builder repeats = LongStream.builder();
    for (long[] pairs : shares) {
      for (int i = 0; i < pairs.length; i += 2) {
        Long rival = firsts.putIfAbsent(pairs[i], pairs[i + 1]);
        if (rival != null) {
          firsts.put(pairs[i], Math.min(rival, pairs[i + 1]));
          repeats.add(Math.max(rival, pairs[i + 1]));
        }
      }
    }
    return repeats.build().toArray();
  }

  /** The numbers, ascending, of those found repeats that are in one sequence. */
  static int[] of(int sequence, List<long[]> found) {
    return found.stream()
        .flatMapToLong(Arrays::stream)
        .filter(candidate -> candidate >>> 32 == sequence)
        .mapToInt(candidate -> (int) candidate)
        .sorted()
        .toArray();
  }

  /** The number of the candidate that is at this place once the repeats are left out. */
  static long skipping(int[] repeats, long place) {
    int low = 0;
    int high = repeats.length;
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (repeats[middle] - middle <= place) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return place + low;
  }
}
