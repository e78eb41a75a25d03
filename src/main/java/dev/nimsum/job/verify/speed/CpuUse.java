package dev.nimsum.job.verify.speed;

import dev.nimsum.judge.Timings;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * What a solver needed to answer all rows once.
 *
 * @param starts how often its process was started, since each start costs time
 */
public record CpuUse(double seconds, long starts) implements Serializable {
  /** Null if a run was cut short or left out, since the time then says nothing of its speed. */
  public static @Nullable CpuUse of(Timings timings) {
    return timings.isComplete() ? new CpuUse(timings.cpuSeconds(), timings.starts()) : null;
  }
}
