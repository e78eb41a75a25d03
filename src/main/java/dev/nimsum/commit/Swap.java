package dev.nimsum.commit;

import dev.nimsum.error.UsageException;
import dev.nimsum.storage.StoredPath;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.fs.Path;

/**
 * Replaces several files and folders as one step. All old ones move out before any new one moves
 * in, so the two never stand side by side, and the last rename is the commit. A journal names the
 * targets; how far a killed run came is read from which files are where.
 */
final class Swap {
  private static final int FORMAT_VERSION = 1;

  /** One target, with the folder of the run that replaces it, or only removes it. */
  private record Entry(StoredPath target, StoredPath run, boolean hasReplacement) {
    StoredPath fresh() {
      return run.child("new").child(target.name());
    }

    StoredPath old() {
      return run.child("old").child(target.name());
    }
  }

  private final Workspace main;
  private final List<Entry> entries = new ArrayList<>();

  /** A swap whose journal is kept in {@code main}. */
  Swap(Workspace main) {
    this.main = main;
  }

  /**
   * Adds an entry of the workspace's home, and returns where to put its replacement. Entries move
   * in in the order given and out in the reverse, so the one that vouches for the rest comes last.
   */
  StoredPath replace(Workspace workspace, String name) throws IOException {
    Entry entry = new Entry(workspace.home().child(name), workspace.run(), true);
    entries.add(entry);
    entry.fresh().parent().makeFolder();
    return entry.fresh();
  }

  /** The same for the main workspace. */
  StoredPath replace(String name) throws IOException {
    return replace(main, name);
  }

  /** Adds an entry of the main workspace's home that the new result does not have. */
  void remove(String name) {
    entries.add(new Entry(main.home().child(name), main.run(), false));
  }

  /** Swaps; on failure it puts the old result back. */
  void run() throws IOException {
    for (Entry entry : entries) {
      if (entry.hasReplacement) {
        Permissions.copy(entry.target, entry.fresh());
      }
    }
    main.checkIntact();
    if (entries.isEmpty()) {
      return;
    }
    writeJournal();
    try {
      for (int i = entries.size() - 1; i >= 0; i--) {
        moveOut(entries.get(i));
      }
      for (Entry entry : entries) {
        if (entry.hasReplacement) {
          entry.fresh().moveTo(entry.target);
        }
      }
    } catch (IOException e) {
      recover(main.journal());
      throw e;
    }
    main.journal().delete();
  }

  /** Undoes the swap that a journal describes, unless it was complete. Returns whether it did. */
  static boolean recover(StoredPath journal) throws IOException {
    if (!journal.exists()) {
      return false;
    }
    List<Entry> entries = readJournal(journal);
    boolean unfinished = false;
    for (Entry entry : entries) {
      unfinished |= entry.hasReplacement && entry.fresh().exists();
    }
    if (unfinished) {
      undo(entries);
    }
    journal.delete();
    return unfinished;
  }

  /** Takes the same steps backwards, so it can be killed and begun again at any of them. */
  private static void undo(List<Entry> entries) throws IOException {
    for (int i = entries.size() - 1; i >= 0; i--) {
      Entry entry = entries.get(i);
      if (entry.hasReplacement && !entry.fresh().exists() && entry.target.exists()) {
        entry.target.moveTo(entry.fresh());
      }
    }
    for (Entry entry : entries) {
      if (entry.old().exists()) {
        if (entry.target.exists()) {
          throw new UsageException(
              "a stopped run left the earlier %s at %s, and something else has taken its place;"
                      .formatted(entry.target, entry.old())
                  + " move or delete one of the two");
        }
        entry.old().moveTo(entry.target);
      }
    }
  }

  private static void moveOut(Entry entry) throws IOException {
    if (!entry.target.exists()) {
      return;
    }
    entry.old().parent().makeFolder();
    entry.target.moveTo(entry.old());
  }

  /** Neighbours go by name alone, so a copied or moved folder is restored where it now is. */
  private void writeJournal() throws IOException {
    StoredPath draft = main.run().child("journal");
    try (DataOutputStream out = new DataOutputStream(draft.create())) {
      out.writeInt(FORMAT_VERSION);
      out.writeUTF(main.run().name());
      out.writeInt(entries.size());
      for (Entry entry : entries) {
        boolean isNeighbour = entry.run.equals(main.run());
        out.writeUTF(isNeighbour ? entry.target.name() : entry.target.path().toString());
        out.writeBoolean(entry.hasReplacement);
      }
    }
    draft.moveTo(main.journal());
  }

  private static List<Entry> readJournal(StoredPath journal) throws IOException {
    List<Entry> entries = new ArrayList<>();
    StoredPath folder = journal.parent();
    try (DataInputStream in = new DataInputStream(journal.open())) {
      if (in.readInt() != FORMAT_VERSION) {
        throw new UsageException(
            journal + " was left by another version of nimsum; run that version to restore it");
      }
      String runId = in.readUTF();
      for (int left = in.readInt(); left > 0; left--) {
        String name = in.readUTF();
        boolean isNeighbour = !name.contains("/");
        StoredPath target =
            isNeighbour
                ? folder.parent().child(name)
                : StoredPath.real(new Path(name), journal.fileSystem().getConf());
        StoredPath run = (isNeighbour ? folder : Workspace.folderFor(target)).child(runId);
        Entry entry = new Entry(target, run, in.readBoolean());
        // Without the run's folder, a later run has taken this target over.
        if (run.exists()) {
          entries.add(entry);
        }
      }
    }
    return entries;
  }
}
