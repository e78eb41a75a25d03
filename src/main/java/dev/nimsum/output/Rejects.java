package dev.nimsum.output;

import dev.nimsum.error.UsageException;
import dev.nimsum.storage.Locations;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** Where {@code --rejects} sends the rejects. */
record Rejects(Form form, Place place) {
  private static final Pattern HAS_ENDING = Pattern.compile("[^/]\\.[a-zA-Z]+$");

  enum Form {
    FOLDER,
    FILE,
    /** Such as {@code /dev/null} or a pipe. */
    DEVICE
  }

  /** A name with an ending is one file, unless it is a folder already. */
  static Rejects parse(String text, Configuration configuration) throws IOException {
    if (text.equals("-")) {
      throw new UsageException("--rejects - is not a path; use /dev/stderr to print the rejects");
    }
    Path path = Locations.parse(text, configuration);
    if (Place.isDevice(path)) {
      return new Rejects(Form.DEVICE, new Place(path.getFileSystem(configuration), path));
    }
    Place place = Place.real(path, configuration);
    boolean isFile = !place.isFolder() && (place.exists() || HAS_ENDING.matcher(text).find());
    return new Rejects(isFile ? Form.FILE : Form.FOLDER, place);
  }

  void check(Refusals refusals) throws IOException {
    switch (form) {
      case FOLDER -> refusals.checkRejectsFolder(place);
      case FILE -> refusals.checkFile("--rejects", place);
      case DEVICE -> {}
    }
  }

  /** Copies the parts to {@code staged}, which may be on another file system, in this form. */
  void stage(List<Place> parts, Place staged) throws IOException {
    if (form == Form.FILE) {
      join(parts, staged);
      return;
    }
    staged.makeFolder();
    for (Place part : parts) {
      join(List.of(part), staged.child(part.name()));
    }
  }

  void pour(List<Place> parts) throws IOException {
    try (OutputStream out = new FileOutputStream(place.local().toFile(), true)) {
      join(parts, out);
    }
  }

  static void join(List<Place> parts, Place file) throws IOException {
    try (OutputStream out = file.create()) {
      join(parts, out);
    }
  }

  static void join(List<Place> parts, OutputStream out) throws IOException {
    for (Place part : parts) {
      part.copyTo(out);
    }
    out.flush();
  }
}
