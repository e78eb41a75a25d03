package dev.nimsum.commit.history;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** A set of the hashes by which rejects are known. A broken day may have millions. */
public final class RejectIds {
  public static final RejectIds NONE = new RejectIds(new long[0]);

  @JsonValue private final long[] sorted;

  @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
  private RejectIds(long[] sorted) {
    this.sorted = sorted;
  }

  public static RejectIds of(LongStream ids) {
    long[] all = ids.sorted().toArray();
    return new RejectIds(
        IntStream.range(0, all.length)
            .filter(i -> i == 0 || all[i] != all[i - 1])
            .mapToLong(i -> all[i])
            .toArray());
  }

  public boolean hasNone() {
    return sorted.length == 0;
  }

  public boolean has(long id) {
    return Arrays.binarySearch(sorted, id) >= 0;
  }

  public RejectIds plus(RejectIds more) {
    return of(LongStream.concat(LongStream.of(sorted), LongStream.of(more.sorted)));
  }

  public RejectIds minus(RejectIds others) {
    return new RejectIds(LongStream.of(sorted).filter(id -> !others.has(id)).toArray());
  }
}
