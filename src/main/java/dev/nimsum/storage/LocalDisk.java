package dev.nimsum.storage;

import java.io.IOException;
import java.io.UncheckedIOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.util.Progressable;

/**
 * The {@code file:} file system without checksum files: it writes none and believes none.
 *
 * <p>It extends {@link LocalFileSystem} only because Hadoop casts to that class, in S3A's disk
 * buffers for one. {@link RawLocalDisk} does the work. With Hadoop's own classes, a job takes 1.26
 * times as long (docs/reference/performance.md, "Fast paths").
 */
public final class LocalDisk extends LocalFileSystem {
  private static final String IMPLEMENTATION_SETTING = "fs.file.impl";

  public LocalDisk() {
    super(new RawLocalDisk());
    setWriteChecksum(false);
    setVerifyChecksum(false);
  }

  /** Makes {@code file:} paths use this class under the given settings, which it returns. */
  public static Configuration install(Configuration configuration) {
    configuration.set(IMPLEMENTATION_SETTING, LocalDisk.class.getName());
    takeOverCache(configuration);
    return configuration;
  }

  /**
   * Puts this class in Hadoop's cache, if the settings ask for it, in place of the stock one that
   * Spark may have left there. Switching the cache off would not do: S3A looks the local file
   * system up with its own class loader, which need not see this jar.
   */
  static synchronized void takeOverCache(Configuration configuration) {
    if (!LocalDisk.class.getName().equals(configuration.get(IMPLEMENTATION_SETTING))) {
      return;
    }
    try {
      LocalFileSystem cached = getLocal(configuration);
      if (!(cached instanceof LocalDisk)) {
        // Closing drops it from the cache; whoever holds it can go on using it.
        cached.close();
        getLocal(configuration);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public FSDataInputStream open(Path file, int bufferSize) throws IOException {
    return fs.open(file, bufferSize);
  }

  /** Leaves permissions to the process's umask, as other programs do. */
  @Override
  public FSDataOutputStream create(
      Path file,
      FsPermission permission,
      boolean overwrite,
      int bufferSize,
      short replication,
      long blockSize,
      Progressable progress)
      throws IOException {
    return super.create(file, null, overwrite, bufferSize, replication, blockSize, progress);
  }

  /** Still asked for, to remove stale ones; the inherited method fails on a colon in the name. */
  @Override
  public Path getChecksumFile(Path file) {
    return Locations.sibling(makeQualified(file), "." + file.getName() + ".crc");
  }
}
