package dev.nimsum.commit;

import static dev.nimsum.commit.Place.RUNS;
import static dev.nimsum.commit.Place.SUCCESS;
import static dev.nimsum.commit.Place.SUMMARY;

import dev.nimsum.commit.guard.OverwriteGuard;
import dev.nimsum.commit.guard.StoredSummary;
import dev.nimsum.commit.history.History;
import dev.nimsum.commit.workspace.Permissions;
import dev.nimsum.commit.workspace.Swap;
import dev.nimsum.commit.workspace.Workspace;
import dev.nimsum.error.Refusal;
import dev.nimsum.error.Setting;
import dev.nimsum.storage.StoredPath;
import dev.nimsum.write.task.PartNames;
import dev.nimsum.write.task.TaskFiles;
import java.io.IOException;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** A folder of part files, which renames put in place. */
sealed class FolderTarget extends Target permits ObjectStoreTarget {
  final StoredPath path;

  FolderTarget(Place place, WriteOptions options) {
    super(place, options);
    path = place.path();
  }

  @Override
  void check(OverwriteGuard guard) throws IOException {
    StoredPath file = place.earlierSummary();
    StoredSummary summary = file == null ? null : StoredSummary.read(file);
    guard.checkFolder(
        Setting.OUTPUT,
        path,
        options.mode().adds() && !options.mode().removes(),
        entries -> summary != null && summary.isFromNimsum());
    if (options.mode().adds() && summary != null && summary.isFromVerify()) {
      throw Refusal.BAD_OUTPUT.because(
          "%s %s is a result of verify, which takes no rows; choose another path",
          Setting.OUTPUT, path);
    }
  }

  @Override
  void publish(StagedOutput staged, Swap swap, byte[] summary) throws IOException {
    if (staged.holdsRejects()) {
      staged.folder().child(TaskFiles.REJECTS).makeFolder();
    }
    if (options.mode().adds()) {
      keepEarlierSummary(staged.folder());
      summaryOf(staged.run().tag(), staged.folder()).write(summary);
    }
    staged.folder().child(SUMMARY).write(summary);
    boolean hasHistory = stageHistory(staged);
    boolean joins = options.mode().adds() && place.earlierSummary() != null;
    boolean isWhole = !joins && !staged.workspace().home().equals(path);
    StoredPath fresh = isWhole ? swap.replace(path) : staged.workspace().run().child("ready");
    fresh.makeFolder();
    for (StoredPath entry : staged.folder().list()) {
      // The committer's own folder stays behind: a speculative task may still be writing there.
      if (!entry.name().equals("_temporary")) {
        entry.moveTo(fresh.child(entry.name()));
      }
    }
    Set<StoredPath> obsolete = new LinkedHashSet<>(staged.revision().obsolete());
    if (joins) {
      Permissions.copy(path, fresh);
      obsolete.addAll(hasHistory ? History.filesIn(path.child(History.FOLDER)) : List.of());
      add(fresh, path, obsolete, swap);
      obsolete.forEach(swap::remove);
      if (staged.holdsRejects()) {
        staged.revision().removeRejects(swap, staged.workspace(), staged.run());
      }
    } else if (!isWhole) {
      replaceEntries(fresh, swap);
    }
    (isWhole ? fresh.child(SUCCESS) : swap.replace(path.child(SUCCESS))).write(new byte[0]);
    swap.run();
    obsolete.forEach(this::pruneAbove);
  }

  /** Returns whether there is one. A result of one run has the same names every time. */
  final boolean stageHistory(StagedOutput staged) throws IOException {
    History history = staged.revision().history();
    if (history != null) {
      String tag = options.mode().adds() ? staged.run().tag() : "0";
      History.fileOf(tag, staged.driverFolder().child(History.FOLDER)).write(history.toJson());
    }
    return history != null;
  }

  /** Deletes the folders that a removed partition has left empty. */
  private void pruneAbove(StoredPath removed) {
    StoredPath up = removed.parent();
    while (!up.equals(path) && up.deleteIfEmpty()) {
      up = up.parent();
    }
  }

  static StoredPath summaryOf(String tag, StoredPath result) {
    return result.child(RUNS).child(tag + ".summary.json");
  }

  /** A result that nothing was added to so far has its summary in one place only. */
  final void keepEarlierSummary(StoredPath fresh) throws IOException {
    StoredPath earlier = place.earlierSummary();
    if (earlier != null && path.child(RUNS).list().isEmpty()) {
      summaryOf(StoredSummary.read(earlier).run().tag(), fresh).write(earlier.read());
    }
  }

  /** Puts the entries of a staged folder beside those of the folder that stands in its place. */
  private static void add(
      StoredPath fresh, StoredPath existing, Set<StoredPath> obsolete, Swap swap)
      throws IOException {
    for (StoredPath entry : fresh.list()) {
      StoredPath target = existing.child(PartNames.reveal(entry.name()));
      if (!obsolete.remove(target) && target.isFolder()) {
        add(entry, target, obsolete, swap);
      } else {
        entry.moveTo(swap.replace(target));
      }
    }
  }

  /** For a folder that cannot be renamed, such as a mount point. */
  private void replaceEntries(StoredPath fresh, Swap swap) throws IOException {
    Set<String> kept = new HashSet<>(List.of(Workspace.PREFIX, SUCCESS));
    for (StoredPath entry : fresh.list()) {
      String name = PartNames.reveal(entry.name());
      kept.add(name);
      entry.moveTo(swap.replace(path.child(name)));
    }
    path.list().stream().filter(old -> !kept.contains(old.name())).forEach(swap::remove);
  }
}
