package dev.nimsum.read.files;

import dev.nimsum.storage.Locations;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** Finds the {@link StreamLog} that a folder comes under, and reads each log once. */
final class StreamFolders {
  private final Configuration configuration;
  private final Map<Path, @Nullable StreamLog> logs = new HashMap<>();

  StreamFolders(Configuration configuration) {
    this.configuration = configuration;
  }

  boolean anyFound() {
    return logs.values().stream().anyMatch(Objects::nonNull);
  }

  /** Looks for the folder's log, unless that is known. */
  void discover(Path folder) throws IOException {
    if (!logs.containsKey(folder)) {
      record(folder, hasLog(folder));
    }
  }

  /** As {@link #discover}, but with no request to the file system. */
  void learn(Path folder, FileStatus[] entries) throws IOException {
    if (!logs.containsKey(folder)) {
      record(folder, Arrays.stream(entries).anyMatch(StreamFolders::isLog));
    }
  }

  @Nullable StreamLog logOf(Path folder) throws IOException {
    discover(folder);
    return logs.get(folder);
  }

  /** A stream makes no subfolders but partitions, so only those lead further up. */
  private void record(Path folder, boolean hasLog) throws IOException {
    if (hasLog) {
      logs.put(folder, new StreamLog(folder.getFileSystem(configuration), folder));
    } else {
      logs.put(folder, folder.getName().contains("=") ? logOf(folder.getParent()) : null);
    }
  }

  private static boolean isLog(FileStatus entry) {
    return entry.getPath().getName().equals(StreamLog.NAME);
  }

  private boolean hasLog(Path folder) throws IOException {
    FileSystem files = folder.getFileSystem(configuration);
    try {
      return files.exists(Locations.child(folder, StreamLog.NAME));
    } catch (AccessDeniedException onlyTheNamedFilesMayBeRead) {
      return false;
    }
  }
}
