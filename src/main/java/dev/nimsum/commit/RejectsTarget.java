package dev.nimsum.commit;

import dev.nimsum.error.UsageException;
import dev.nimsum.storage.Locations;
import dev.nimsum.storage.StoredPath;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** Where {@code --rejects} sends the rejects. */
record RejectsTarget(Form form, StoredPath place) {
  private static final Pattern HAS_ENDING = Pattern.compile("[^/]\\.[a-zA-Z]+$");

  enum Form {
    FOLDER,
    FILE,
    /** Such as {@code /dev/null} or a pipe. */
    DEVICE
  }

  /** A name with an ending is one file, unless it is a folder already. */
  static RejectsTarget parse(String text, Configuration configuration) throws IOException {
    if (text.equals("-")) {
      throw new UsageException("--rejects - is not a path; use /dev/stderr to print the rejects");
    }
    Path path = Locations.parse(text, configuration);
    if (StoredPath.isDevice(path)) {
      return new RejectsTarget(
          Form.DEVICE, new StoredPath(path.getFileSystem(configuration), path));
    }
    StoredPath place = StoredPath.real(path, configuration);
    boolean isFile = !place.isFolder() && (place.exists() || HAS_ENDING.matcher(text).find());
    return new RejectsTarget(isFile ? Form.FILE : Form.FOLDER, place);
  }

  void check(OverwriteGuard refusals) throws IOException {
    switch (form) {
      case FOLDER -> refusals.checkRejectsFolder(place);
      case FILE -> refusals.checkFile("--rejects", place);
      case DEVICE -> {}
    }
  }

  /** Copies the parts to {@code staged}, which may be on another file system, in this form. */
  void stage(List<StoredPath> parts, StoredPath staged) throws IOException {
    if (form == Form.FILE) {
      join(parts, staged);
      return;
    }
    staged.makeFolder();
    for (StoredPath part : parts) {
      join(List.of(part), staged.child(part.name()));
    }
  }

  void pour(List<StoredPath> parts) throws IOException {
    try (OutputStream out = new FileOutputStream(place.local().toFile(), true)) {
      join(parts, out);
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
