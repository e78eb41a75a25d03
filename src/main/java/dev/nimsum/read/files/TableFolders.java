package dev.nimsum.read.files;

import dev.nimsum.error.Refusal;
import dev.nimsum.error.Setting;
import dev.nimsum.error.UsageException;
import dev.nimsum.storage.Locations;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.util.HashSet;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RemoteIterator;
import org.apache.hadoop.security.AccessControlException;

/**
 * Refuses the files of a Delta, Iceberg or Hudi table, of which only its log can tell the rows that
 * still count. The log may lie inside the input, or anywhere above it.
 */
final class TableFolders {
  private static final Set<String> LOG_FOLDERS = Set.of("_delta_log", ".hoodie");
  private static final Pattern ICEBERG_LOG = Pattern.compile(".*\\d.*\\.metadata\\.json(\\.gz)?");

  private final Configuration configuration;
  private final Set<Path> withoutLog = new HashSet<>();
  private final Set<Path> outsideTables = new HashSet<>();

  TableFolders(Configuration configuration) {
    this.configuration = configuration;
  }

  /** Refuses an entry of a folder, or a match of a glob, that is a table's log. */
  static void checkNotLog(Path entry) {
    if (LOG_FOLDERS.contains(entry.getName())) {
      throw refusal(entry.getParent(), "is");
    }
    if (ICEBERG_LOG.matcher(entry.getName()).matches()) {
      Path folder = entry.getParent();
      throw refusal(folder.getName().equals("metadata") ? folder.getParent() : folder, "is");
    }
  }

  /** Spares the requests for a folder that has been listed. */
  void learn(Path folder, FileStatus[] entries) {
    if (Stream.of(entries).noneMatch(entry -> LOG_FOLDERS.contains(entry.getPath().getName()))) {
      withoutLog.add(folder);
    }
  }

  /** Refuses a file that lies among the data of a table. Tables keep no rows in text. */
  void check(Path file) throws IOException {
    if (file.getName().toLowerCase(Locale.ROOT).endsWith(".parquet")
        && (!outsideTables.contains(file.getParent()) || Locations.isLink(file))) {
      checkAbove(file.getParent(), file);
      checkAbove(Locations.real(file).getParent(), file);
    }
  }

  private void checkAbove(Path lowest, Path file) throws IOException {
    for (Path up = lowest; up != null && outsideTables.add(up); up = up.getParent()) {
      boolean isIceberg = up.getName().equals("data") && isIcebergTable(up.getParent());
      if (isIceberg || (!withoutLog.contains(up) && hasLog(up))) {
        throw refusal(
            isIceberg ? up.getParent() : up, "holds " + Locations.display(file) + ", and is");
      }
      if (up.getName().matches("[._][^=]*") && !up.getName().equals("_change_data")) {
        // A table leaves hidden folders to others.
        return;
      }
    }
  }

  private boolean hasLog(Path folder) throws IOException {
    FileSystem files = folder.getFileSystem(configuration);
    try {
      for (String log : LOG_FOLDERS) {
        if (files.exists(Locations.child(folder, log))) {
          return true;
        }
      }
    } catch (AccessDeniedException | AccessControlException onlyTheInputMayBeRead) {
      // Then nothing shows a table.
    }
    return false;
  }

  private boolean isIcebergTable(Path folder) throws IOException {
    try {
      RemoteIterator<FileStatus> entries =
          folder
              .getFileSystem(configuration)
              .listStatusIterator(Locations.child(folder, "metadata"));
      while (entries.hasNext()) {
        if (ICEBERG_LOG.matcher(entries.next().getPath().getName()).matches()) {
          return true;
        }
      }
    } catch (FileNotFoundException | AccessDeniedException | AccessControlException e) {
      // Then nothing shows a table.
    }
    return false;
  }

  private static UsageException refusal(Path table, String verb) {
    return Refusal.BAD_INPUT.because(
        "%s %s a table whose files may hold deleted rows. Read it with %s, and choose rows with %s",
        Locations.display(table), verb, Setting.INPUT_TABLE, Setting.WHERE);
  }
}
