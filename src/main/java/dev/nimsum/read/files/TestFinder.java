package dev.nimsum.read.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.nimsum.error.Message;
import dev.nimsum.position.ColumnFinder;
import dev.nimsum.read.TestFile;
import dev.nimsum.read.files.JudgeFiles.Answers;
import dev.nimsum.storage.Locations;
import dev.nimsum.storage.ParallelIo;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** Tells the tests among some files from their answers, from notes and from tables. */
final class TestFinder {
  private static final Pattern IN = Pattern.compile("(?is).*\\.in");
  private static final Pattern NOTE =
      Pattern.compile(
          "(?is)(?!.*\\.in$)((readme|licen[sc]e).*|makefile"
              + "|.*\\.(desc|hint|interaction|ya?ml|properties|md|pdf|png|jpe?g|svg))");
  private static final Pattern TABLE =
      Pattern.compile("(?is).*\\.(parquet|parq|pq|csv|tsv|tab|jsonl?|ndjson|gz|xlsx?)");

  /** The names that tests and tables have alike. */
  private static final Pattern EITHER = Pattern.compile("(?is)[^.]*|.*\\.(txt|\\d+)");

  /**
   * The files that are in neither list are answers, notes, or further links to one of the tests.
   *
   * @param others those that may be tables
   */
  record Found(List<TestFile> tests, Set<Path> others) {}

  private final JudgeFiles judge;
  private final boolean tablesHaveHeaders;
  private final Configuration configuration;
  private final AnswerFinder answers;

  TestFinder(JudgeFiles judge, boolean tablesHaveHeaders, Configuration configuration) {
    this.judge = judge;
    this.tablesHaveHeaders = tablesHaveHeaders;
    this.configuration = configuration;
    answers = new AnswerFinder(configuration);
  }

  Found find(Collection<Path> files, Consumer<Message> warn) throws IOException {
    Set<Path> others = new HashSet<>();
    Map<Path, List<Path>> answersOf = new LinkedHashMap<>();
    for (Path file : files) {
      if (TABLE.matcher(file.getName()).matches() && !judge.anyName()) {
        others.add(file);
      } else if (!NOTE.matcher(file.getName()).matches()) {
        Links.requireTarget(file);
        answersOf.put(
            file, AnswerFinder.hasAnswerEnding(file) ? List.of() : answers.answersTo(file));
      }
    }
    Set<Path> claimed = new HashSet<>();
    answersOf.values().forEach(claimed::addAll);
    List<TestFile> possible = new ArrayList<>();
    List<String> strays = new ArrayList<>();
    for (Map.Entry<Path, List<Path>> entry : answersOf.entrySet()) {
      Path file = entry.getKey();
      if (!entry.getValue().isEmpty()) {
        possible.add(new TestFile(file, entry.getValue().get(0)));
      } else if (!claimed.contains(file) && answers.looksLikeAnswer(file)) {
        strays.add(file.getParent().getName() + "/" + file.getName());
      } else if (!claimed.contains(file)) {
        possible.add(withAnswerOfTarget(file));
      }
    }
    if (!strays.isEmpty()) {
      warn.accept(
          Message.of(
              "not read, as they look like answers, but to no test of the input: %s",
              ColumnFinder.list(strays)));
    }
    List<Boolean> areTests = ParallelIo.map(possible, this::isTest);
    List<TestFile> tests = new ArrayList<>();
    for (int i = 0; i < possible.size(); i++) {
      if (areTests.get(i)) {
        tests.add(possible.get(i));
      } else {
        others.add(possible.get(i).input());
      }
    }
    return new Found(eachOnce(tests), others);
  }

  /** A group may link a test and leave its answer where it is. */
  private TestFile withAnswerOfTarget(Path file) throws IOException {
    Path target = Locations.real(file);
    List<Path> found = target.equals(file) ? List.of() : answers.answersTo(target);
    return new TestFile(file, found.isEmpty() ? null : found.get(0));
  }

  private boolean isTest(TestFile file) throws IOException {
    Path path = file.input();
    if (file.answer() != null || judge.anyName()) {
      return true;
    }
    if (IN.matcher(path.getName()).matches()) {
      // A protocol's name alone says how a solver is fed, and then a file with a header is CSV.
      return judge.answers() == Answers.REQUIRED
          || !judge.protocol().name().isRegistered()
          || lacksHeader(path);
    }
    return tablesHaveHeaders
        && (EITHER.matcher(path.getName()).matches() || AnswerFinder.isInTestFolder(path))
        && lacksHeader(path);
  }

  /** Rows of a board may have any characters, but no header starts with a digit or a sign. */
  private boolean lacksHeader(Path file) throws IOException {
    try (InputStream in = file.getFileSystem(configuration).open(file)) {
      String first = judge.protocol().capacity().holdsPiles() ? "\\d" : "[^\\p{L}\"{\\[\\s\uFEFF]";
      return new String(in.readNBytes(64), UTF_8).matches("(?s)\uFEFF?\\s*(" + first + ".*)?");
    }
  }

  /**
   * A test that links lead to counts once: under the name with which it is no link, or else under
   * its first. But each file of answers that is read is checked.
   */
  private List<TestFile> eachOnce(List<TestFile> tests) throws IOException {
    Map<TestFile, TestFile> byTarget = new HashMap<>();
    for (TestFile test : tests) {
      Path answer = judge.answers() == Answers.NONE ? null : test.answer();
      if (answer != null) {
        Links.requireTarget(answer);
      }
      Path input = Locations.real(test.input());
      byTarget.merge(
          new TestFile(input, answer == null ? null : Locations.real(answer)),
          test,
          (first, next) -> linksOnWay(next) < linksOnWay(first) ? next : first);
    }
    Set<TestFile> kept = new HashSet<>(byTarget.values());
    return tests.stream().filter(kept::contains).toList();
  }

  private static int linksOnWay(TestFile test) {
    int links = 0;
    for (Path up = test.input(); up != null; up = up.getParent()) {
      links += Locations.isLink(up) ? 1 : 0;
    }
    return links;
  }
}
