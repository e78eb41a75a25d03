package dev.nimsum.write.task;

import dev.nimsum.storage.StoredPath;
import dev.nimsum.storage.Uploads;
import java.io.IOException;
import java.util.HashSet;
import java.util.Set;

/**
 * Shows which uploads are a run's own, where the names of its parts do not. Before a task starts
 * one, it leaves an empty file of the same name in the run's folder, which outlasts a kill.
 *
 * @param run the run's folder, {@code .nimsum-NAME/RUN} beside the result
 */
public record UploadNotes(StoredPath run) {
  void add(StoredPath part) throws IOException {
    StoredPath note = notes().child(part.below(home()));
    note.parent().child(PartNames.hide(note.name())).write(new byte[0]);
  }

  /** Aborts the uploads into the run's folder, and those that its tasks have noted. */
  public void abortUploads() throws IOException {
    if (!run.isOnObjectStore()) {
      return;
    }
    Uploads.abort(run, any -> true);
    for (StoredPath result : notes().list()) {
      Set<StoredPath> parts = new HashSet<>();
      for (StoredPath note : result.files()) {
        parts.add(home().child(note.below(notes())).parent().child(PartNames.reveal(note.name())));
      }
      Uploads.abort(home().child(result.name()), parts::contains);
    }
  }

  private StoredPath notes() {
    return run.child("uploads");
  }

  private StoredPath home() {
    return run.parent().parent();
  }
}
