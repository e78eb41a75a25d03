package dev.nimsum.commit;

import com.fasterxml.jackson.databind.JsonNode;
import dev.nimsum.commit.folder.FolderContents;
import dev.nimsum.commit.history.History;
import dev.nimsum.commit.history.Scope;
import dev.nimsum.commit.history.SummaryHistory;
import dev.nimsum.error.Refusal;
import dev.nimsum.error.Setting;
import dev.nimsum.storage.StoredPath;
import dev.nimsum.write.FileFormat;
import dev.nimsum.write.PartNames;
import dev.nimsum.write.RowCounts;
import dev.nimsum.write.TaskFiles;
import java.io.IOException;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A folder of part files, which renames put in place. */
sealed class FolderTarget extends Target permits ObjectStoreTarget {
  static final String SUMMARY = "_summary.json";
  static final String SUCCESS = "_SUCCESS";

  /** Holds the summary of every run, once rows have been added to a result. */
  static final String RUNS = "_runs";

  /** The earlier partitions and parts that the commit takes away. */
  private final Set<StoredPath> obsolete = new LinkedHashSet<>();

  FolderTarget(String name, StoredPath path, WriteOptions options) {
    super(name, path, options);
  }

  @Override
  String ownRejectsName() {
    return name().replaceAll("/+$", "") + "/" + TaskFiles.REJECTS;
  }

  @Override
  boolean keepsHistory() {
    return options.recipe() != null;
  }

  @Override
  public boolean recordsEmptyRun() throws IOException {
    return options.mode().adds() || earlierSummary() == null;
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
    StoredPath file = earlierSummary();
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
  List<StoredPath> storedRejects() throws IOException {
    return RejectsTarget.filesIn(path.child(TaskFiles.REJECTS));
  }

  @Override
  History open(StagedOutput staged, List<String> partitionsIfNew, RowCounts counts)
      throws IOException {
    History history =
        keepsHistory() ? storedHistory(path.child(History.FOLDER)).orElse(null) : null;
    if (history == null) {
      history = SummaryHistory.of(options.mode().adds() ? summaries() : Map.of());
    }
    FolderContents contents = openFiles(staged, partitionsIfNew, history, counts);
    return options.mode().adds() ? contents.reconcile(history) : history;
  }

  /** By the tags of their runs, the oldest first. */
  private Map<String, JsonNode> summaries() throws IOException {
    Map<String, JsonNode> summaries = new TreeMap<>();
    for (StoredPath file : path.child(RUNS).list()) {
      summaries.put(file.name().replaceFirst("\\..*", ""), StoredSummary.read(file).fields());
    }
    StoredPath only = summaries.isEmpty() ? earlierSummary() : null;
    if (only != null) {
      StoredSummary summary = StoredSummary.read(only);
      summaries.put(summary.run().tag(), summary.fields());
    }
    return summaries;
  }

  @Override
  History prepare(Scope scope, FileFormat format, StagedOutput staged, History history)
      throws IOException {
    obsolete.addAll(files().cutOut(scope, format, staged::write));
    return history.withTypes(files().partitionTypes());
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
    boolean joins = options.mode().adds() && earlierSummary() != null;
    boolean isWhole = !joins && !staged.workspace().home().equals(path);
    StoredPath fresh = isWhole ? swap.replace(path) : staged.workspace().run().child("ready");
    fresh.makeFolder();
    for (StoredPath entry : staged.folder().list()) {
      // The committer's own folder stays behind: a speculative task may still be writing there.
      if (!entry.name().equals("_temporary")) {
        entry.moveTo(fresh.child(entry.name()));
      }
    }
    if (joins) {
      Permissions.copy(path, fresh);
      obsolete.addAll(hasHistory ? History.filesIn(path.child(History.FOLDER)) : List.of());
      add(fresh, path, swap);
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
      History.fileOf(tag, driverFolder(staged).child(History.FOLDER)).write(history.toJson());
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
    StoredPath earlier = earlierSummary();
    if (earlier != null && path.child(RUNS).list().isEmpty()) {
      summaryOf(StoredSummary.read(earlier).run().tag(), fresh).write(earlier.read());
    }
  }

  /** Puts the entries of a staged folder beside those of the folder that stands in its place. */
  private void add(StoredPath fresh, StoredPath existing, Swap swap) throws IOException {
    for (StoredPath entry : fresh.list()) {
      StoredPath target = existing.child(PartNames.reveal(entry.name()));
      if (!obsolete.remove(target) && target.isFolder()) {
        add(entry, target, swap);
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
