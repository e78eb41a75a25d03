package dev.nimsum.commit;

import dev.nimsum.commit.guard.AliasProbe;
import dev.nimsum.commit.guard.OverwriteGuard;
import dev.nimsum.commit.rejects.RejectLines;
import dev.nimsum.commit.workspace.RunName;
import dev.nimsum.commit.workspace.Swap;
import dev.nimsum.commit.workspace.Workspace;
import dev.nimsum.error.Refusal;
import dev.nimsum.error.Setting;
import dev.nimsum.error.Terminal;
import dev.nimsum.error.UsageException;
import dev.nimsum.storage.Locations;
import dev.nimsum.storage.StoredPath;
import dev.nimsum.write.task.PartNames;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.BitSet;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** The place that the user has named for rejects. They are swapped in together with the result. */
final class RejectsTarget {
  private static final Pattern HAS_ENDING = Pattern.compile("[^/]\\.[a-zA-Z]+$");

  private static final int PEEK = 16;

  private enum Form {
    FOLDER,
    FILE,
    /** Such as {@code /dev/null} or a pipe, which is written into and never locked or replaced. */
    DEVICE
  }

  private final Form form;
  private final StoredPath place;
  private final boolean adds;
  private @Nullable Workspace workspace;

  private RejectsTarget(Form form, StoredPath place, Target result) {
    adds = result.options.mode().adds();
    this.form = form;
    this.place = place;
  }

  /**
   * Null if the rejects stay with the result. A name with an ending is one file, unless it is a
   * folder already.
   */
  static @Nullable RejectsTarget of(Target result, Configuration hadoop) throws IOException {
    String text = result.rejectPolicy().path();
    if (text == null) {
      return null;
    }
    if (text.equals("-")) {
      throw Refusal.BAD_OUTPUT.because(
          "%s - is not a path; use /dev/stderr to print the rejects", Setting.REJECTS);
    }
    Path path = Locations.parse(text, hadoop);
    if (StoredPath.isDevice(path)) {
      return new RejectsTarget(
          Form.DEVICE, new StoredPath(path.getFileSystem(hadoop), path), result);
    }
    StoredPath place = StoredPath.real(path, hadoop);
    boolean isFile = !place.isFolder() && (place.exists() || HAS_ENDING.matcher(text).find());
    return result.place.isStream() && place.equals(result.place.rejects())
        ? null
        : new RejectsTarget(isFile ? Form.FILE : Form.FOLDER, place, result);
  }

  StoredPath place() {
    return place;
  }

  /** Null until it is locked, and for a device. */
  @Nullable Workspace workspace() {
    return workspace;
  }

  boolean isFolder() {
    return form == Form.FOLDER;
  }

  /** Refuses a path that overlaps an input or the result, going by its spelling. */
  void checkApart(Target result, OverwriteGuard guard) {
    if (form == Form.DEVICE) {
      return;
    }
    guard.checkApartFromInputs(Setting.REJECTS, place);
    for (StoredPath output : result.place.replaced()) {
      if (OverwriteGuard.overlap(output, place)) {
        throw overlaps(output);
      }
    }
  }

  /** Also refuses a path that overlaps them under another name. */
  void lock(Target result, AliasProbe aliases, OverwriteGuard guard, RunName run, Terminal terminal)
      throws IOException {
    if (form == Form.DEVICE) {
      return;
    }
    for (StoredPath output : result.place.replaced()) {
      if (aliases.overlaps(place.path(), output)) {
        throw overlaps(output);
      }
    }
    workspace = Workspace.open(place, run, terminal);
    guard.checkApartFromInputs(
        Setting.REJECTS, place, new AliasProbe(workspace, aliases.configuration()));
    if (workspace.home().equals(place)) {
      throw Refusal.BAD_OUTPUT.because(
          "%s %s is a folder that cannot be renamed; name a path inside it",
          Setting.REJECTS, place);
    }
  }

  private UsageException overlaps(StoredPath output) {
    return Refusal.BAD_OUTPUT.because(
        "%s %s overlaps the output %s; choose a path outside it, or drop %s",
        Setting.REJECTS, place, output, Setting.REJECTS);
  }

  void check(OverwriteGuard guard) throws IOException {
    switch (form) {
      case FOLDER ->
          guard.checkFolder(
              Setting.REJECTS,
              place,
              adds,
              entries ->
                  entries.stream()
                      .allMatch(
                          entry ->
                              PartNames.isPart(entry.name()) && entry.name().endsWith(".jsonl")));
      case FILE -> {
        guard.checkFile(Setting.REJECTS, place);
        if (adds && place.exists() && !holdsRejects()) {
          throw Refusal.BAD_OUTPUT.because(
              "%s %s holds something other than rejects; choose another path",
              Setting.REJECTS, place);
        }
      }
      case DEVICE -> {}
    }
  }

  private boolean holdsRejects() throws IOException {
    try (InputStream in = place.open()) {
      String start = new String(in.readNBytes(PEEK), StandardCharsets.UTF_8);
      return start.isEmpty() || start.contains("\"source\"");
    }
  }

  /** The files of the rejects that are here now. */
  List<StoredPath> stored() throws IOException {
    return switch (form) {
      case FOLDER -> filesIn(place);
      case FILE -> place.exists() ? List.of(place) : List.of();
      case DEVICE -> List.of();
    };
  }

  static List<StoredPath> filesIn(StoredPath folder) throws IOException {
    return folder.list().stream()
        .filter(file -> PartNames.isPart(file.name()) && file.name().endsWith(".jsonl"))
        .toList();
  }

  /** Copies the parts, since the result may be on another file system. */
  void publish(List<StoredPath> parts, Revision revision, RunName run, Swap swap)
      throws IOException {
    if (workspace == null) {
      try (OutputStream out = new FileOutputStream(place.local().toFile(), true)) {
        join(parts, out);
      }
    } else if (form == Form.FILE) {
      try (OutputStream out = swap.replace(workspace, place).create()) {
        if (adds && place.exists()) {
          RejectLines.copy(place, revision.goneRejects().getOrDefault(place, new BitSet()), out);
        }
        join(parts, out);
      }
    } else if (adds && place.exists()) {
      revision.removeRejects(swap, workspace, run);
      for (StoredPath part : parts) {
        join(List.of(part), swap.replace(workspace, place.child(PartNames.reveal(part.name()))));
      }
    } else {
      StoredPath fresh = swap.replace(workspace, place).makeFolder();
      for (StoredPath part : parts) {
        join(List.of(part), fresh.child(PartNames.reveal(part.name())));
      }
    }
  }

  void unlock(boolean mayDiscard) throws IOException {
    if (workspace != null) {
      workspace.close(mayDiscard);
    }
  }

  static void join(List<StoredPath> parts, StoredPath file) throws IOException {
    try (OutputStream out = file.create()) {
      join(parts, out);
    }
  }

  static void join(List<StoredPath> parts, OutputStream out) throws IOException {
    for (StoredPath part : parts) {
      part.copyTo(out);
    }
    out.flush();
  }
}
