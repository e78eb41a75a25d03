package dev.nimsum.read.files;

import dev.nimsum.storage.Locations;
import java.util.Map;
import org.apache.hadoop.fs.FileStatus;
import org.jspecify.annotations.Nullable;

/**
 * A file to read.
 *
 * @param folderColumns the values that folders such as {@code variant=nim/} give all its rows
 */
public record InputFile(FileStatus status, Map<String, @Nullable String> folderColumns) {
  String name() {
    return Locations.display(status.getPath());
  }
}
