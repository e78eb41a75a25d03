package dev.nimsum.storage;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.EtagSource;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hdfs.protocol.HdfsFileStatus;
import org.apache.hadoop.security.AccessControlException;

/**
 * What differs after a file has been changed, found without opening it.
 *
 * @param identity tells files apart that were given one length and one time, as by {@code cp -p}
 */
public record FileVersion(long length, long modified, Object identity) {
  /** An object store lists 1,000 files for the price of asking about one. */
  private static final int FEWEST_TO_LIST = 16;

  private static final boolean UNIX =
      FileSystems.getDefault().supportedFileAttributeViews().contains("unix");

  /** The versions of those paths that are files. */
  public static Map<Path, FileVersion> ofAll(List<Path> paths, Configuration configuration)
      throws IOException {
    Map<Path, List<Path>> byFolder =
        paths.stream()
            .distinct()
            .filter(path -> !path.isRoot())
            .collect(Collectors.groupingBy(Path::getParent));
    List<List<Path>> requests = new ArrayList<>();
    for (List<Path> siblings : byFolder.values()) {
      if (siblings.size() >= FEWEST_TO_LIST) {
        requests.add(siblings);
      } else {
        siblings.forEach(path -> requests.add(List.of(path)));
      }
    }
    Map<Path, FileVersion> versions = new HashMap<>();
    ParallelIo.map(requests, siblings -> ofSiblings(siblings, configuration))
        .forEach(versions::putAll);
    return versions;
  }

  private static Map<Path, FileVersion> ofSiblings(List<Path> paths, Configuration configuration)
      throws IOException {
    FileSystem files = paths.get(0).getFileSystem(configuration);
    Map<String, FileStatus> listed =
        paths.size() == 1 || Locations.isLocal(paths.get(0))
            ? Map.of()
            : listing(files, paths.get(0).getParent());
    Map<Path, FileVersion> versions = new HashMap<>();
    for (Path path : paths) {
      try {
        FileStatus status = listed.get(path.getName());
        status = status == null ? files.getFileStatus(path) : status;
        if (status.isFile()) {
          versions.put(
              path,
              new FileVersion(status.getLen(), status.getModificationTime(), identity(status)));
        }
      } catch (FileNotFoundException | FileSystemException unreadable) {
        // It has no version.
      }
    }
    return versions;
  }

  /** A folder's entries by name; none if it is gone, or if its files may only be read. */
  private static Map<String, FileStatus> listing(FileSystem files, Path folder) throws IOException {
    Map<String, FileStatus> entries = new HashMap<>();
    try {
      for (FileStatus entry : files.listStatus(folder)) {
        entries.put(entry.getPath().getName(), entry);
      }
      return entries;
    } catch (FileNotFoundException | AccessDeniedException | AccessControlException unlisted) {
      return Map.of();
    }
  }

  private static Object identity(FileStatus status) throws IOException {
    if (UNIX && Locations.isLocal(status.getPath())) {
      return Files.readAttributes(Locations.toLocal(status.getPath()), "unix:ino,ctime");
    }
    if (status instanceof EtagSource object) {
      return Objects.toString(object.getEtag());
    }
    return status instanceof HdfsFileStatus file ? file.getFileId() : 0;
  }
}
