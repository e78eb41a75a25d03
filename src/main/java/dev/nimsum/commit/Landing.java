package dev.nimsum.commit;

import dev.nimsum.commit.workspace.Workspace;
import dev.nimsum.storage.StoredPath;
import dev.nimsum.write.task.WrittenFile;
import java.util.List;
import org.apache.commons.io.function.IOConsumer;

/**
 * Where a run's files go before its commit.
 *
 * @param ofTasks the folder that tasks commit their files to
 * @param ofDriver that for the files which the driver creates
 * @param work exists for as long as the run wants its tasks' files, on the same storage as those
 * @param notice hears of the tasks' files just before they appear
 */
record Landing(
    StoredPath ofTasks,
    StoredPath ofDriver,
    StoredPath work,
    IOConsumer<List<WrittenFile>> notice) {
  /** Out of every reader's sight. */
  static Landing in(Workspace workspace) {
    StoredPath parts = workspace.run().child("parts");
    return new Landing(parts, parts, workspace.run(), files -> {});
  }
}
