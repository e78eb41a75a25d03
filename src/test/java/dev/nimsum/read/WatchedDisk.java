package dev.nimsum.read;

import java.io.IOException;
import java.net.URI;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.permission.FsPermission;

/**
 * The local disk as {@code watched://disk/}. A job whose output is there shows the moment between
 * its planning and its reading: Hadoop's committer then makes the folder for the tasks' files.
 */
public final class WatchedDisk extends RawLocalFileSystem {
  static final AtomicReference<Callable<?>> AFTER_PLANNING = new AtomicReference<>();

  @Override
  public String getScheme() {
    return "watched";
  }

  @Override
  public URI getUri() {
    return URI.create("watched://disk/");
  }

  @Override
  public boolean mkdirs(Path path) throws IOException {
    Callable<?> step =
        path.toString().contains("_temporary") ? AFTER_PLANNING.getAndSet(null) : null;
    try {
      if (step != null) {
        step.call();
      }
    } catch (Exception e) {
      throw new AssertionError(e);
    }
    return super.mkdirs(path);
  }

  /** Hadoop would start a process for each. */
  @Override
  public void setPermission(Path path, FsPermission permission) {}
}
