package dev.nimsum.storage;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.viewfs.ViewFileSystem;

/** Tells what storage is behind a path, which a mount table may hide under any scheme. */
final class Mounts {
  private static final Set<String> SCHEMES_WITH_ATOMIC_RENAME =
      Set.of("file", "hdfs", "webhdfs", "swebhdfs");

  private Mounts() {}

  static boolean renamesAtomically(FileSystem files, Path path) {
    if (!(files instanceof ViewFileSystem
        || files.getClass().getSimpleName().equals("ViewDistributedFileSystem"))) {
      return isTrusted(path.toUri());
    }
    try {
      URI target = resolveNearest(files, path).toUri();
      if (!files.getUri().resolve("/").equals(target.resolve("/"))) {
        return isTrusted(target);
      }
      // A folder of the table itself, whose new entries go to a fallback that it does not name.
      FileSystem[] mounted = files.getChildFileSystems();
      return mounted == null || Stream.of(mounted).allMatch(each -> isTrusted(each.getUri()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Only a path that exists can be resolved. */
  private static Path resolveNearest(FileSystem files, Path path) throws IOException {
    try {
      return files.resolvePath(path);
    } catch (FileNotFoundException e) {
      return path.isRoot() ? path : resolveNearest(files, path.getParent());
    }
  }

  private static boolean isTrusted(URI uri) {
    return SCHEMES_WITH_ATOMIC_RENAME.contains(uri.getScheme());
  }
}
