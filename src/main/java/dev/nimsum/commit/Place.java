package dev.nimsum.commit;

import dev.nimsum.storage.Locations;
import dev.nimsum.storage.StoredPath;
import dev.nimsum.write.FileFormat;
import dev.nimsum.write.task.TaskFiles;
import dev.nimsum.write.task.WriteJob;
import java.io.IOException;
import java.util.List;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * Where a result, its summary and its rejects lie.
 *
 * @param name as the user wrote it; empty for standard output
 * @param id the same under all its names
 * @param stream the kind of the one file or stream into which the parts are joined, if they are
 * @param isScratch whether the result has no path of its own, so that {@code path} stays unused and
 *     only places the workspace
 */
record Place(
    String name, String id, StoredPath path, FileFormat.@Nullable Kind stream, boolean isScratch) {
  static final String SUMMARY = "_summary.json";
  static final String SUCCESS = "_SUCCESS";

  /** Holds the summary of every run, once rows have been added to a folder. */
  static final String RUNS = "_runs";

  private static final String REJECTS_SUFFIX = ".rejects.jsonl";

  static Place at(String name, FileFormat.@Nullable Kind stream, Configuration hadoop)
      throws IOException {
    StoredPath path = StoredPath.real(Locations.parse(name, hadoop), hadoop);
    return new Place(name, path.toString(), path, stream, false);
  }

  static Place scratch(
      String name, String id, FileFormat.@Nullable Kind stream, Configuration hadoop)
      throws IOException {
    String folder = hadoop.get(WriteJob.SCRATCH_SETTING);
    if (folder == null) {
      Path home = FileSystem.get(hadoop).getHomeDirectory();
      folder = Locations.isLocal(home) ? System.getProperty("java.io.tmpdir") : home.toString();
    }
    StoredPath path =
        StoredPath.real(Locations.parse(folder, hadoop), hadoop)
            .child(UUID.randomUUID().toString());
    return new Place(name, id, path, stream, true);
  }

  boolean isStream() {
    return stream != null;
  }

  StoredPath summary() {
    return isStream() ? path.withSuffix(".summary.json") : path.child(SUMMARY);
  }

  /** Where rejects go unless the user names a place. */
  StoredPath rejects() {
    return isStream() ? path.withSuffix(REJECTS_SUFFIX) : path.child(TaskFiles.REJECTS);
  }

  /** The same as the user would write it; null if they are printed. */
  @Nullable String rejectsName() {
    if (isScratch) {
      return null;
    }
    return isStream()
        ? name + REJECTS_SUFFIX
        : name.replaceAll("/+$", "") + "/" + TaskFiles.REJECTS;
  }

  /** The files and folders that a commit replaces. */
  List<StoredPath> replaced() {
    if (isScratch) {
      return List.of();
    }
    return isStream() ? List.of(path, summary(), rejects()) : List.of(path);
  }

  /** The summary of a whole result that stands here already, or null. */
  @Nullable StoredPath earlierSummary() throws IOException {
    boolean isWhole = isStream() ? path.exists() : path.isFolder() && path.child(SUCCESS).exists();
    return isWhole ? summary() : null;
  }

  /** Whether parts need names that readers pass over, since they wait beside the result. */
  boolean hidesParts() {
    // Some committers of object stores would drop such files.
    return !isScratch && !path.isOnObjectStore();
  }
}
