package dev.nimsum.commit;

import dev.nimsum.storage.Locations;
import dev.nimsum.storage.StoredPath;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Collection;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** The file that {@code --summary} names, which a reader never finds half written. */
public final class SummaryFile {
  private SummaryFile() {}

  /** Refuses a path that is a folder, or whose writing would destroy one of the given files. */
  public static void check(Path path, Collection<Path> inputFiles, Configuration configuration)
      throws IOException {
    if (!StoredPath.isDevice(path)) {
      StoredPath file = StoredPath.real(path, configuration);
      new OverwriteGuard(true, inputFiles, configuration).checkApartFromInputs("--summary", file);
      OverwriteGuard.checkNotSpecial("--summary", file);
    }
  }

  /** Throws {@link AlreadyDone} if the file holds an outcome of this application. */
  public static void checkNotFrom(String application, Path path, Configuration configuration)
      throws IOException {
    if (!StoredPath.isDevice(path)) {
      StoredSummary.read(StoredPath.real(path, configuration)).checkNotFrom(application);
    }
  }

  /** Writes the file, in place of any earlier one. */
  public static void write(Path path, byte[] bytes, Configuration configuration)
      throws IOException {
    if (StoredPath.isDevice(path)) {
      try (OutputStream out = new FileOutputStream(Locations.toLocal(path).toFile(), true)) {
        out.write(bytes);
      }
      return;
    }
    StoredPath file = StoredPath.real(path, configuration);
    OverwriteGuard.checkNotSpecial("--summary", file);
    if (file.isOnObjectStore()) {
      // An upload appears whole or not at all.
      file.write(bytes);
      return;
    }
    StoredPath draft = file.parent().child(Workspace.PREFIX + UUID.randomUUID());
    try {
      draft.write(bytes);
      Permissions.copy(file, draft);
      if (!file.isLocal()) {
        // Only a local rename replaces its target.
        file.delete();
      }
      draft.moveTo(file);
    } finally {
      draft.delete();
    }
  }
}
