package dev.nimsum.read.files;

import dev.nimsum.storage.Locations;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.security.AccessControlException;

/** Finds a test's answers by their name and place, in any letter case. */
final class AnswerFinder {
  /** In order of precedence. */
  private static final List<String> ENDINGS = List.of(".ans", ".out", ".a");

  private static final List<String> TEST_FOLDERS = List.of("in", "input");
  private static final List<String> ANSWER_FOLDERS = List.of("out", "output");

  /** The last word "in" or "input" of a name, as in input01.txt and nim.in.3. */
  private static final Pattern IN = Pattern.compile("(?is)(.*)(?<![a-z])in((put)?(?![a-z]).*)");

  private static final Pattern OUT = Pattern.compile("(?i)(?<![a-z])out(put)?(?![a-z])");

  private final Configuration configuration;

  /** The entries of each folder, by their names in small letters. */
  private final Map<Path, Map<String, List<FileStatus>>> listed = new HashMap<>();

  AnswerFinder(Configuration configuration) {
    this.configuration = configuration;
  }

  static boolean hasAnswerEnding(Path file) {
    return ENDINGS.stream().anyMatch(fold(file.getName())::endsWith);
  }

  static boolean isInTestFolder(Path file) {
    return isOneOf(file.getParent(), TEST_FOLDERS);
  }

  /** Whether the file's name or its folder says that it holds answers. */
  boolean looksLikeAnswer(Path file) throws IOException {
    String name = fold(file.getName());
    return hasAnswerEnding(file)
        || (OUT.matcher(name).find() && !name.endsWith(".in"))
        || (isOneOf(file.getParent(), ANSWER_FOLDERS)
            && !siblings(file.getParent(), TEST_FOLDERS).isEmpty());
  }

  /** The files that would hold its answers if it is a test. The first of them counts. */
  List<Path> answersTo(Path test) throws IOException {
    String name = test.getName();
    List<String> names = new ArrayList<>();
    ENDINGS.forEach(ending -> names.add(stem(name) + ending));
    // Beside X.in, an X.txt is a note.
    String bare = name.replaceFirst("(?i)\\.(txt|dat|inp)$", "");
    if (entries(test.getParent(), bare).isEmpty()
        && entries(test.getParent(), bare + ".in").isEmpty()) {
      ENDINGS.forEach(ending -> names.add(bare + ending));
    }
    if (IN.matcher(name).matches()) {
      names.add(IN.matcher(name).replaceFirst("$1out$2"));
    }
    Path folder = test.getParent();
    List<Path> answers = filesIn(folder, names, test);
    if (answers.isEmpty() && !isOneOf(folder, ANSWER_FOLDERS)) {
      answers = inSiblings(test, names);
    }
    return answers;
  }

  private List<Path> inSiblings(Path test, List<String> answerNames) throws IOException {
    List<Path> answers = new ArrayList<>();
    List<String> names = new ArrayList<>(answerNames);
    names.addAll(List.of(stem(test.getName()), test.getName()));
    // The groups below in/ are found again below out/.
    String groups = "";
    for (Path up = test.getParent(); up != null; up = up.getParent()) {
      if (isOneOf(up, TEST_FOLDERS)) {
        for (Path out : siblings(up, ANSWER_FOLDERS)) {
          answers.addAll(filesIn(Locations.child(out, groups), names, test));
        }
        break;
      }
      groups = up.getName() + "/" + groups;
    }
    // Beside any other folder, out/ often holds what a solver printed, so only one name counts.
    for (Path out : siblings(test.getParent(), ANSWER_FOLDERS)) {
      answers.addAll(filesIn(out, List.of(test.getName()), test));
    }
    return answers;
  }

  private List<Path> filesIn(Path folder, List<String> names, Path test) throws IOException {
    // Where a.in and A.in are two tests, letter case must tell their answers apart.
    String start = entries(test.getParent(), test.getName()).size() > 1 ? stem(test.getName()) : "";
    List<Path> files = new ArrayList<>();
    for (String name : names) {
      for (FileStatus entry : entries(folder, name)) {
        if (!entry.isDirectory() && entry.getPath().getName().startsWith(start)) {
          files.add(entry.getPath());
        }
      }
    }
    return files;
  }

  private List<Path> siblings(Path folder, List<String> names) throws IOException {
    List<Path> folders = new ArrayList<>();
    for (String name : folder.isRoot() ? List.<String>of() : names) {
      for (FileStatus entry : entries(folder.getParent(), name)) {
        if (entry.isDirectory()) {
          folders.add(entry.getPath());
        } else if (isOneOf(folder, TEST_FOLDERS)) {
          Links.requireTarget(entry.getPath());
        }
      }
    }
    return folders;
  }

  private List<FileStatus> entries(Path folder, String name) throws IOException {
    Map<String, List<FileStatus>> entries = listed.get(folder);
    if (entries == null) {
      entries =
          Stream.of(list(folder))
              .sorted()
              .collect(Collectors.groupingBy(entry -> fold(entry.getPath().getName())));
      listed.put(folder, entries);
    }
    return entries.getOrDefault(fold(name), List.of());
  }

  private FileStatus[] list(Path folder) throws IOException {
    try {
      return folder.getFileSystem(configuration).listStatus(folder);
    } catch (FileNotFoundException | AccessDeniedException | AccessControlException e) {
      // The folder above an input need not be open to its user.
      return new FileStatus[0];
    }
  }

  private static boolean isOneOf(Path folder, List<String> names) {
    return names.contains(fold(folder.getName()));
  }

  private static String stem(String name) {
    return name.replaceFirst("(?i)\\.in$", "");
  }

  private static String fold(String name) {
    return name.toLowerCase(Locale.ROOT);
  }
}
