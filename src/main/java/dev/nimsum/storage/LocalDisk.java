package dev.nimsum.storage;

import java.io.IOException;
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
 * buffers for one. {@link RawLocalDisk} does the work.
 */
public final class LocalDisk extends LocalFileSystem {
  public LocalDisk() {
    super(new RawLocalDisk());
    setWriteChecksum(false);
    setVerifyChecksum(false);
  }

  /** Makes {@code file:} paths use this class under the given settings, which it returns. */
  public static Configuration install(Configuration configuration) {
    configuration.set("fs.file.impl", LocalDisk.class.getName());
    // Hadoop caches by scheme, and Spark may have put the stock class there already.
    configuration.setBoolean("fs.file.impl.disable.cache", true);
    return configuration;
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
