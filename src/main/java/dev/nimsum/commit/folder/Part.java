package dev.nimsum.commit.folder;

import dev.nimsum.storage.Locations;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.apache.hadoop.fs.FileStatus;

/** A file of rows, and the path of its partition's folder below the result. */
record Part(FileStatus file, String folder) {
  static List<Part> in(Map<String, List<FileStatus>> byFolder, Predicate<String> isChosen) {
    return byFolder.entrySet().stream()
        .filter(folder -> isChosen.test(folder.getKey()))
        .flatMap(folder -> folder.getValue().stream().map(file -> new Part(file, folder.getKey())))
        .toList();
  }

  static Map<String, String> foldersByName(List<Part> parts) {
    return parts.stream().collect(Collectors.toMap(Part::name, Part::folder));
  }

  /** As the batches that are read from it have it. */
  String name() {
    return Locations.display(file.getPath());
  }
}
