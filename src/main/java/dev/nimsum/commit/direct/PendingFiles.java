package dev.nimsum.commit.direct;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.nimsum.commit.workspace.Workspace;
import dev.nimsum.storage.ParallelIo;
import dev.nimsum.storage.StoredPath;
import dev.nimsum.storage.Uploads;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * The notes by which a run's data files are found again, until it is known whether the table has
 * them. They lie beside the table's history, and only the holder of its lock touches them. Each is
 * written once, before what it speaks of is done.
 *
 * <pre>
 * pending-TAG/folder           where the files go
 * pending-TAG/files-N          their names
 * pending-TAG/commit-POSITION  where the table's log ended before the run tried to commit them
 * </pre>
 */
public record PendingFiles(StoredPath history, String tag) {
  private static final String PREFIX = "pending-";
  private static final String FILES = "files-";
  private static final String COMMIT = "commit-";

  /** What a table's log can tell of a commit whose outcome was not known. */
  public interface Log {
    boolean hasCommitted(String run) throws IOException;

    /** As {@link TableLibrary#surelyLacks}. */
    boolean surelyLacks(List<String> files, @Nullable String position) throws IOException;
  }

  public static List<PendingFiles> allIn(StoredPath history) throws IOException {
    return history.list().stream()
        .filter(entry -> entry.name().startsWith(PREFIX))
        .map(entry -> new PendingFiles(history, entry.name().substring(PREFIX.length())))
        .toList();
  }

  /** Returns the run's work folder, which readers and the table's clean-ups pass over. */
  StoredPath begin(StoredPath dataFolder) throws IOException {
    write("folder", List.of(history.path().toString(), dataFolder.path().toString()));
    return workIn(dataFolder).makeFolder();
  }

  void claim(List<String> names) throws IOException {
    write(FILES + notes().list().size(), names);
  }

  /** This note is all in its name, so it cannot be cut off. */
  void attempt(String position) throws IOException {
    write(COMMIT + position, List.of());
  }

  /**
   * Clears up after a run that was stopped. A commit that it had tried may arrive late, but not
   * once another has {@code overtaken} it; and a log that has lost entries may have lost that one.
   */
  public void settle(Log log, boolean overtaken) throws IOException {
    String position =
        notesOf(COMMIT).stream()
            .map(note -> note.name().substring(COMMIT.length()))
            .findFirst()
            .orElse(null);
    if (log.hasCommitted(tag)) {
      forget();
    } else if (position == null || overtaken) {
      List<String> files = claimed();
      if (files.isEmpty() || log.surelyLacks(files, position)) {
        deleteFiles();
      } else {
        forget();
      }
    }
  }

  private List<String> claimed() throws IOException {
    List<String> names = new ArrayList<>();
    for (StoredPath note : notesOf(FILES)) {
      names.addAll(read(note));
    }
    return names;
  }

  /** For a run whose files the table surely lacks. */
  void deleteFiles() throws IOException {
    StoredPath folder = dataFolder();
    if (folder != null) {
      List<StoredPath> files = claimed().stream().map(folder::child).toList();
      Uploads.abort(folder, file -> file.name().contains(tag));
      ParallelIo.map(files, file -> file.fileSystem().delete(file.path(), false));
      for (StoredPath inner : files.stream().map(StoredPath::parent).distinct().toList()) {
        while (!inner.equals(folder) && inner.deleteIfEmpty()) {
          inner = inner.parent();
        }
      }
      deleteCommitterFolders(folder);
    }
    forget();
  }

  /** S3A's magic committer keeps what tasks have uploaded in a folder with the run's tag. */
  private void deleteCommitterFolders(StoredPath folder) throws IOException {
    for (StoredPath entry : folder.isOnObjectStore() ? folder.list() : List.<StoredPath>of()) {
      for (StoredPath job : entry.name().equals("__magic") ? entry.list() : List.of(entry)) {
        if (entry.name().startsWith("__magic") && job.name().contains(tag)) {
          job.delete();
          entry.deleteIfEmpty();
        }
      }
    }
  }

  /** Leaves the files where they are. Their names go first, so that no later run deletes them. */
  void forget() throws IOException {
    for (StoredPath note : notesOf(FILES)) {
      note.delete();
    }
    StoredPath folder = dataFolder();
    if (folder != null) {
      Workspace.discard(workIn(folder));
    }
    notes().delete();
  }

  /** Null in the copy of a table, whose notes speak of the files of the original. */
  private @Nullable StoredPath dataFolder() throws IOException {
    List<String> lines = read(notes().child("folder"));
    if (lines.size() < 2 || !lines.get(0).equals(history.path().toString())) {
      return null;
    }
    Path path = new Path(lines.get(1));
    return new StoredPath(path.getFileSystem(history.fileSystem().getConf()), path);
  }

  private StoredPath workIn(StoredPath dataFolder) {
    return dataFolder.child("_nimsum-" + tag);
  }

  private List<StoredPath> notesOf(String kind) throws IOException {
    return notes().list().stream().filter(note -> note.name().startsWith(kind)).toList();
  }

  private StoredPath notes() {
    return history.child(PREFIX + tag);
  }

  private void write(String note, List<String> lines) throws IOException {
    StringBuilder text = new StringBuilder();
    lines.forEach(line -> text.append(line).append('\n'));
    notes().child(note).write(text.toString().getBytes(UTF_8));
  }

  /** Without a line that was cut off. */
  private static List<String> read(StoredPath note) throws IOException {
    String text = note.exists() ? new String(note.read(), UTF_8) : "";
    return text.substring(0, text.lastIndexOf('\n') + 1).lines().toList();
  }
}
