package dev.nimsum.storage;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** A path together with its file system, whose operations throw where Hadoop's return false. */
public record StoredPath(FileSystem fileSystem, Path path) {
  /** The place that a path leads to, after symbolic links. */
  public static StoredPath real(Path path, Configuration configuration) throws IOException {
    return new StoredPath(path.getFileSystem(configuration), Locations.real(path));
  }

  public String name() {
    return path.getName();
  }

  public StoredPath parent() {
    return new StoredPath(fileSystem, path.getParent());
  }

  public StoredPath child(String name) {
    return new StoredPath(fileSystem, Locations.child(path, name));
  }

  /** The way down to this path from a folder above it. */
  public String below(StoredPath folder) {
    return path.toUri()
        .getPath()
        .substring(folder.path.toUri().getPath().length())
        .replaceFirst("^/", "");
  }

  /** Whether the other path is this one or lies in it, going by their spelling. */
  public boolean holds(Path other) {
    return (other + "/").startsWith(path + "/");
  }

  public StoredPath withSuffix(String suffix) {
    return parent().child(name() + suffix);
  }

  public boolean isLocal() {
    return Locations.isLocal(path);
  }

  public java.nio.file.Path local() {
    return Locations.toLocal(path);
  }

  /** Any file system that is not known to rename atomically is treated as an object store. */
  public boolean isOnObjectStore() {
    return !Mounts.renamesAtomically(fileSystem, path);
  }

  /** Whether a path is a device or pipe, which must be written into and never replaced. */
  public static boolean isDevice(Path path) throws IOException {
    if (!Locations.isLocal(path)) {
      return false;
    }
    java.nio.file.Path file = Locations.toLocal(path);
    return file.toString().matches("/dev/(stdout|stderr|fd/\\d+)")
        || (Files.exists(file) && Files.readAttributes(file, BasicFileAttributes.class).isOther());
  }

  public boolean exists() throws IOException {
    return fileSystem.exists(path);
  }

  public boolean isFolder() throws IOException {
    try {
      return fileSystem.getFileStatus(path).isDirectory();
    } catch (FileNotFoundException e) {
      return false;
    }
  }

  public boolean isLink() {
    return Locations.isLink(path);
  }

  /** The entries of this folder by name; none if it does not exist. */
  public List<StoredPath> list() throws IOException {
    try {
      return Arrays.stream(fileSystem.listStatus(path))
          .map(status -> status.getPath().getName())
          .sorted()
          .map(this::child)
          .toList();
    } catch (FileNotFoundException e) {
      return List.of();
    }
  }

  /** The files in this folder at any depth; none if it does not exist. */
  public List<StoredPath> files() throws IOException {
    List<StoredPath> files = new ArrayList<>();
    addFiles(files);
    return files;
  }

  private void addFiles(List<StoredPath> files) throws IOException {
    try {
      if ("s3a".equals(path.toUri().getScheme())) {
        // There one request lists a thousand files, whatever their folders.
        for (var all = fileSystem.listFiles(path, true); all.hasNext(); ) {
          files.add(new StoredPath(fileSystem, all.next().getPath()));
        }
        return;
      }
      for (FileStatus entry : fileSystem.listStatus(path)) {
        StoredPath place = child(entry.getPath().getName());
        if (entry.isDirectory()) {
          place.addFiles(files);
        } else {
          files.add(place);
        }
      }
    } catch (FileNotFoundException e) {
      // A folder that another job has just deleted must not end the search in the others.
    }
  }

  public long size() throws IOException {
    return fileSystem.getFileStatus(path).getLen();
  }

  public StoredPath makeFolder() throws IOException {
    if (!fileSystem.mkdirs(path)) {
      throw new IOException("cannot make the folder " + this);
    }
    return this;
  }

  public InputStream open() throws IOException {
    return fileSystem.open(path);
  }

  public FSDataOutputStream create() throws IOException {
    return fileSystem.create(path, true);
  }

  /**
   * Creates this file with the folders on the way from {@code top}. On a local disk it fails if
   * {@code top} is gone, so that a task that is still running cannot bring back a deleted folder.
   */
  public FSDataOutputStream createBelow(StoredPath top) throws IOException {
    if (!(fileSystem instanceof LocalDisk disk) || !top.holds(path)) {
      return create();
    }
    parent().makeBelow(top);
    return ((RawLocalDisk) disk.getRaw()).createInFolder(path, true);
  }

  private void makeBelow(StoredPath top) throws IOException {
    if (path.depth() > top.path.depth() && !isFolder()) {
      parent().makeBelow(top);
      try {
        Files.createDirectory(local());
      } catch (FileAlreadyExistsException byAnotherTask) {
        // Then it is there all the same.
      }
    }
  }

  public void write(byte[] bytes) throws IOException {
    try (OutputStream out = create()) {
      out.write(bytes);
    }
  }

  public byte[] read() throws IOException {
    try (InputStream in = open()) {
      return in.readAllBytes();
    }
  }

  public void copyTo(OutputStream out) throws IOException {
    try (InputStream in = open()) {
      in.transferTo(out);
    }
  }

  public void moveTo(StoredPath target) throws IOException {
    if (!fileSystem.rename(path, target.path)) {
      throw new IOException("cannot move " + this + " to " + target);
    }
  }

  /** Deletes this file or folder with all that it holds, if it exists. */
  public void delete() throws IOException {
    if (!fileSystem.delete(path, true) && exists()) {
      throw new IOException("cannot delete " + this);
    }
  }

  /** Deletes this folder unless something is in it, and says whether it is gone. */
  public boolean deleteIfEmpty() {
    try {
      return fileSystem.delete(path, false) || !exists();
    } catch (IOException notEmpty) {
      return false;
    }
  }

  /** Deletes this folder and those in it, as far as they hold no file. */
  public void deleteEmptyFolders() throws IOException {
    try {
      for (FileStatus entry : fileSystem.listStatus(path)) {
        if (entry.isDirectory()) {
          child(entry.getPath().getName()).deleteEmptyFolders();
        }
      }
    } catch (FileNotFoundException e) {
      return;
    }
    if (isFolder()) {
      deleteIfEmpty();
    }
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof StoredPath place && path.equals(place.path);
  }

  @Override
  public int hashCode() {
    return path.hashCode();
  }

  @Override
  public String toString() {
    return Locations.display(path);
  }
}
