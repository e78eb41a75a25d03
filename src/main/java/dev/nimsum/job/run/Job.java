package dev.nimsum.job.run;

import dev.nimsum.read.Source;
import java.io.IOException;
import java.util.List;

/** What one kind of job does with a {@link Pass}, from opening the input to the commit. */
public interface Job {
  Outcome run(Pass pass) throws IOException;

  /** What it reads beside its rows, which the output must not overlap either. */
  default List<Source> otherInputs() {
    return List.of();
  }
}
