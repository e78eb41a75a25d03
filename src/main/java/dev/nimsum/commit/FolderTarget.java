package dev.nimsum.commit;

import dev.nimsum.batch.ColumnTypes;
import dev.nimsum.batch.Schema;
import dev.nimsum.error.UsageException;
import dev.nimsum.format.parquet.notes.InputNotes;
import dev.nimsum.storage.PartitionFolder;
import dev.nimsum.storage.StoredPath;
import dev.nimsum.write.PartNames;
import dev.nimsum.write.TaskFiles;
import dev.nimsum.write.WriteMode;
import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.parquet.schema.Type;
import org.jspecify.annotations.Nullable;

/** A folder of part files, which renames put in place. */
sealed class FolderTarget extends Target permits ObjectStoreTarget {
  static final String SUMMARY = "_summary.json";
  static final String SUCCESS = "_SUCCESS";

  /** Holds the summary of every run, once rows have been added to a result. */
  static final String RUNS = "_runs";

  /** The columns that are not text in this run. */
  private List<String> typed = List.of();

  FolderTarget(String name, StoredPath path, WriteOptions options) {
    super(name, path, options);
  }

  @Override
  String ownRejectsName() {
    return name().replaceAll("/+$", "") + "/" + TaskFiles.REJECTS;
  }

  @Override
  List<String> folderColumns() {
    return options.partitionsOrDefault();
  }

  @Override
  public Admission admit(
      Schema rows, Map<Schema, List<Integer>> unchanged, InputNotes notes, Consumer<String> warn)
      throws IOException {
    Admission asNew = super.admit(rows, unchanged, notes, warn);
    typed =
        rows.fields().stream()
            .filter(column -> !ColumnTypes.isText(column))
            .map(Type::getName)
            .toList();
    EarlierParts earlier = options.mode().adds() ? EarlierParts.find(path) : null;
    return earlier == null ? asNew : earlier.fit(asNew, style(), notes, warn);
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
        "--output",
        path,
        options.mode() == WriteMode.APPEND,
        entries -> summary != null && summary.isFromNimsum());
    if (options.mode().adds() && summary != null && summary.isFromVerify()) {
      throw new UsageException(
          "--output " + path + " is a result of verify, which takes no rows; choose another path");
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
      add(fresh, path, swap);
    } else if (!isWhole) {
      replaceEntries(fresh, swap);
    }
    (isWhole ? fresh.child(SUCCESS) : swap.replace(path.child(SUCCESS))).write(new byte[0]);
    swap.run();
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
    if (existing.equals(path) && replacesRowsOf(fresh)) {
      PartNames.partsIn(path).forEach(swap::remove);
    }
    Map<String, StoredPath> byValue = new HashMap<>();
    existing.list().forEach(old -> byValue.put(valueOf(old.name()), old));
    for (StoredPath entry : fresh.list()) {
      StoredPath target = existing.child(PartNames.reveal(entry.name()));
      if (!target.exists()) {
        target = byValue.getOrDefault(valueOf(entry.name()), target);
      }
      if (target.isFolder() && !replacesRowsOf(entry)) {
        add(entry, target, swap);
      } else {
        entry.moveTo(swap.replace(target));
      }
    }
  }

  /** Runs may give a column different types, but {@code level=1.0} is still {@code level=1}. */
  private String valueOf(String name) {
    PartitionFolder folder = PartitionFolder.parse(name);
    return folder != null && typed.stream().anyMatch(folder.column()::equalsIgnoreCase)
        ? name.replaceFirst("(\\.\\d*[1-9])0+$|\\.0+$", "$1")
        : name;
  }

  private boolean replacesRowsOf(StoredPath fresh) throws IOException {
    return options.mode() == WriteMode.OVERWRITE_PARTITIONS
        && !fresh.name().equals(TaskFiles.REJECTS)
        && !PartNames.partsIn(fresh).isEmpty();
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
