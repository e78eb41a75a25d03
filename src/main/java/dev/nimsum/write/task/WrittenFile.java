package dev.nimsum.write.task;

import dev.nimsum.storage.ParallelIo;
import dev.nimsum.storage.StoredPath;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;

/**
 * A file as its writer left it. A committer does not notice if one gets lost on the way.
 *
 * @param name relative to the result's folder
 */
public record WrittenFile(String name, long bytes) implements Serializable {
  /** Throws unless the folder holds each of the files at its full size. */
  public static void checkInPlace(List<WrittenFile> files, StoredPath folder) throws IOException {
    int missing = ParallelIo.map(files, file -> file.isIn(folder)).indexOf(false);
    if (missing >= 0) {
      throw new IOException(
          "%s was written, but is now missing or changed. Is another job at work in %s? Run this one again"
              .formatted(folder.child(files.get(missing).name), folder));
    }
  }

  /** Moves the files to the same names in another folder. */
  public static void move(List<WrittenFile> files, StoredPath from, StoredPath to)
      throws IOException {
    ParallelIo.map(
        files.stream().map(file -> to.child(file.name).parent()).distinct().toList(),
        StoredPath::makeFolder);
    ParallelIo.map(
        files,
        file -> {
          from.child(file.name).moveTo(to.child(file.name));
          return file;
        });
  }

  private boolean isIn(StoredPath folder) throws IOException {
    try {
      return folder.fileSystem().getFileStatus(folder.child(name).path()).getLen() == bytes;
    } catch (FileNotFoundException e) {
      return false;
    }
  }
}
