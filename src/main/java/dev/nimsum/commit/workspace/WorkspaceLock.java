package dev.nimsum.commit.workspace;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.nimsum.error.Refusal;
import dev.nimsum.error.UsageException;
import dev.nimsum.storage.StoredPath;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Keeps a second run out of a workspace. */
final class WorkspaceLock {
  /** How the names of lock files start. */
  static final String NAME = "lock";

  private static final int MOST_ATTEMPTS = 10;

  /** A process loses its lock when it closes any handle on the file, so it must not try twice. */
  private static final Set<Path> HELD = ConcurrentHashMap.newKeySet();

  private WorkspaceLock() {}

  /** Takes the lock in {@code folder}, which guards {@code target}; closing releases it. */
  static Closeable take(StoredPath folder, StoredPath target, RunName run) throws IOException {
    return folder.isLocal()
        ? takeFromKernel(folder.local().resolve(NAME), target)
        : takeByMarker(folder, target, run);
  }

  /** The kernel drops this lock when the process dies, however it dies. */
  private static Closeable takeFromKernel(Path file, StoredPath target) throws IOException {
    if (!HELD.add(file)) {
      throw busy(target);
    }
    Closeable lock = null;
    try {
      for (int attempt = 0; attempt < MOST_ATTEMPTS; attempt++) {
        lock = lockCurrentFile(file, target);
        if (lock != null) {
          return lock;
        }
      }
      throw new NoSuchFileException(file.toString());
    } finally {
      if (lock == null) {
        HELD.remove(file);
      }
    }
  }

  /** Null if a run that was just ending deleted the file from under this one. */
  private static @Nullable Closeable lockCurrentFile(Path file, StoredPath target)
      throws IOException {
    FileChannel locked = null;
    FileChannel current = null;
    try {
      Files.createDirectories(file.getParent());
      locked = FileChannel.open(file, CREATE, WRITE);
      if (locked.tryLock() == null) {
        throw busy(target);
      }
      current = FileChannel.open(file, WRITE);
      if (!isLockedByThisProcess(current)) {
        return null;
      }
      Closeable release = release(file, locked, current);
      locked = null;
      current = null;
      return release;
    } catch (NoSuchFileException e) {
      return null;
    } finally {
      close(locked);
      close(current);
    }
  }

  private static Closeable release(Path file, FileChannel locked, FileChannel current) {
    return () -> {
      try (locked;
          current) {
        Files.deleteIfExists(file);
      } finally {
        HELD.remove(file);
      }
    };
  }

  private static boolean isLockedByThisProcess(FileChannel channel) throws IOException {
    try {
      channel.tryLock();
      return false;
    } catch (OverlappingFileLockException e) {
      return true;
    }
  }

  /**
   * Each run leaves a marker and then looks for others, so of two rivals at least one sees the
   * other. That needs only consistent listings, not an atomic create, which S3A lacks. An earlier
   * attempt of the same application is no rival: the cluster has given it up.
   */
  private static Closeable takeByMarker(StoredPath folder, StoredPath target, RunName run)
      throws IOException {
    String family = NAME + "-" + (run.application() == null ? "" : run.application() + "-");
    StoredPath marker = folder.child(family + run.id());
    marker.write(new byte[0]);
    try {
      checkAlone(marker, family, target, run);
      if (target.isOnObjectStore()) {
        checkNoneNested(target, run);
      }
    } catch (IOException | RuntimeException e) {
      marker.delete();
      folder.deleteIfEmpty();
      throw e;
    }
    return marker::delete;
  }

  private static void checkAlone(StoredPath marker, String family, StoredPath target, RunName run)
      throws IOException {
    for (StoredPath other : marker.parent().list()) {
      if (other.equals(marker)) {
        continue;
      }
      if (run.application() != null && other.name().startsWith(family)) {
        other.delete();
      } else if (other.name().startsWith(NAME)) {
        throw busy(target.toString(), other);
      }
    }
  }

  /**
   * On an object store runs write in place, so a folder and one inside it are not apart: both may
   * have a file of the same name, and the outer result would be no whole while the inner is
   * written.
   */
  private static void checkNoneNested(StoredPath target, RunName run) throws IOException {
    List<StoredPath> files = new ArrayList<>(target.isFolder() ? target.files() : List.of());
    for (StoredPath above = target.parent(); !above.path().isRoot(); above = above.parent()) {
      try {
        files.addAll(Workspace.folderFor(above).list());
      } catch (IOException mayNotListThere) {
        // A run overwrites and deletes no file of another in any case.
      }
    }
    for (StoredPath file : files) {
      if (file.name().startsWith(NAME + "-")
          && file.parent().name().startsWith(Workspace.PREFIX)
          && !file.name().endsWith(run.id())) {
        throw busy((target.holds(file.path()) ? "inside " : "a folder above ") + target, file);
      }
    }
  }

  private static UsageException busy(String place, StoredPath marker) {
    return Refusal.OUTPUT_BUSY.because(
        "another run is writing %s, or was killed while it did; if none is going on, delete %s",
        place, marker);
  }

  private static void close(@Nullable FileChannel channel) throws IOException {
    if (channel != null) {
      channel.close();
    }
  }

  private static UsageException busy(StoredPath target) {
    return Refusal.OUTPUT_BUSY.because(
        "another run is writing %s; wait for it to end, or choose another path", target);
  }
}
