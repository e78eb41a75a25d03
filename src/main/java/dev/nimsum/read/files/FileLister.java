package dev.nimsum.read.files;

import dev.nimsum.error.Message;
import dev.nimsum.error.Refusal;
import dev.nimsum.error.Setting;
import dev.nimsum.position.ColumnFinder;
import dev.nimsum.read.RowFilter;
import dev.nimsum.read.Selection;
import dev.nimsum.read.TestFile;
import dev.nimsum.storage.Locations;
import dev.nimsum.storage.PartitionFolder;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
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
          "_(SUCCESS|rejects|runs|nimsum|summary\\.json|temporary|(common_|spark_)?metadata)|__MACOSX|__magic.*"
              + "|"
              + CommitMarkers.MARKER
              + "|\\.(nimsum-|_|~lock\\.|spark-staging).*|~\\$.*"
              + "|\\.(DS_Store|git(keep|ignore)?|ipynb_checkpoints)"
              + "|.*\\.(crc|(csv|jsonl|parquet)\\.(summary\\.json|rejects\\.jsonl))");
  private static final Pattern DATA =
      Pattern.compile(
          "(?i).*\\.(parquet|parq|pq|csv|tsv|tab|txt|jsonl?|ndjson|gz|xlsx?)|(?!readme|licen[sc]e)[^._][^.]*");

  private static final Pattern REJECTS = Pattern.compile("_rejects|.*\\.rejects\\.jsonl");

  /**
   * Each file once, in the order of the paths and by name within each.
   *
   * @param tests those of them that are a judge's
   * @param unopened the values of the folders that were left out for them
   */
  record Listing(List<InputFile> files, Map<Path, TestFile> tests, List<Selection> unopened) {}

  private final Configuration configuration;
  private final boolean anyEnding;
  private final RowFilter filter;
  private final @Nullable JudgeFiles judge;
  private final StreamFolders streams;
  private final TableFolders tables;
  private final CommitMarkers markers;
  private final Map<Path, InputFile> found = new LinkedHashMap<>();
  private final List<String> passedOver = new ArrayList<>();
  private final Set<Path> named = new HashSet<>();
  private final Set<Path> wholeFolders = new HashSet<>();

  /** Found, though they are read only if they turn out to be tests. */
  private final Set<Path> unlikeData = new HashSet<>();

  private final Map<Path, TestFile> tests = new LinkedHashMap<>();
  private final Set<Path> followedLinks = new HashSet<>();
  private final Set<String> loops = new TreeSet<>();

  private final List<Path> leftOut = new ArrayList<>();
  private final List<Selection> unopened = new ArrayList<>();

  private FileLister(
      List<Path> paths, InputRequest request, Configuration configuration, StreamFolders streams)
      throws IOException {
    this.configuration = configuration;
    this.anyEnding = request.format() != null;
    this.filter = request.filter();
    this.judge = request.judge();
    this.streams = streams;
    tables = new TableFolders(configuration);
    markers = new CommitMarkers(configuration);
    for (Path path : paths) {
      addPath(path);
    }
  }

  static Listing list(
      List<Path> paths, InputRequest request, Configuration configuration, Consumer<Message> warn)
      throws IOException {
    StreamFolders streams = new StreamFolders(configuration);
    FileLister lister = new FileLister(paths, request, configuration, streams);
    if (streams.anyFound()) {
      // A running stream may have committed files between the listing and the reading of its log.
      lister = new FileLister(paths, request, configuration, streams);
      lister.keepCommitted(warn);
    }
    lister.followMarkers(warn);
    if (request.judge() != null) {
      lister.findTests(new TestFinder(request.judge(), !request.noHeader(), configuration), warn);
    }
    if (!lister.loops.isEmpty()) {
      warn.accept(
          Message.of(
              "not followed, as these links lead back to a folder that holds them: %s",
              ColumnFinder.list(List.copyOf(lister.loops))));
    }
    if (!lister.passedOver.isEmpty()) {
      warn.accept(
          Message.of(
              "not read, as they do not look like data: %s. Name any that is with %s",
              ColumnFinder.list(lister.passedOver), Setting.INPUT));
    }
    return new Listing(List.copyOf(lister.found.values()), lister.tests, lister.unopened);
  }

  private void addPath(Path path) throws IOException {
    FileSystem files = path.getFileSystem(configuration);
    FileStatus exact = statusOrNull(files, path);
    if (exact != null) {
      named.add(exact.getPath());
      add(files, exact, exact.isDirectory() ? exact.getPath() : exact.getPath().getParent(), path);
      return;
    }
    Links.requireTarget(path);
    FileStatus[] matches;
    try {
      matches = files.globStatus(path);
    } catch (IOException | IllegalArgumentException notAGlob) {
      matches = null;
    }
    if (matches == null || matches.length == 0) {
      throw Refusal.BAD_INPUT.because(
          "there is no file or folder at %s. Correct %s", Locations.display(path), Setting.INPUT);
    }
    Path root = path;
    while (root.getParent() != null && root.toUri().getPath().matches(".*[*?\\[{].*")) {
      root = root.getParent();
    }
    for (FileStatus match : sorted(matches)) {
      if (path.getName().contains("rejects")
          && REJECTS.matcher(match.getPath().getName()).matches()) {
        add(files, match, root, path);
      } else {
        addIfData(files, match, root, path);
      }
    }
  }

  private static @Nullable FileStatus statusOrNull(FileSystem files, Path path) throws IOException {
    try {
      return files.getFileStatus(path);
    } catch (FileNotFoundException absent) {
      return null;
    }
  }

  /** The {@code root} is the folder from which the path or glob that was {@code given} starts. */
  private void add(FileSystem files, FileStatus status, Path root, Path given) throws IOException {
    Path path = status.getPath();
    Map<String, @Nullable String> columns =
        folderColumns(status.isDirectory() ? path : path.getParent(), root);
    if (!columns.entrySet().stream()
        .allMatch(cell -> filter.allows(cell.getKey(), cell.getValue()))) {
      leftOut.add(path);
      unopened.add(Selection.of(columns));
    } else if (status.isDirectory()) {
      if (!named.contains(path) && Locations.isLink(path) && !follows(path)) {
        return;
      }
      FileStatus[] entries = files.listStatus(path);
      streams.learn(path, entries);
      tables.learn(path, entries);
      markers.learn(path, entries);
      wholeFolders.add(path);
      for (FileStatus entry : sorted(entries)) {
        addIfData(files, entry, root, given);
      }
    } else {
      tables.check(path);
      streams.discover(path.getParent());
      found.putIfAbsent(path, new InputFile(status, columns, given));
    }
  }

  /** Groups of tests may link to each other in so many ways that each link is taken just once. */
  private boolean follows(Path link) throws IOException {
    if (Links.leadsBack(link)) {
      loops.add(link.getParent().getName() + "/" + link.getName());
      return false;
    }
    return judge == null
        || followedLinks.add(Locations.child(Locations.real(link.getParent()), link.getName()));
  }

  private static List<FileStatus> sorted(FileStatus[] entries) {
    return Stream.of(entries).sorted(Comparator.comparing(FileStatus::getPath)).toList();
  }

  private void addIfData(FileSystem files, FileStatus entry, Path root, Path given)
      throws IOException {
    String name = entry.getPath().getName();
    // The value of a partition may be any text, such as a.crc.
    if (entry.isDirectory() && !name.startsWith(".") && PartitionFolder.parse(name) != null) {
      add(files, entry, root, given);
      return;
    }
    TableFolders.checkNotLog(entry.getPath());
    if (BOOKKEEPING.matcher(name).matches()
        || entry.getPath().getParent().getName().equals(StreamLog.NAME)) {
      return;
    }
    boolean hidden = name.startsWith(".") || (name.startsWith("_") && !name.contains("="));
    if (entry.isDirectory() ? !hidden : DATA.matcher(name).matches() || (anyEnding && !hidden)) {
      add(files, entry, root, given);
    } else if (judge != null && !entry.isDirectory() && !name.startsWith(".")) {
      unlikeData.add(entry.getPath());
      add(files, entry, root, given);
    } else {
      passedOver.add(name);
    }
  }

  /** Keeps the tests and the data, and drops what only comes with tests. */
  private void findTests(TestFinder finder, Consumer<Message> warn) throws IOException {
    TestFinder.Found sorted = finder.find(found.keySet(), warn);
    sorted.tests().forEach(test -> tests.put(test.input(), test));
    for (Path path : List.copyOf(found.keySet())) {
      boolean isOther = sorted.others().contains(path);
      if (isOther && unlikeData.contains(path) && !named.contains(path)) {
        passedOver.add(path.getName());
        found.remove(path);
      } else if (!isOther && !tests.containsKey(path)) {
        found.remove(path);
      }
    }
  }

  /** Drops the files that Spark streams have not committed, and looks for all that they have. */
  private void keepCommitted(Consumer<Message> warn) throws IOException {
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
        throw Refusal.BAD_INPUT.because(
            "%s was not committed by its Spark stream, so its rows may be cut off or repeated. Name its folder, or put the glob in quotes, to read only committed files",
            file.name());
      }
    }
    Set<String> names = found.keySet().stream().map(Path::getName).collect(Collectors.toSet());
    for (Path folder : wholeFolders) {
      StreamLog log = streams.logOf(folder);
      if (log != null && (log.isOf(folder) || !wholeFolders.contains(folder.getParent()))) {
        log.requireAll(folder, names, leftOut);
      }
    }
    if (!uncommitted.isEmpty()) {
      warn.accept(
          Message.of(
              "not read, as their Spark stream has not committed them: %s",
              ColumnFinder.list(uncommitted)));
    }
  }

  /** Drops the files that Databricks has not committed, or has replaced. */
  private void followMarkers(Consumer<Message> warn) throws IOException {
    List<String> dropped = new ArrayList<>();
    for (Path path : List.copyOf(found.keySet())) {
      if (markers.counts(path)) {
        continue;
      }
      if (named.contains(path)) {
        throw Refusal.BAD_INPUT.because(
            "%s was not committed by Databricks, or has been replaced. Name its folder, or put the glob in quotes, to read only committed files",
            Locations.display(path));
      }
      found.remove(path);
      dropped.add(path.getName());
    }
    if (!dropped.isEmpty()) {
      warn.accept(
          Message.of(
              "not read, as Databricks has not committed them or has replaced them: %s",
              ColumnFinder.list(dropped)));
    }
  }

  /** The {@code key=value} folders below the root, and those in an unbroken line above it. */
  private static Map<String, @Nullable String> folderColumns(Path lowest, Path root) {
    Deque<PartitionFolder> folders = new ArrayDeque<>();
    for (Path up = lowest; up != null; up = up.getParent()) {
      PartitionFolder folder = PartitionFolder.parse(up.getName());
      if (folder != null) {
        folders.push(folder);
      } else if (up.depth() <= root.depth()) {
        break;
      }
    }
    Map<String, @Nullable String> columns = new LinkedHashMap<>();
    folders.forEach(folder -> columns.put(folder.column(), folder.value()));
    return columns;
  }
}
