package dev.nimsum.commit;

import dev.nimsum.commit.guard.OverwriteGuard;
import dev.nimsum.commit.stored.StoredRows;
import dev.nimsum.commit.workspace.RunName;
import dev.nimsum.commit.workspace.Swap;
import dev.nimsum.commit.workspace.Workspace;
import dev.nimsum.error.Refusal;
import dev.nimsum.error.Setting;
import dev.nimsum.error.Terminal;
import dev.nimsum.write.FileFormat;
import dev.nimsum.write.RowCounts;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Locale;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * Where a result goes. There is a class for each way to put one in place; all that follows from the
 * {@link Place} alone is answered here.
 */
public abstract sealed class Target permits FolderTarget, FileTarget, StdoutTarget, TableTarget {
  /** Joins parts into one stream, which it may close. */
  public interface Merger {
    void merge(List<Path> parts, OutputStream out) throws IOException;
  }

  final Place place;
  final WriteOptions options;
  boolean hasRejectsFolder = true;

  Target(Place place, WriteOptions options) {
    this.place = place;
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
        return new FileTarget(Place.at(text, kind, hadoop), options);
      }
    }
    return folder(text, options, hadoop);
  }

  /** The same for a job that always writes a folder. */
  public static Target folder(String text, WriteOptions options, Configuration hadoop)
      throws IOException {
    if (text.equals("-")) {
      throw Refusal.BAD_OUTPUT.because(
          "%s - cannot hold this job's several files; name a folder", Setting.OUTPUT);
    }
    Place place = Place.at(text, null, hadoop);
    return place.path().isOnObjectStore()
        ? new ObjectStoreTarget(place, options)
        : new FolderTarget(place, options);
  }

  /** The path or table as the user wrote it; empty for standard output. */
  public final String name() {
    return place.name();
  }

  public final RejectPolicy rejectPolicy() {
    return options.rejects();
  }

  public final boolean allowsEmpty() {
    return options.allowEmpty();
  }

  /** Whether the parts are joined, in order, into one file or stream. */
  public final boolean isSingleStream() {
    return place.isStream();
  }

  /** How the parts are written. It refuses options that this target cannot follow. */
  public final FileFormat.Style style() {
    return options.styleAt(place);
  }

  /**
   * Why Spark SQL writes the rows, as a clause such as "the output table has constraints"; null if
   * it does not. It is asked when the run commits, so it may be settled late.
   */
  public @Nullable String whySql() {
    return null;
  }

  /**
   * The Iceberg snapshot or Delta version that the run has committed; null for any other result.
   */
  public @Nullable String snapshot() {
    return null;
  }

  /** Whether a run that has no rows leaves its summary here. It replaces no rows in any case. */
  public final boolean recordsEmptyRun() throws IOException {
    return !place.isScratch()
        && !place.isStream()
        && (options.mode().adds() || place.earlierSummary() == null);
  }

  /** For a result that is not rows, in which other tools would trip over an empty folder. */
  public final void omitRejectsFolder() {
    hasRejectsFolder = false;
  }

  /** Whether it remembers the runs that made it, so that later ones can add to it. */
  final boolean keepsHistory() {
    return options.recipe() != null && !place.isStream();
  }

  // The steps of a run, in their order.

  /** Whether a run that was stopped in {@link Swap#runAfter} had made its commit. */
  boolean hasCommitted(String tag) throws IOException {
    return false;
  }

  /** Takes any lock beside that of its workspace. */
  void lock(RunName run, Terminal terminal) throws IOException {}

  /** Clears up what a killed run has left outside its workspace. */
  void recover(Terminal terminal) throws IOException {}

  /** Refuses to replace what must be kept. It is asked at the start, and again before the swap. */
  void check(OverwriteGuard guard) throws IOException {}

  Landing begin(Workspace workspace, RunName run) throws IOException {
    return Landing.in(workspace);
  }

  /** The {@code counts} will be those of the tasks. */
  StoredRows open(StagedOutput staged, List<String> partitionsIfNew, RowCounts counts)
      throws IOException {
    return new FileRows(this, staged, place.isStream() ? List.of() : partitionsIfNew, counts);
  }

  /**
   * Which workspace keeps the swap's journal. No later run would look for one in a scratch folder.
   */
  Workspace journalKeeper(Workspace own, @Nullable Workspace ofRejects) {
    return place.isScratch() && ofRejects != null ? ofRejects : own;
  }

  /** Makes the result from the parts, once every row is accounted for. */
  void assemble(StagedOutput staged, Swap swap, Merger merger) throws IOException {}

  /** Puts the result in place with its summary, and with its rejects unless those go elsewhere. */
  abstract void publish(StagedOutput staged, Swap swap, byte[] summary) throws IOException;

  /**
   * Releases what {@link #lock} has locked, and removes what is left outside the workspace if the
   * run is given up.
   */
  void release() throws IOException {}
}
