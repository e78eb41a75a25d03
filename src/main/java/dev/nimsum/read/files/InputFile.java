package dev.nimsum.read.files;

import dev.nimsum.storage.Locations;
import java.util.Map;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * A file to read.
 *
 * @param folderColumns the values that folders such as {@code variant=nim/} give all its rows
 * @param root the path or glob by which it was found
 */
public record InputFile(FileStatus status, Map<String, @Nullable String> folderColumns, Path root) {
  String name() {
    return Locations.display(status.getPath());
  }
}
