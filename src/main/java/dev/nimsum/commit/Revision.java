package dev.nimsum.commit;

import dev.nimsum.commit.history.History;
import dev.nimsum.commit.rejects.RejectLines;
import dev.nimsum.commit.workspace.RunName;
import dev.nimsum.commit.workspace.Swap;
import dev.nimsum.commit.workspace.Workspace;
import dev.nimsum.storage.StoredPath;
import java.io.IOException;
import java.io.OutputStream;
import java.util.BitSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a commit changes beside adding the new rows.
 *
 * @param obsolete the earlier partitions and parts that go
 * @param goneRejects by file, the indexes of the stored rejects that go
 * @param mends whether the input has mended lines, so that the run's own rejects were rewritten
 * @param history null for a result that keeps none
 */
record Revision(
    Set<StoredPath> obsolete,
    Map<StoredPath, BitSet> goneRejects,
    boolean mends,
    @Nullable History history) {
  static final Revision NONE = new Revision(Set.of(), Map.of(), false, null);

  /** Has a swap take the rejects that go out of the files of a folder. */
  void removeRejects(Swap swap, Workspace workspace, RunName run) throws IOException {
    int number = 0;
    for (Map.Entry<StoredPath, BitSet> gone : goneRejects.entrySet()) {
      StoredPath file = gone.getKey();
      boolean keepsAny = RejectLines.count(file) > gone.getValue().cardinality();
      // An object store replaces nothing, so there the others get a new name.
      StoredPath rest =
          file.isOnObjectStore()
              ? file.parent().child("part-%sk-%05d.jsonl".formatted(run.tag(), number++))
              : file;
      if (keepsAny) {
        try (OutputStream out = swap.replace(workspace, rest).create()) {
          RejectLines.copy(file, gone.getValue(), out);
        }
      }
      if (!keepsAny || !rest.equals(file)) {
        swap.remove(workspace, file);
      }
    }
  }

  /** Has a swap put the history in place of the one that the folder has. */
  void replaceHistory(Swap swap, StoredPath folder, RunName run) throws IOException {
    if (history != null) {
      swap.replace(History.fileOf(run.tag(), folder)).write(history.toJson());
      History.filesIn(folder).forEach(swap::remove);
    }
  }
}
