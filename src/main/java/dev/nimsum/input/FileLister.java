package dev.nimsum.input;

import dev.nimsum.error.UsageException;
import dev.nimsum.position.ColumnFinder;
import dev.nimsum.storage.Locations;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * Finds the files behind paths, folders and globs. A file named outright is always read; elsewhere
 * only known bookkeeping is passed over in silence.
 */
final class FileLister {
  private static final Pattern BOOKKEEPING =
      Pattern.compile(
          "_(SUCCESS|rejects|summary\\.json|temporary|(common_|spark_)?metadata)|__MACOSX|__magic.*"
              + "|_(started|committed)_\\d+|\\.(nimsum-|_|~lock\\.|spark-staging).*|~\\$.*"
              + "|\\.(DS_Store|git(keep|ignore)?|ipynb_checkpoints)"
              + "|.*\\.(crc|(csv|jsonl|parquet)\\.(summary\\.json|rejects\\.jsonl))");
  private static final Pattern DATA =
      Pattern.compile(
          "(?i).*\\.(parquet|parq|pq|csv|tsv|tab|txt|jsonl?|ndjson|gz|xlsx?)|(?!readme|licen[sc]e)[^._][^.]*");
  private static final Pattern TABLE_LOG =
      Pattern.compile("_delta_log|\\.hoodie|.*\\d.*\\.metadata\\.json");

  private final Configuration configuration;
  private final boolean anyEnding;
  private final Map<Path, InputFile> found = new LinkedHashMap<>();
  private final List<String> passedOver = new ArrayList<>();

  private FileLister(Configuration configuration, boolean anyEnding) {
    this.configuration = configuration;
    this.anyEnding = anyEnding;
  }

  /** Each file once, in the order of the paths and by name within each. */
  static List<InputFile> list(
      List<Path> paths, boolean anyEnding, Configuration configuration, Consumer<String> warn)
      throws IOException {
    FileLister lister = new FileLister(configuration, anyEnding);
    for (Path path : paths) {
      lister.addPath(path);
    }
    if (!lister.passedOver.isEmpty()) {
      warn.accept(
          "not read, as they do not look like data: "
              + ColumnFinder.list(lister.passedOver)
              + ". Name any that is with --input");
    }
    return List.copyOf(lister.found.values());
  }

  private void addPath(Path path) throws IOException {
    FileSystem files = path.getFileSystem(configuration);
    FileStatus exact = statusOrNull(files, path);
    if (exact != null) {
      add(files, exact, exact.isDirectory() ? exact.getPath() : exact.getPath().getParent());
      return;
    }
    FileStatus[] matches;
    try {
      matches = files.globStatus(path);
    } catch (IOException | IllegalArgumentException notAGlob) {
      matches = null;
    }
    if (matches == null || matches.length == 0) {
      throw new UsageException(
          "there is no file or folder at " + Locations.display(path) + ". Correct --input");
    }
    Path root = path;
    while (root.getParent() != null && root.toUri().getPath().matches(".*[*?\\[{].*")) {
      root = root.getParent();
    }
    addData(files, matches, root);
  }

  private static @Nullable FileStatus statusOrNull(FileSystem files, Path path) throws IOException {
    try {
      return files.getFileStatus(path);
    } catch (FileNotFoundException absent) {
      return null;
    }
  }

  private void add(FileSystem files, FileStatus status, Path root) throws IOException {
    if (status.isDirectory()) {
      addData(files, files.listStatus(status.getPath()), root);
    } else {
      found.putIfAbsent(status.getPath(), new InputFile(status, folderColumns(status, root)));
    }
  }

  private void addData(FileSystem files, FileStatus[] entries, Path root) throws IOException {
    Arrays.sort(entries, Comparator.comparing(FileStatus::getPath));
    for (FileStatus entry : entries) {
      String name = entry.getPath().getName();
      if (TABLE_LOG.matcher(name).matches()) {
        throw new UsageException(
            Locations.display(root)
                + " is a table whose files may hold deleted rows. Read it with --input-table");
      }
      if (BOOKKEEPING.matcher(name).matches()) {
        continue;
      }
      boolean hidden = name.startsWith(".") || (name.startsWith("_") && !name.contains("="));
      if (entry.isDirectory() ? !hidden : DATA.matcher(name).matches() || (anyEnding && !hidden)) {
        add(files, entry, root);
      } else {
        passedOver.add(name);
      }
    }
  }

  /** The {@code key=value} folders below the root, and those in an unbroken line above it. */
  private static Map<String, @Nullable String> folderColumns(FileStatus file, Path root) {
    Deque<String> folders = new ArrayDeque<>();
    for (Path up = file.getPath().getParent(); up != null; up = up.getParent()) {
      if (up.getName().indexOf('=') > 0) {
        folders.push(up.getName());
      } else if (up.depth() <= root.depth()) {
        break;
      }
    }
    Map<String, @Nullable String> columns = new LinkedHashMap<>();
    for (String folder : folders) {
      String[] pair = folder.split("=", 2);
      boolean isNull = pair[1].equals("__HIVE_DEFAULT_PARTITION__");
      columns.put(unescape(pair[0]), isNull ? null : unescape(pair[1]));
    }
    return columns;
  }

  /** Hive escapes as URLs do, but a plus is a plus. */
  private static String unescape(String text) {
    String escaped = text.replaceAll("%(?!\\p{XDigit}{2})", "%25").replace("+", "%2B");
    return URLDecoder.decode(escaped, StandardCharsets.UTF_8);
  }
}
