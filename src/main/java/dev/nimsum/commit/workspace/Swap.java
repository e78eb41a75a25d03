package dev.nimsum.commit.workspace;

import dev.nimsum.commit.workspace.Journal.Entry;
import dev.nimsum.error.Refusal;
import dev.nimsum.storage.DiskSync;
import dev.nimsum.storage.StoredPath;
import dev.nimsum.write.task.PartNames;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.apache.commons.lang3.exception.ExceptionUtils;

/**
 * Replaces several files and folders as one step. All old ones move out before any new one moves
 * in, so the two never stand side by side, and the last rename is the commit. A {@link Journal}
 * names the targets; how far a killed run came is read from which files are where.
 *
 * <p>The old parts get hidden names before the new ones lose theirs, so that not even a reader who
 * searches the work folders finds a row twice.
 */
public final class Swap {
  /** One step that is a commit by itself, such as a table's. */
  public interface Commit {
    void make() throws IOException;
  }

  /** Tells later whether a run's {@link Commit} was made. */
  public interface Log {
    boolean hasCommitted(String tag) throws IOException;
  }

  private final Workspace main;
  private final List<Entry> entries = new ArrayList<>();
  private boolean hasBegun;

  /** A swap whose journal is kept in {@code main}. */
  public Swap(Workspace main) {
    this.main = main;
  }

  /**
   * Adds a path in the workspace's home, and returns where to put its replacement. Entries move in
   * in the order given and out in the reverse, so the one that vouches for the rest comes last.
   */
  public StoredPath replace(Workspace workspace, StoredPath target) throws IOException {
    StoredPath fresh = add(workspace, target, true).fresh();
    fresh.parent().makeFolder();
    return fresh;
  }

  /** The same for the main workspace. */
  public StoredPath replace(StoredPath target) throws IOException {
    return replace(main, target);
  }

  /** Adds a path in the main workspace's home that the new result does not have. */
  public void remove(StoredPath target) {
    remove(main, target);
  }

  public void remove(Workspace workspace, StoredPath target) {
    add(workspace, target, false);
  }

  private Entry add(Workspace workspace, StoredPath target, boolean hasReplacement) {
    Entry entry =
        new Entry(target, workspace.run(), Integer.toString(entries.size()), hasReplacement);
    entries.add(entry);
    return entry;
  }

  public boolean hasBegun() {
    return hasBegun;
  }

  /** False while it is half done, when the runs' folders hold the only copy of some files. */
  public boolean isSettled() throws IOException {
    return main.isSettled();
  }

  /** Swaps; on failure it puts the old result back. */
  public void run() throws IOException {
    hasBegun = true;
    Permissions.copy(entries);
    main.checkIntact();
    if (entries.isEmpty()) {
      return;
    }
    Durability durability = Durability.of(entries, main.journal());
    durability.forceNewFiles();
    Journal.write(entries, main, main.journal());
    try {
      durability.forceJournal();
      for (int i = entries.size() - 1; i >= 0; i--) {
        moveOut(entries.get(i));
      }
      renameParts(entries, Entry::old, PartNames::hide);
      renameParts(entries, Entry::fresh, PartNames::reveal);
      for (Entry entry : entries) {
        if (entry.hasReplacement()) {
          entry.fresh().moveTo(entry.target());
        }
      }
    } catch (IOException e) {
      recover(main.journal());
      throw e;
    }
    try {
      durability.forceRenames();
      main.journal().delete();
    } catch (IOException e) {
      // The swap stands, so the run must not fail and be repeated. The next one clears up.
    }
  }

  /**
   * Swaps once a commit is made, and not at all if it is not. This swap is never undone, so it
   * needs no atomic rename: the next run finishes what a killed one has left.
   */
  public void runAfter(String tag, Commit commit, Log log) throws IOException {
    hasBegun = true;
    Permissions.copy(entries);
    main.checkIntact();
    StoredPath sequel = main.sequel(tag);
    Durability durability = Durability.of(entries, sequel);
    durability.forceNewFiles();
    Journal.write(entries, main, sequel);
    try {
      durability.forceJournal();
      commit.make();
    } catch (Exception failure) {
      // Iceberg says so if its catalog did not answer. That commit may still arrive.
      if (!ExceptionUtils.getStackTrace(failure).contains("CommitStateUnknown")) {
        try {
          var unused = resume(sequel, tag, log);
        } catch (Exception cannotTell) {
          failure.addSuppressed(cannotTell);
        }
      }
      throw failure;
    }
    var unused = resume(sequel, tag, made -> true);
  }

  /**
   * Finishes the swap that waits for a run's commit if that was made, and returns whether it was.
   */
  static boolean resume(StoredPath sequel, String tag, Log log) throws IOException {
    boolean committed = log.hasCommitted(tag);
    List<Entry> entries = committed ? Journal.read(sequel) : List.of();
    for (Entry entry : entries) {
      if (!entry.hasReplacement()) {
        entry.target().delete();
      } else if (entry.fresh().exists()) {
        entry.target().delete();
        entry.target().parent().makeFolder();
        entry.fresh().moveTo(entry.target());
      }
    }
    Durability.of(entries, sequel).forceRenames();
    sequel.delete();
    return committed;
  }

  /** Undoes the swap that a journal describes, unless it was complete. Returns whether it did. */
  static boolean recover(StoredPath journal) throws IOException {
    if (!journal.exists()) {
      return false;
    }
    List<Entry> entries = Journal.read(journal);
    boolean unfinished = false;
    for (Entry entry : entries) {
      unfinished |= entry.hasReplacement() && entry.fresh().exists();
    }
    if (unfinished) {
      undo(entries);
    }
    Durability.of(entries, journal).forceRenames();
    journal.delete();
    DiskSync.force(List.of(journal.parent()));
    return unfinished;
  }

  /** Takes the same steps backwards, so it can be killed and begun again at any of them. */
  private static void undo(List<Entry> entries) throws IOException {
    for (int i = entries.size() - 1; i >= 0; i--) {
      Entry entry = entries.get(i);
      if (entry.hasReplacement() && !entry.fresh().exists() && entry.target().exists()) {
        entry.target().moveTo(entry.fresh());
      }
    }
    renameParts(entries, Entry::fresh, PartNames::hide);
    renameParts(entries, Entry::old, PartNames::reveal);
    for (Entry entry : entries) {
      if (entry.old().exists()) {
        if (entry.target().exists()) {
          throw Refusal.RESULT_CONFLICT.because(
              "a stopped run left the earlier %s at %s, and something else has taken its place; move or delete one of the two",
              entry.target(), entry.old());
        }
        entry.old().moveTo(entry.target());
      }
    }
  }

  private static void moveOut(Entry entry) throws IOException {
    if (entry.target().exists()) {
      entry.old().parent().makeFolder();
      entry.target().moveTo(entry.old());
    }
  }

  private static void renameParts(
      List<Entry> entries, Function<Entry, StoredPath> slot, UnaryOperator<String> naming)
      throws IOException {
    for (Entry entry : entries) {
      // There a rename is a copy.
      if (!entry.run().isOnObjectStore()) {
        renameParts(slot.apply(entry), naming);
      }
    }
  }

  private static void renameParts(StoredPath place, UnaryOperator<String> naming)
      throws IOException {
    String name = naming.apply(place.name());
    if (!name.equals(place.name())) {
      place.moveTo(place.parent().child(name));
    } else if (!PartNames.isPart(name) && !place.isLink() && place.isFolder()) {
      for (StoredPath entry : place.list()) {
        renameParts(entry, naming);
      }
    }
  }
}
