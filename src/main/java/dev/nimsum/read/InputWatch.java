package dev.nimsum.read;

import dev.nimsum.error.Refusal;
import dev.nimsum.storage.FileVersion;
import dev.nimsum.storage.Locations;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/**
 * Stops a job whose input files change under it. The driver notes their versions before it opens
 * any, and compares them once all reading is over. That covers every reader and every pass, and
 * asks nothing of tasks, whose machines may each have their own copy of a local file.
 */
public final class InputWatch {
  private final List<Path> paths;
  private final Configuration configuration;
  private final Map<Path, FileVersion> versions;
  private boolean finished;

  /** Watches those of the paths that are files. */
  public InputWatch(List<Path> paths, Configuration configuration) throws IOException {
    this.paths = paths;
    this.configuration = configuration;
    versions = FileVersion.ofAll(paths, configuration);
  }

  /** Call this after the last read, and before the result is committed. */
  public void finish() throws IOException {
    finished = true;
    Map<Path, FileVersion> now = FileVersion.ofAll(paths, configuration);
    for (Path path : paths) {
      FileVersion version = versions.get(path);
      if (version != null && !version.equals(now.get(path))) {
        throw Refusal.BAD_INPUT.because(
            "%s %s while the job was reading its input, so nothing was written. Run again once the input is complete, or read a copy",
            Locations.display(path), now.containsKey(path) ? "changed" : "was removed");
      }
    }
  }

  /** A file that changes makes readers fail in many ways, so this throws that cause if it can. */
  public void explain(Exception failure) {
    try {
      if (!finished) {
        finish();
      }
    } catch (IOException cannotTell) {
      failure.addSuppressed(cannotTell);
    }
  }
}
