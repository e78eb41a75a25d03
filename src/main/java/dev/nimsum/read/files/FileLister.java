package dev.nimsum.read.files;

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
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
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
  private final StreamFolders streams;
  private final Map<Path, InputFile> found = new LinkedHashMap<>();
  private final List<String> passedOver = new ArrayList<>();
  private final Set<Path> named = new HashSet<>();
  private final Set<Path> wholeFolders = new HashSet<>();

  private FileLister(
      List<Path> paths, boolean anyEnding, Configuration configuration, StreamFolders streams)
      throws IOException {
    this.configuration = configuration;
    this.anyEnding = anyEnding;
    this.streams = streams;
    for (Path path : paths) {
      addPath(path);
    }
  }

  /** Each file once, in the order of the paths and by name within each. */
  static List<InputFile> list(
      List<Path> paths, boolean anyEnding, Configuration configuration, Consumer<String> warn)
      throws IOException {
    StreamFolders streams = new StreamFolders(configuration);
    FileLister lister = new FileLister(paths, anyEnding, configuration, streams);
    if (streams.anyFound()) {
      // A running stream may have committed files between the listing and the reading of its log.
      lister = new FileLister(paths, anyEnding, configuration, streams);
      lister.keepCommitted(warn);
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
      named.add(exact.getPath());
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
      FileStatus[] entries = files.listStatus(status.getPath());
      streams.learn(status.getPath(), entries);
      wholeFolders.add(status.getPath());
      addData(files, entries, root);
    } else {
      streams.discover(status.getPath().getParent());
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
      if (BOOKKEEPING.matcher(name).matches()
          || entry.getPath().getParent().getName().equals(StreamLog.NAME)) {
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

  /** Drops the files that Spark streams have not committed, and looks for all that they have. */
  private void keepCommitted(Consumer<String> warn) throws IOException {
    List<String> uncommitted = new ArrayList<>();
    for (InputFile file : List.copyOf(found.values())) {
      Path path = file.status().getPath();
      StreamLog log = streams.logOf(path.getParent());
      if (log == null || log.hasCommitted(file.status())) {
        continue;
      }
      if (!named.contains(path)) {
        found.remove(path);
        uncommitted.add(path.getName());
      } else if (path.getName().startsWith("part-")) {
        // The shell may have named it, in expanding a glob.
        throw new UsageException(
            file.name()
                + " was not committed by its Spark stream, so its rows may be cut off or repeated."
                + " Name its folder, or put the glob in quotes, to read only committed files");
      }
    }
    Set<String> names = found.keySet().stream().map(Path::getName).collect(Collectors.toSet());
    for (Path folder : wholeFolders) {
      StreamLog log = streams.logOf(folder);
      if (log != null && (log.isOf(folder) || !wholeFolders.contains(folder.getParent()))) {
        log.requireAll(folder, names);
      }
    }
    if (!uncommitted.isEmpty()) {
      warn.accept(
          "not read, as their Spark stream has not committed them: "
              + ColumnFinder.list(uncommitted));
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

  /** Hive escapes as URLs do, but a plus is a plus. Spark's own method garbles escaped UTF-8. */
  private static String unescape(String text) {
    String escaped = text.replaceAll("%(?!\\p{XDigit}{2})", "%25").replace("+", "%2B");
    return URLDecoder.decode(escaped, StandardCharsets.UTF_8);
  }
}
