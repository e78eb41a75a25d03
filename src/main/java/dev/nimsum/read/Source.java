package dev.nimsum.read;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.fs.Path;

/** Where a job's rows will come from. The output is checked against it before it is opened. */
@FunctionalInterface
public interface Source {
  Input open() throws IOException;

  /** The folders that are read whole, and every file that is read. */
  default List<Path> paths() {
    return List.of();
  }

  /** For the summary, the fields of each input that the user named. */
  default List<Map<String, Object>> describe() {
    return List.of();
  }
}
