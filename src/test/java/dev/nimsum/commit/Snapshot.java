package dev.nimsum.commit;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** What a folder holds, to compare one moment with another. */
final class Snapshot {
  private Snapshot() {}

  /** From the relative path of each file to its bytes, one character each. */
  static SortedMap<String, String> of(Path folder) throws IOException {
    SortedMap<String, String> files = new TreeMap<>();
    try (Stream<Path> paths = Files.walk(folder)) {
      for (Path path : paths.filter(Files::isRegularFile).toList()) {
        files.put(folder.relativize(path).toString(), Files.readString(path, ISO_8859_1));
      }
    }
    return files;
  }

  /** The lines of a file, or of all files in a folder. */
  static List<String> linesIn(Path place) {
    try {
      return of(place).values().stream().flatMap(String::lines).toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
