package dev.nimsum.commit.stored;

import dev.nimsum.commit.history.History;
import dev.nimsum.commit.history.Scope;
import dev.nimsum.error.Message;
import dev.nimsum.storage.StoredPath;
import dev.nimsum.write.FileFormat;
import java.io.IOException;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/**
 * The rows of a folder or a table, while a run changes them. The methods are first called in the
 * order in which they stand here.
 */
public interface StoredRows {
  /** What is known of the runs that brought them. */
  History history() throws IOException;

  /** It knows the new columns only after {@link #admit}. */
  Contents contents() throws IOException;

  /** Settles how these columns are stored, and refuses those that cannot be. */
  Admission admit(NewRows rows, Consumer<Message> warn) throws IOException;

  /**
   * Readies the removal of the rows in the scope. Returns the files and folders that the commit
   * must take away for that.
   */
  Set<StoredPath> makeRoom(Scope scope, FileFormat format) throws IOException;

  /** For the history, which keeps them where only the names of folders hold the values. */
  default Map<String, String> partitionTypes() {
    return Map.of();
  }
}
