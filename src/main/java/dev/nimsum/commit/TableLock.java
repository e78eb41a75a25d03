package dev.nimsum.commit;

import dev.nimsum.commit.direct.PendingFiles;
import dev.nimsum.commit.table.CatalogTable;
import dev.nimsum.commit.workspace.Permissions;
import dev.nimsum.commit.workspace.RunName;
import dev.nimsum.commit.workspace.Workspace;
import dev.nimsum.error.Terminal;
import dev.nimsum.storage.StoredPath;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Keeps other runs away from a table, and clears up after those that were stopped. */
final class TableLock {
  private final CatalogTable table;

  /**
   * For a table that is yet to be made, the folders that come with the run, the innermost first.
   */
  private final List<StoredPath> made = new ArrayList<>();

  /** In the folder of the table's history. */
  private @Nullable Workspace workspace;

  TableLock(CatalogTable table) {
    this.table = table;
  }

  boolean isHeld() {
    return workspace != null;
  }

  /** The table need not exist yet, if its location is known. */
  synchronized void take(RunName run, Terminal terminal) throws IOException {
    if (isHeld()) {
      return;
    }
    StoredPath folder = table.historyFolder();
    if (!table.exists()) {
      made.add(folder);
      StoredPath up = table.stored(Objects.requireNonNull(table.location()));
      for (; !up.path().isRoot() && !up.exists(); up = up.parent()) {
        made.add(up);
      }
    }
    if (!folder.exists()) {
      // All who may write the table must be able to take the lock.
      Permissions.copy(folder.parent(), folder.makeFolder());
    }
    workspace = Workspace.open(folder.child("history"), run, terminal, table::hasCommitted);
    table.checkStillAsFound();
    table.tidy();
    for (PendingFiles stopped : PendingFiles.allIn(folder)) {
      stopped.settle(table, false);
    }
  }

  Workspace workspace() {
    return Objects.requireNonNull(workspace);
  }

  PendingFiles pending(RunName run) {
    return new PendingFiles(workspace().home(), run.tag());
  }

  /** Once the run has committed, no commit of an earlier one can still arrive. */
  void overtake(RunName run) throws IOException {
    made.clear();
    table.tidy();
    try {
      for (PendingFiles doubtful : PendingFiles.allIn(workspace().home())) {
        if (!doubtful.equals(pending(run))) {
          doubtful.settle(table, true);
        }
      }
    } catch (IOException e) {
      // Litter must not turn a committed run into a failed one. The next run tries again.
    }
  }

  /** A run that has made no table leaves no folder for it. */
  synchronized void release() throws IOException {
    Workspace held = workspace;
    workspace = null;
    if (held != null) {
      held.close();
      for (StoredPath folder : made.subList(0, Math.min(2, made.size()))) {
        folder.deleteEmptyFolders();
      }
      made.forEach(StoredPath::deleteIfEmpty);
    }
    made.clear();
  }
}
