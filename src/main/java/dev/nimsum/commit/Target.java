package dev.nimsum.commit;

import dev.nimsum.commit.folder.FolderContents;
import dev.nimsum.commit.history.History;
import dev.nimsum.commit.history.Scope;
import dev.nimsum.commit.mode.Contents;
import dev.nimsum.error.Message;
import dev.nimsum.error.Refusal;
import dev.nimsum.error.Rejection;
import dev.nimsum.error.Setting;
import dev.nimsum.error.Terminal;
import dev.nimsum.error.UsageException;
import dev.nimsum.storage.Locations;
import dev.nimsum.storage.PartitionFolder;
import dev.nimsum.storage.StoredPath;
import dev.nimsum.write.Admission;
import dev.nimsum.write.FileFormat;
import dev.nimsum.write.NewRows;
import dev.nimsum.write.RowCounts;
import dev.nimsum.write.WrittenFile;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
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
  boolean hasRejectsFolder = true;
  private final String name;
  private @Nullable FolderContents files;

  Target(String name, StoredPath path, WriteOptions options) {
    this.name = name;
    this.path = path;
    this.options = options;
  }

  /**
   * Reads the name of an output: {@code -}, one file if it has a known ending, or else a folder.
   */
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

  /** Reads the output of a job that always writes a folder. */
  public static Target folder(String text, WriteOptions options, Configuration hadoop)
      throws IOException {
    if (text.equals("-")) {
      throw Refusal.BAD_OUTPUT.because(
          "%s - cannot hold this job's several files; name a folder", Setting.OUTPUT);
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

  /** The same under all its names. */
  String id() {
    return path.toString();
  }

  public final RejectPolicy rejectPolicy() {
    return options.rejects();
  }

  public final boolean allowsEmpty() {
    return options.allowEmpty();
  }

  /**
   * Where rejects go unless the user names a place, as the user would write it; null if printed.
   */
  abstract @Nullable String ownRejectsName();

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
    if (options.mode().adds()
        || !Objects.requireNonNullElse(options.partitionBy(), List.of()).isEmpty()) {
      throw Refusal.BAD_OUTPUT.because(
          "%s is for folders and tables, not for %s. Name a folder, or drop it",
          options.mode().adds() ? options.mode().asked() : Setting.PARTITION_BY, shownAs);
    }
    FileFormat.Kind asked = options.format().kind();
    if (asked != null && asked != kind) {
      throw Refusal.BAD_OUTPUT.because(
          "%s is %s, but the output %s takes %s. Change one of them",
          Setting.FORMAT, asked.ending(), shownAs, kind.ending());
    }
    return options.format().resolve(kind, true);
  }

  /** Whether it remembers the runs that made it, so that later ones can add to it. */
  boolean keepsHistory() {
    return false;
  }

  /** Whether parts need names that readers pass over, since they wait beside the result. */
  boolean hidesParts() {
    // Some committers of object stores would drop such files.
    return !replaced().isEmpty() && !path.isOnObjectStore();
  }

  /** Whether a run that has no rows leaves its summary here. It replaces no rows in any case. */
  public boolean recordsEmptyRun() throws IOException {
    return false;
  }

  /** The files and folders that a commit replaces. */
  abstract List<StoredPath> replaced();

  /** Whether rejects would go to this path even if it were not named. */
  boolean keepsRejectsAt(StoredPath place) {
    return false;
  }

  /** Takes any lock that it needs beside that of its workspace, before the rejects are locked. */
  void lock(RunName run, Terminal terminal) throws IOException {}

  /** A workspace that outlasts a scratch folder, and so keeps the journal. */
  @Nullable Workspace ownWorkspace() {
    return null;
  }

  /** Whether a run that was stopped in {@link Swap#runAfter} had made its commit. */
  boolean hasCommitted(String tag) throws IOException {
    return false;
  }

  /** Clears up what a killed run has left outside its workspace. */
  void recover(Terminal terminal) throws IOException {}

  /** The summary of a whole result that stands here already, or null. */
  @Nullable StoredPath earlierSummary() throws IOException {
    return null;
  }

  /** Refuses to replace what must be kept. It is asked at the start, and again before the swap. */
  void check(OverwriteGuard guard) throws IOException {}

  /** Readies the target, and returns the folder that tasks commit their files to. */
  StoredPath begin(Workspace workspace, RunName run) throws IOException {
    return workspace.run().child("parts");
  }

  /** Hears of files just before they appear in that folder. */
  void expect(List<WrittenFile> files, Workspace workspace) throws IOException {}

  /** Where the driver creates its files of a folder result. */
  StoredPath driverFolder(StagedOutput staged) {
    return staged.folder();
  }

  /** The files of the rejects that stay with the result. */
  List<StoredPath> storedRejects() throws IOException {
    return List.of();
  }

  /** Looks at what is there, and returns what is known of its runs. */
  History open(StagedOutput staged, List<String> partitionsIfNew, RowCounts counts)
      throws IOException {
    openFiles(staged, List.of(), History.of(List.of()), counts);
    return History.of(List.of());
  }

  final FolderContents openFiles(
      StagedOutput staged, List<String> partitionsIfNew, History history, RowCounts counts)
      throws IOException {
    files =
        new FolderContents(path, options.mode().adds(), staged.folder(), staged.names(), counts);
    files.open(partitionsIfNew, history);
    return files;
  }

  /** A run that adds needs the history. One that replaces all rows can do without. */
  final Optional<History> storedHistory(StoredPath folder) throws IOException {
    try {
      return History.read(folder);
    } catch (UsageException unreadable) {
      if (options.mode().adds()) {
        throw unreadable;
      }
      return Optional.empty();
    }
  }

  final FolderContents files() {
    return Objects.requireNonNull(files);
  }

  Contents contents() throws IOException {
    return files();
  }

  /** Settles how these columns are stored, and refuses those that this target cannot hold. */
  Admission admit(NewRows rows, Consumer<Message> warn) throws IOException {
    for (Path up = path.path(); up != null && !replaced().isEmpty(); up = up.getParent()) {
      PartitionFolder folder = PartitionFolder.parse(up.getName());
      if (folder != null && rows.schema().placeOf(folder.column()) >= 0) {
        warn.accept(
            Message.of(
                "the folder %s repeats a column of the output, which readers of the folder above it refuse or overrule. Write to that one, with %s and %s",
                Rejection.quote(up.getName()), Setting.PARTITION_BY, Setting.MODE));
      }
    }
    return files().admit(rows, options.partitionBy(), style(), warn);
  }

  /** Readies the removal of the rows in the scope, and returns the history to store. */
  History prepare(Scope scope, FileFormat format, StagedOutput staged, History history)
      throws IOException {
    return history;
  }

  /** Makes the result from the parts, once every row is accounted for. */
  void assemble(StagedOutput staged, Swap swap, Merger merger) throws IOException {}

  /** Puts the result in place with its summary, and with its rejects unless those go elsewhere. */
  abstract void publish(StagedOutput staged, Swap swap, byte[] summary) throws IOException;

  /** Removes what a run that is given up has left outside its workspace. */
  void abandon() throws IOException {}

  /** For a result that is not rows, in which other tools would trip over an empty folder. */
  public final void omitRejectsFolder() {
    hasRejectsFolder = false;
  }
}
