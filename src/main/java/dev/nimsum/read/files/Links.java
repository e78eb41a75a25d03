package dev.nimsum.read.files;

import dev.nimsum.error.Refusal;
import dev.nimsum.storage.Locations;
import java.io.IOException;
import java.nio.file.Files;
import org.apache.hadoop.fs.Path;

/** The symbolic links of an input. Only a local disk has any. */
final class Links {
  private Links() {}

  /** Refuses a link that leads nowhere. */
  static void requireTarget(Path path) throws IOException {
    if (Locations.isLink(path) && !Files.exists(Locations.toLocal(path))) {
      throw Refusal.BAD_INPUT.because(
          "%s is a symbolic link to %s, where there is no file or folder. Mend the link, or remove it",
          Locations.display(path), Files.readSymbolicLink(Locations.toLocal(path)));
    }
  }

  /** Whether a link leads to one of the folders on the way to itself. */
  static boolean leadsBack(Path link) throws IOException {
    Path target = Locations.real(link);
    for (Path up = link.getParent(); up != null; up = up.getParent()) {
      if (Locations.toLocal(Locations.real(up)).startsWith(Locations.toLocal(target))) {
        return true;
      }
    }
    return false;
  }
}
