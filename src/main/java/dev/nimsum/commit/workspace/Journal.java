package dev.nimsum.commit.workspace;

import dev.nimsum.error.Refusal;
import dev.nimsum.storage.DiskSync;
import dev.nimsum.storage.StoredPath;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.fs.Path;

/** The file that names the targets of a {@link Swap} while it is under way. */
final class Journal {
  private static final int FORMAT_VERSION = 2;

  /**
   * One target, with the folder of the run that replaces it, or only removes it.
   *
   * @param slot the name under which its old and its new content wait
   */
  record Entry(StoredPath target, StoredPath run, String slot, boolean hasReplacement) {
    StoredPath fresh() {
      return run.child("new").child(slot);
    }

    StoredPath old() {
      return run.child("old").child(slot);
    }
  }

  private Journal() {}

  /** Neighbours go by relative paths, so a copied or moved folder is restored where it now is. */
  static void write(List<Entry> entries, Workspace main, StoredPath journal) throws IOException {
    StoredPath draft = main.run().child("journal");
    try (DataOutputStream out = new DataOutputStream(draft.create())) {
      out.writeInt(FORMAT_VERSION);
      out.writeUTF(main.run().name());
      out.writeInt(entries.size());
      for (Entry entry : entries) {
        StoredPath folder = entry.run.parent();
        out.writeUTF(entry.run.equals(main.run()) ? "" : folder.path().toString());
        out.writeUTF(entry.target.below(folder.parent()));
        out.writeBoolean(entry.hasReplacement);
      }
    }
    DiskSync.force(List.of(draft));
    draft.moveTo(journal);
  }

  static List<Entry> read(StoredPath journal) throws IOException {
    List<Entry> entries = new ArrayList<>();
    try (DataInputStream in = new DataInputStream(journal.open())) {
      int version = in.readInt();
      if (version < 1 || version > FORMAT_VERSION) {
        throw Refusal.BAD_OUTPUT.because(
            "%s was left by another version of nimsum; run that version to restore it", journal);
      }
      String runId = in.readUTF();
      int count = in.readInt();
      for (int slot = 0; slot < count; slot++) {
        Entry entry =
            version == 1 ? readVersion1(in, journal, runId) : read(in, journal, runId, slot);
        // Without the run's folder, a later run has taken this target over.
        if (entry.run.exists()) {
          entries.add(entry);
        }
      }
    }
    return entries;
  }

  private static Entry read(DataInputStream in, StoredPath journal, String runId, int slot)
      throws IOException {
    String elsewhere = in.readUTF();
    StoredPath folder = elsewhere.isEmpty() ? journal.parent() : find(elsewhere, journal);
    return new Entry(
        folder.parent().child(in.readUTF()),
        folder.child(runId),
        Integer.toString(slot),
        in.readBoolean());
  }

  /** There an entry is a neighbour's name or a whole path, and waits under its own name. */
  private static Entry readVersion1(DataInputStream in, StoredPath journal, String runId)
      throws IOException {
    String name = in.readUTF();
    boolean isNeighbour = !name.contains("/");
    StoredPath target = isNeighbour ? journal.parent().parent().child(name) : find(name, journal);
    StoredPath folder = isNeighbour ? journal.parent() : Workspace.folderFor(target);
    return new Entry(target, folder.child(runId), target.name(), in.readBoolean());
  }

  private static StoredPath find(String path, StoredPath journal) throws IOException {
    return StoredPath.real(new Path(path), journal.fileSystem().getConf());
  }
}
