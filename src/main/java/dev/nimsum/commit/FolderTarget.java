package dev.nimsum.commit;

import dev.nimsum.storage.StoredPath;
import dev.nimsum.write.TaskFiles;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A folder of part files, which a rename puts in place. */
sealed class FolderTarget extends Target permits ObjectStoreTarget {
  static final String SUMMARY = "_summary.json";
  static final String SUCCESS = "_SUCCESS";

  FolderTarget(String name, StoredPath path, WriteOptions options) {
    super(name, path, options);
  }

  @Override
  String ownRejectsName() {
    return name().replaceAll("/+$", "") + "/" + TaskFiles.REJECTS;
  }

  @Override
  public boolean isPartitioned() {
    return options.partitioned();
  }

  @Override
  List<StoredPath> replaced() {
    return List.of(path);
  }

  @Override
  @Nullable StoredPath earlierSummary() throws IOException {
    return path.isFolder() && path.child(SUCCESS).exists() ? path.child(SUMMARY) : null;
  }

  @Override
  void check(OverwriteGuard guard) throws IOException {
    guard.checkFolder(
        "--output",
        path,
        entries -> {
          StoredPath summary = earlierSummary();
          return summary != null && StoredSummary.read(summary).isFromNimsum();
        });
  }

  @Override
  void publish(StagedOutput staged, Swap swap, byte[] summary) throws IOException {
    addSummary(staged, summary);
    // The committer's own folder stays behind: a speculative task may still be writing there.
    List<StoredPath> files = new ArrayList<>(staged.folder().list());
    files.remove(staged.folder().child("_temporary"));
    if (staged.workspace().home().equals(path)) {
      replaceEntries(staged, files, swap);
    } else {
      StoredPath fresh = swap.replace(path.name()).makeFolder();
      for (StoredPath file : files) {
        file.moveTo(fresh.child(file.name()));
      }
      fresh.child(SUCCESS).write(new byte[0]);
    }
    swap.run();
  }

  static void addSummary(StagedOutput staged, byte[] summary) throws IOException {
    if (staged.holdsRejects()) {
      staged.folder().child(TaskFiles.REJECTS).makeFolder();
    }
    staged.folder().child(SUMMARY).write(summary);
  }

  /** For a folder that cannot be renamed, such as a mount point. */
  private void replaceEntries(StagedOutput staged, List<StoredPath> files, Swap swap)
      throws IOException {
    for (StoredPath old : path.list()) {
      if (!List.of(Workspace.PREFIX, SUCCESS).contains(old.name())
          && !files.contains(staged.folder().child(old.name()))) {
        swap.remove(old.name());
      }
    }
    for (StoredPath file : files) {
      file.moveTo(swap.replace(file.name()));
    }
    swap.replace(SUCCESS).write(new byte[0]);
  }
}
