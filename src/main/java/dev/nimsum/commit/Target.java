package dev.nimsum.commit;

import dev.nimsum.batch.Schema;
import dev.nimsum.error.UsageException;
import dev.nimsum.format.parquet.notes.OutputNotes;
import dev.nimsum.storage.Locations;
import dev.nimsum.storage.StoredPath;
import dev.nimsum.write.FileFormat;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * Where a result goes, with one class for each kind of place. A job asks it how to write; {@link
 * StagedOutput} calls the other methods, in the order in which they stand here.
 */
public abstract sealed class Target permits FolderTarget, FileTarget, ScratchTarget {
  /** Joins parts into one stream, which it may close. */
  public interface Merger {
    void merge(List<Path> parts, OutputStream out) throws IOException;
  }

  final StoredPath path;
  final WriteOptions options;
  private final String name;

  Target(String name, StoredPath path, WriteOptions options) {
    this.name = name;
    this.path = path;
    this.options = options;
  }

  /** Reads {@code --output}: {@code -}, one file if it has a known ending, or else a folder. */
  public static Target of(String text, WriteOptions options, Configuration hadoop)
      throws IOException {
    if (text.equals("-")) {
      return new StdoutTarget(options, hadoop);
    }
    for (FileFormat.Kind kind : FileFormat.Kind.values()) {
      if (text.toLowerCase(Locale.ROOT).endsWith("." + kind.ending())) {
        return new FileTarget(text, kind, options, hadoop);
      }
    }
    return folder(text, options, hadoop);
  }

  /** Reads the {@code --output} of a job that always writes a folder. */
  public static Target folder(String text, WriteOptions options, Configuration hadoop)
      throws IOException {
    if (text.equals("-")) {
      throw new UsageException("--output - cannot hold this job's several files; name a folder");
    }
    StoredPath path = StoredPath.real(Locations.parse(text, hadoop), hadoop);
    return path.isOnObjectStore()
        ? new ObjectStoreTarget(text, path, options)
        : new FolderTarget(text, path, options);
  }

  /** The path or table as the user wrote it; empty for standard output. */
  public final String name() {
    return name;
  }

  public final RejectPolicy rejectPolicy() {
    return options.rejects();
  }

  /** Where the rejects will be, as the user would write it; null if they are printed. */
  public final @Nullable String rejectsName() {
    return options.rejects().path() == null ? ownRejectsName() : options.rejects().path();
  }

  abstract @Nullable String ownRejectsName();

  /** Whether the variant is in the names of folders, and so not in the files. */
  public boolean isPartitioned() {
    return false;
  }

  /** Whether the parts are joined, in order, into one file or stream. */
  public boolean isSingleStream() {
    return false;
  }

  /** How the parts are written. It refuses options that this target cannot follow. */
  public FileFormat.Style style() {
    return options
        .format()
        .resolve(
            Objects.requireNonNullElse(options.format().kind(), FileFormat.Kind.PARQUET), false);
  }

  /** The style of a single stream that can only be of one kind. */
  final FileFormat.Style streamStyle(FileFormat.Kind kind, String shownAs) {
    FileFormat.Kind asked = options.format().kind();
    if (asked != null && asked != kind) {
      throw new UsageException(
          "--format is %s, but the output %s takes %s. Change one of them"
              .formatted(asked.ending(), shownAs, kind.ending()));
    }
    return options.format().resolve(kind, true);
  }

  /** Refuses columns that this target cannot hold, and returns the notes that it can. */
  public OutputNotes admit(Schema schema, OutputNotes notes) {
    return notes;
  }

  /** The files and folders that a commit replaces. */
  abstract List<StoredPath> replaced();

  /** Whether rejects would go to this path even without {@code --rejects}. */
  boolean keepsRejectsAt(StoredPath place) {
    return false;
  }

  /** The summary of a whole result that stands here already, or null. */
  @Nullable StoredPath earlierSummary() throws IOException {
    return null;
  }

  /** Refuses to replace what must be kept. It is asked at the start, and again before the swap. */
  void check(OverwriteGuard guard) throws IOException {}

  /** Readies the target, and returns the folder that tasks commit their files to. */
  StoredPath begin(Workspace workspace) throws IOException {
    return workspace.run().child("parts");
  }

  /** Makes the result from the parts, once every row is accounted for. */
  void assemble(StagedOutput staged, Merger merger) throws IOException {}

  /** Puts the result in place with its summary, and with its rejects unless those go elsewhere. */
  abstract void publish(StagedOutput staged, Swap swap, byte[] summary) throws IOException;

  /** Removes what a run that is given up has left outside its workspace. */
  void abandon() throws IOException {}
}
