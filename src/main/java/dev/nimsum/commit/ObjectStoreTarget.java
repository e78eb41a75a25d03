package dev.nimsum.commit;

import static dev.nimsum.commit.Place.RUNS;
import static dev.nimsum.commit.Place.SUCCESS;
import static dev.nimsum.commit.Place.SUMMARY;

import dev.nimsum.commit.guard.OverwriteGuard;
import dev.nimsum.commit.guard.StoredSummary;
import dev.nimsum.commit.history.History;
import dev.nimsum.commit.workspace.RunName;
import dev.nimsum.commit.workspace.Swap;
import dev.nimsum.commit.workspace.Workspace;
import dev.nimsum.error.Terminal;
import dev.nimsum.storage.ParallelIo;
import dev.nimsum.storage.StoredPath;
import dev.nimsum.write.task.TaskFiles;
import dev.nimsum.write.task.WrittenFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A folder on an object store, which cannot be swapped. Parts go straight into it when their job
 * ends, and replace none, so a {@link PendingRun} is undone by deleting its own files. Other jobs
 * may be at work in the same folder or below it.
 */
final class ObjectStoreTarget extends FolderTarget {
  private final List<WrittenFile> written = new ArrayList<>();

  /** This run, while the folder holds files that must go if it is given up. */
  private @Nullable PendingRun unfinished;

  ObjectStoreTarget(Place place, WriteOptions options) {
    super(place, options);
  }

  @Override
  void recover(Terminal terminal) throws IOException {
    for (PendingRun killed : PendingRun.allIn(path)) {
      if (!settle(killed)) {
        terminal.note("an earlier run was stopped while writing " + path + "; removed its rows");
      }
    }
    pruneMagic();
  }

  @Override
  void check(OverwriteGuard guard) throws IOException {
    if (unfinished == null) {
      super.check(guard);
    }
  }

  @Override
  Landing begin(Workspace workspace, RunName run) throws IOException {
    if (options.mode().adds()) {
      // By way of a move, since some stores show a file while it is half written.
      StoredPath draft = workspace.run().child("earlier");
      keepEarlierSummary(draft);
      WrittenFile.move(filesIn(draft), draft, path);
    }
    unfinished = new PendingRun(path, run.tag());
    unfinished.mark();
    if (options.mode().adds()) {
      path.child(SUCCESS).delete();
    }
    return new Landing(
        path, workspace.run().child("files"), workspace.run(), files -> expect(files, workspace));
  }

  private void expect(List<WrittenFile> files, Workspace workspace) throws IOException {
    workspace.checkIntact();
    Objects.requireNonNull(unfinished).claim(files.stream().map(WrittenFile::name).toList());
    written.addAll(files);
  }

  @Override
  void publish(StagedOutput staged, Swap swap, byte[] summary) throws IOException {
    PendingRun run = Objects.requireNonNull(unfinished);
    if (!options.mode().adds()) {
      stageHistory(staged);
    }
    List<WrittenFile> fromDriver = filesIn(staged.driverFolder());
    expect(fromDriver, staged.workspace());
    WrittenFile.move(fromDriver, staged.driverFolder(), path);
    if (staged.holdsRejects()) {
      path.child(TaskFiles.REJECTS).makeFolder();
    }
    if (!staged.holdsRejects() || staged.revision().mends()) {
      written.removeIf(file -> file.name().startsWith(TaskFiles.REJECTS + "/"));
    }
    WrittenFile.checkInPlace(written, path);
    if (options.mode().adds()) {
      staged.revision().replaceHistory(swap, path.child(History.FOLDER), staged.run());
      if (staged.holdsRejects()) {
        staged.revision().removeRejects(swap, staged.workspace(), staged.run());
      }
      swap.runAfter(run.tag(), () -> summaryOf(run.tag(), path).write(summary), this::hasCommitted);
    } else {
      swap.run();
      run.claim(List.of(SUMMARY));
      path.child(SUMMARY).write(summary);
      path.child(SUCCESS).write(new byte[0]);
    }
    try {
      settle(run);
      unfinished = null;
    } catch (IOException e) {
      // The rows are in, so the run must not fail and be repeated. Closing tries once more.
    }
  }

  @Override
  void release() throws IOException {
    if (unfinished != null) {
      settle(unfinished);
    }
  }

  /**
   * A run that adds rows commits with its summary in {@code _runs}, and one that makes a new result
   * with {@code _SUCCESS}. A summary counts only if it is whole: ABFS makes an empty file first.
   */
  @Override
  boolean hasCommitted(String tag) throws IOException {
    return isWhole(summaryOf(tag, path))
        || (new PendingRun(path, tag).claims().contains(SUMMARY)
            && isWhole(path.child(SUMMARY))
            && path.child(SUCCESS).exists());
  }

  /** Completes a run that has committed, or else undoes it. Returns whether it had. */
  private boolean settle(PendingRun run) throws IOException {
    boolean committed = hasCommitted(run.tag());
    run.abortUploads();
    if (!committed) {
      run.deleteFiles();
    }
    // Otherwise a later run has taken the folder over, and may be in the middle of its work.
    if (run.isMarked()) {
      if (committed && summaryOf(run.tag(), path).exists()) {
        path.child(SUMMARY).write(summaryOf(run.tag(), path).read());
      }
      boolean isResult = path.child(SUMMARY).exists();
      if (isResult) {
        path.child(SUCCESS).write(new byte[0]);
      }
      run.unmark();
      (isResult ? path.child(RUNS) : path).deleteEmptyFolders();
      pruneMagic();
    }
    return committed;
  }

  /** A task that outlives its job leaves empty folders there. */
  private void pruneMagic() throws IOException {
    for (StoredPath entry : path.list()) {
      if (entry.name().startsWith("__magic")) {
        entry.deleteEmptyFolders();
      }
    }
  }

  private static boolean isWhole(StoredPath summary) throws IOException {
    return StoredSummary.read(summary).isFromNimsum();
  }

  private static List<WrittenFile> filesIn(StoredPath folder) throws IOException {
    return ParallelIo.map(folder.files(), file -> new WrittenFile(file.below(folder), file.size()));
  }
}
