package dev.nimsum.commit;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.nimsum.storage.ParallelIo;
import dev.nimsum.storage.StoredPath;
import dev.nimsum.storage.Uploads;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * A run that is at work in a folder on an object store, or was killed there, and what can be shown
 * to be its own: whatever has its tag in its name, and the files that it has claimed.
 *
 * <p>Its marker is {@code _runs/TAG.pending}, with a claimed name on each line.
 */
record PendingRun(StoredPath result, String tag) {
  private static final String ENDING = ".pending";

  static List<PendingRun> allIn(StoredPath result) throws IOException {
    return result.child(Place.RUNS).list().stream()
        .map(StoredPath::name)
        .filter(name -> name.matches("\\d+T\\d+Z-\\w+\\" + ENDING))
        .map(name -> new PendingRun(result, name.replace(ENDING, "")))
        .toList();
  }

  /** False once it is settled, which a later run does if it takes this one for dead. */
  boolean isMarked() throws IOException {
    return marker().exists();
  }

  void mark() throws IOException {
    marker().write(new byte[0]);
  }

  void unmark() throws IOException {
    marker().delete();
  }

  /** Takes names for files that are about to appear. It refuses any that is taken. */
  void claim(List<String> names) throws IOException {
    List<String> untagged = names.stream().filter(name -> !name.contains(tag)).toList();
    if (untagged.isEmpty()) {
      return;
    }
    int taken = ParallelIo.map(untagged, name -> result.child(name).exists()).indexOf(true);
    if (taken >= 0) {
      throw new IOException(
          "another job has written %s meanwhile, so this one stores nothing. Choose another path"
              .formatted(result.child(untagged.get(taken))));
    }
    List<String> all = new ArrayList<>(claims());
    all.addAll(untagged);
    marker().write((String.join("\n", all) + "\n").getBytes(UTF_8));
  }

  List<String> claims() throws IOException {
    String text = isMarked() ? new String(marker().read(), UTF_8) : "";
    // A line that was cut off might name a folder.
    return text.substring(0, text.lastIndexOf('\n') + 1).lines().toList();
  }

  void abortUploads() {
    Uploads.abort(result, file -> file.name().contains(tag));
  }

  /** Deletes its files but not its marker, and the folders that this leaves empty. */
  void deleteFiles() throws IOException {
    Set<String> claims = new HashSet<>(claims());
    List<StoredPath> own = new ArrayList<>();
    for (StoredPath file : result.files()) {
      String name = file.below(result);
      if (!file.equals(marker())
          && (name.contains(tag) || claims.contains(name) || listsOwnUploads(file))) {
        own.add(file);
      }
    }
    ParallelIo.map(own, file -> file.fileSystem().delete(file.path(), false));
    for (StoredPath folder : own.stream().map(StoredPath::parent).distinct().toList()) {
      while (!folder.equals(result) && folder.deleteIfEmpty()) {
        folder = folder.parent();
      }
    }
  }

  /** An earlier release gave the committer's files no tag. */
  private boolean listsOwnUploads(StoredPath file) throws IOException {
    try {
      return file.name().endsWith(".pendingset") && new String(file.read(), UTF_8).contains(tag);
    } catch (FileNotFoundException ofAJobThatHasEnded) {
      return false;
    }
  }

  private StoredPath marker() {
    return result.child(Place.RUNS).child(tag + ENDING);
  }
}
