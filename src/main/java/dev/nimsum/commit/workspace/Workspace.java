package dev.nimsum.commit.workspace;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.nimsum.error.Refusal;
import dev.nimsum.error.Terminal;
import dev.nimsum.storage.StoredPath;
import dev.nimsum.write.task.UploadNotes;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import org.apache.hadoop.security.AccessControlException;

/**
 * The hidden, locked folder in which a run prepares one target. It lies beside the target, so that
 * a rename can put the result in place.
 *
 * <pre>
 * .nimsum-NAME/lock
 * .nimsum-NAME/journal    only while a {@link Swap} is under way
 * .nimsum-NAME/after-TAG  in its place, if that waits for a commit
 * .nimsum-NAME/RUN/       all else, so that stray tasks of a killed run cannot reach the next
 * </pre>
 */
public final class Workspace implements Closeable {
  public static final String PREFIX = ".nimsum-";

  private static final String SEQUEL = "after-";
  private static final String INTACT = "intact";
  private static final int LONGEST_NAME_BYTES = 200;

  private final StoredPath folder;
  private final StoredPath run;
  private final Closeable lock;

  private Workspace(StoredPath folder, String runId, Closeable lock) {
    this.folder = folder;
    this.run = folder.child(runId);
    this.lock = lock;
  }

  /** Locks the target, and clears up after a run that was killed. */
  public static Workspace open(StoredPath target, RunName name, Terminal terminal)
      throws IOException {
    return open(target, name, terminal, tag -> false);
  }

  /** The same, for a target that makes a commit of its own. */
  public static Workspace open(StoredPath target, RunName name, Terminal terminal, Swap.Log log)
      throws IOException {
    StoredPath folder = folderFor(target);
    if (folder.isLink()) {
      throw Refusal.BAD_OUTPUT.because(
          "%s is a link where nimsum needs a folder; remove it", folder);
    }
    Workspace workspace;
    try {
      workspace = new Workspace(folder, name.id(), WorkspaceLock.take(folder, target, name));
    } catch (FileSystemException e) {
      throw Refusal.BAD_OUTPUT
          .because("cannot write %s: %s; choose another path", target, explain(e))
          .causedBy(e);
    } catch (AccessControlException e) {
      throw Refusal.BAD_OUTPUT
          .because("cannot write %s: no permission to make %s; choose another path", target, folder)
          .causedBy(e);
    }
    try {
      workspace.recover(target, terminal, log);
      workspace.run.child(INTACT).makeFolder();
      Permissions.shield(workspace.run, target);
      return workspace;
    } catch (IOException | RuntimeException e) {
      try (workspace) {
        throw e;
      }
    }
  }

  static StoredPath folderFor(StoredPath target) throws IOException {
    if (isFixedInPlace(target)) {
      return target.child(PREFIX);
    }
    byte[] name = target.name().getBytes(UTF_8);
    return target
        .parent()
        .child(
            PREFIX
                + (name.length > LONGEST_NAME_BYTES
                    ? UUID.nameUUIDFromBytes(name)
                    : target.name()));
  }

  /** This run's own folder. */
  public StoredPath run() {
    return run;
  }

  /** The folder whose entries this workspace replaces. */
  public StoredPath home() {
    return folder.parent();
  }

  StoredPath journal() {
    return folder.child("journal");
  }

  /** The journal of a swap that is to follow a run's commit. */
  StoredPath sequel(String tag) {
    return folder.child(SEQUEL + tag);
  }

  private List<StoredPath> sequels() throws IOException {
    return folder.list().stream().filter(file -> file.name().startsWith(SEQUEL)).toList();
  }

  /**
   * Throws if a later run has taken this one for dead and cleared its files away. The run's folder
   * itself would not tell, since writing a file makes it again.
   */
  public void checkIntact() throws IOException {
    if (!run.child(INTACT).exists()) {
      throw new IOException(run + " was deleted during the run, so nothing was replaced");
    }
  }

  boolean isSettled() throws IOException {
    return !journal().exists() && sequels().isEmpty();
  }

  @Override
  public void close() throws IOException {
    close(true);
  }

  public void close(boolean mayDiscard) throws IOException {
    try (lock) {
      if (mayDiscard && isSettled()) {
        discard(run);
      }
    }
    try {
      folder.fileSystem().delete(folder.path(), false);
    } catch (IOException e) {
      // Not empty: the next run has moved in already, or will need what is there.
    }
  }

  private void recover(StoredPath target, Terminal terminal, Swap.Log log) throws IOException {
    for (StoredPath sequel : sequels()) {
      if (Swap.resume(sequel, sequel.name().substring(SEQUEL.length()), log)) {
        terminal.note("an earlier run was stopped just after its commit; completed it");
      }
    }
    boolean restored = Swap.recover(journal());
    boolean littered = false;
    for (StoredPath entry : folder.list()) {
      if (!entry.name().startsWith(WorkspaceLock.NAME)) {
        discard(entry);
        littered = true;
      }
    }
    if (restored) {
      terminal.note(
          "an earlier run was stopped while replacing "
              + target
              + "; restored what was there before");
    } else if (littered) {
      terminal.note(
          "removed the leftovers of an earlier run that was stopped while writing " + target);
    }
  }

  /** Moves a local folder away first, so that tasks which are still running cannot refill it. */
  public static void discard(StoredPath entry) throws IOException {
    new UploadNotes(entry).abortUploads();
    StoredPath away = entry.withSuffix(".discarded");
    boolean moved = entry.isLocal() && entry.local().toFile().renameTo(away.local().toFile());
    (moved ? away : entry).delete();
  }

  /** A mount point, or a folder in a read-only one, cannot be renamed; its entries can. */
  private static boolean isFixedInPlace(StoredPath target) throws IOException {
    if (!target.isLocal() || !target.isFolder()) {
      return false;
    }
    java.nio.file.Path parent = target.parent().local();
    return !Files.isWritable(parent)
        || (parent.getFileSystem().supportedFileAttributeViews().contains("unix")
            && !Files.getAttribute(parent, "unix:dev")
                .equals(Files.getAttribute(target.local(), "unix:dev")));
  }

  private static String explain(FileSystemException failure) {
    if (failure instanceof AccessDeniedException) {
      return "no permission to make " + failure.getFile();
    }
    if (failure instanceof FileAlreadyExistsException) {
      return failure.getFile() + " is not a folder";
    }
    return Objects.requireNonNullElse(failure.getReason(), "cannot make " + failure.getFile());
  }
}
