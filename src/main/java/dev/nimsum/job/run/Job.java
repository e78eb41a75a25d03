package dev.nimsum.job.run;

import java.io.IOException;
import java.util.List;
import org.apache.hadoop.fs.Path;

/** What one kind of job does with a {@link Pass}, from opening the input to the commit. */
public interface Job {
  Outcome run(Pass pass) throws IOException;

  /** What it reads beside its rows, which the output must not overlap either. */
  default List<Path> otherInputs() {
    return List.of();
  }
}
