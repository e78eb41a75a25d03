package dev.nimsum.commit;

import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.commons.io.function.IOBiConsumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.DelegateToFileSystem;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.permission.FsPermission;

/**
 * The local disk as {@code store://disk/}, which nimsum takes for an object store. Like ABFS, it
 * shows a file while it is written, and its committer renames.
 */
public final class FakeStore extends RawLocalFileSystem {
  /** Set to make the next rename fail. */
  static final AtomicBoolean IS_DOWN = new AtomicBoolean();

  /** Hears of each rename before it is made. */
  static volatile IOBiConsumer<Path, Path> onRename = (from, to) -> {};

  /** The same store for Hadoop's other interface, which Delta's log uses. */
  public static final class Context extends DelegateToFileSystem {
    public Context(URI uri, Configuration hadoop) throws IOException, URISyntaxException {
      super(uri, new FakeStore(), hadoop, "store", false);
    }
  }

  @Override
  public boolean rename(Path from, Path to) throws IOException {
    onRename.accept(from, to);
    return !IS_DOWN.getAndSet(false) && super.rename(from, to);
  }

  @Override
  public String getScheme() {
    return "store";
  }

  @Override
  public URI getUri() {
    return URI.create("store://disk/");
  }

  /** Hadoop would start a process for each. */
  @Override
  public void setPermission(Path path, FsPermission permission) {}

  /** The same. */
  @Override
  public FileStatus getFileStatus(Path path) throws IOException {
    FileStatus real = super.getFileStatus(path);
    return new FileStatus(
        real.getLen(), real.isDirectory(), 1, 1, real.getModificationTime(), real.getPath());
  }
}
