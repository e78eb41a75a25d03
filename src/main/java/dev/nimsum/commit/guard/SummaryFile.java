package dev.nimsum.commit.guard;

import static org.apache.hadoop.fs.CommonPathCapabilities.ABORTABLE_STREAM;

import dev.nimsum.commit.workspace.Permissions;
import dev.nimsum.commit.workspace.RunName;
import dev.nimsum.commit.workspace.Workspace;
import dev.nimsum.error.Refusal;
import dev.nimsum.error.Setting;
import dev.nimsum.storage.DiskSync;
import dev.nimsum.storage.Locations;
import dev.nimsum.storage.StoredPath;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** A summary in a file that the user names, which a reader never finds half written. */
public record SummaryFile(String name, RunName run, Configuration hadoop) {
  private static final int PEEK = 64;

  /**
   * Refuses a path that holds anything but a summary: it might be an input.
   *
   * @throws AlreadyDone if it holds the outcome of an earlier attempt at this job
   */
  public void check() throws IOException {
    Path path = Locations.parse(name, hadoop);
    if (StoredPath.isDevice(path)) {
      return;
    }
    StoredPath file = StoredPath.real(path, hadoop);
    OverwriteGuard.checkNotSpecial(Setting.SUMMARY, file);
    if (!file.exists()) {
      return;
    }
    try (InputStream in = file.open()) {
      String start = new String(in.readNBytes(PEEK), StandardCharsets.UTF_8);
      if (!start.isEmpty() && !start.contains("\"format_version\"")) {
        throw Refusal.BAD_OUTPUT.because(
            "%s %s would replace a file that is no summary. Name another path",
            Setting.SUMMARY, name);
      }
    }
    StoredSummary.read(file).checkNotFrom(run);
  }

  /** Writes the file in place of any earlier one, if {@link #check} allows that. */
  public void write(byte[] bytes) throws IOException {
    check();
    Path path = Locations.parse(name, hadoop);
    if (StoredPath.isDevice(path)) {
      try (OutputStream out = new FileOutputStream(Locations.toLocal(path).toFile(), true)) {
        out.write(bytes);
      }
      return;
    }
    StoredPath file = StoredPath.real(path, hadoop);
    if (file.fileSystem().hasPathCapability(file.path(), ABORTABLE_STREAM)) {
      // There, as on S3, a file appears whole or not at all.
      file.write(bytes);
      return;
    }
    StoredPath draft = file.parent().child(Workspace.PREFIX + UUID.randomUUID());
    try {
      draft.write(bytes);
      Permissions.copy(file, draft);
      if (file.exists()) {
        DiskSync.force(List.of(draft));
      }
      if (!file.isLocal()) {
        // Only a local rename replaces its target.
        file.delete();
      }
      draft.moveTo(file);
    } finally {
      draft.delete();
    }
  }
}
