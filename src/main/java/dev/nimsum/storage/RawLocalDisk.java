package dev.nimsum.storage;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import java.io.BufferedOutputStream;
import java.io.File;
import java.io.FileInputStream;
import java.io.FileNotFoundException;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.AtomicMoveNotSupportedException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.io.output.ProxyOutputStream;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileAlreadyExistsException;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.util.Progressable;
import org.jspecify.annotations.Nullable;

/**
 * Local files through {@code java.nio}. Without its native library, which Spark does not ship,
 * Hadoop's own class starts a {@code chmod} process for each file and an {@code ls} for each
 * status.
 */
final class RawLocalDisk extends RawLocalFileSystem {

  private static final int WRITE_BUFFER_BYTES = 32 << 10;
  private static final long BLOCK_BYTES = 32 << 20;

  @Override
  public String getScheme() {
    return "file";
  }

  @Override
  public FSDataInputStream open(Path path, int bufferSize) throws IOException {
    if (!pathToFile(path).exists()) {
      // This fails with the operating system's reason, such as a loop of links.
      new FileInputStream(pathToFile(path)).close();
    }
    return super.open(path, bufferSize);
  }

  @Override
  public FSDataOutputStream create(
      Path path,
      @Nullable FsPermission permission,
      boolean overwrite,
      int bufferSize,
      short replication,
      long blockSize,
      @Nullable Progressable progress)
      throws IOException {
    mkdirs(path.getParent());
    return createInFolder(path, overwrite);
  }

  FSDataOutputStream createInFolder(Path path, boolean overwrite) throws IOException {
    File file = pathToFile(path);
    if (!overwrite && !file.createNewFile()) {
      throw new FileAlreadyExistsException(file + " exists already");
    }
    OutputStream output =
        new ProxyOutputStream(new FileOutputStream(file)) {
          @Override
          protected void handleIOException(IOException failure) throws IOException {
            throw new IOException("cannot write " + file + ": " + failure.getMessage());
          }
        };
    return new FSDataOutputStream(new BufferedOutputStream(output, WRITE_BUFFER_BYTES), null);
  }

  @Override
  public boolean mkdirs(Path path) throws IOException {
    File folder = pathToFile(path);
    if (!folder.isDirectory()) {
      Files.createDirectories(folder.toPath());
    }
    return true;
  }

  @Override
  public boolean mkdirs(Path path, FsPermission permission) throws IOException {
    return mkdirs(path);
  }

  /** Throws where the inherited method would hide the failure and copy file by file. */
  @Override
  public boolean rename(Path source, Path target) throws IOException {
    File from = pathToFile(source);
    File to = pathToFile(target);
    if (from.renameTo(to)) {
      return true;
    }
    try {
      File place = to.isDirectory() ? new File(to, from.getName()) : to;
      Files.move(from.toPath(), place.toPath(), ATOMIC_MOVE);
      return true;
    } catch (NoSuchFileException e) {
      return false;
    } catch (AtomicMoveNotSupportedException e) {
      return super.rename(source, target);
    }
  }

  @Override
  public FileStatus getFileStatus(Path path) throws IOException {
    java.nio.file.Path file = pathToFile(path).toPath();
    try {
      return status(file, Files.readAttributes(file, BasicFileAttributes.class));
    } catch (AccessDeniedException e) {
      throw e;
    } catch (FileSystemException e) {
      throw new FileNotFoundException(file + " does not exist");
    }
  }

  @Override
  public FileStatus[] listStatus(Path path) throws IOException {
    FileStatus self = getFileStatus(path);
    if (!self.isDirectory()) {
      return new FileStatus[] {self};
    }
    List<FileStatus> found = new ArrayList<>();
    try (DirectoryStream<java.nio.file.Path> entries =
        Files.newDirectoryStream(pathToFile(path).toPath())) {
      for (java.nio.file.Path entry : entries) {
        try {
          found.add(status(entry, attributes(entry)));
        } catch (NoSuchFileException e) {
          // Deleted since the folder was read.
        }
      }
    }
    return found.toArray(FileStatus[]::new);
  }

  @Override
  public void setPermission(Path path, FsPermission permission) throws IOException {
    var view = Files.getFileAttributeView(pathToFile(path).toPath(), PosixFileAttributeView.class);
    if (view != null) {
      view.setPermissions(
          PosixFilePermissions.fromString(
              permission.getUserAction().SYMBOL
                  + permission.getGroupAction().SYMBOL
                  + permission.getOtherAction().SYMBOL));
    }
  }

  /** A broken link is listed as a file, so that reading it fails instead of rows going missing. */
  private static BasicFileAttributes attributes(java.nio.file.Path entry) throws IOException {
    try {
      return Files.readAttributes(entry, BasicFileAttributes.class);
    } catch (FileSystemException e) {
      return Files.readAttributes(entry, BasicFileAttributes.class, NOFOLLOW_LINKS);
    }
  }

  private static FileStatus status(java.nio.file.Path file, BasicFileAttributes attributes) {
    return new FileStatus(
        attributes.size(),
        attributes.isDirectory(),
        1,
        BLOCK_BYTES,
        attributes.lastModifiedTime().toMillis(),
        Locations.of(file));
  }
}
