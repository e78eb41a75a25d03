package dev.nimsum.job.verify.solver;

import dev.nimsum.error.Refusal;
import dev.nimsum.error.Setting;
import dev.nimsum.judge.Ruling;
import dev.nimsum.judge.submission.Submission;
import dev.nimsum.storage.Credentials;
import dev.nimsum.storage.Locations;
import dev.nimsum.storage.StoredPath;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/** Reads a folder of submissions, which are sorted into folders by the ruling that they deserve. */
public final class SubmissionFolder {
  private static final int MOST_BYTES = 16 << 20;

  /** What editors, compilers and authors leave beside the sources. */
  private static final Pattern NO_SUBMISSION =
      Pattern.compile(
          "(?is)\\..*|.*~|[^.]*|.*\\.(md|txt|ya?ml|json|h|hpp|o|out|exe|class|pyc|bak|orig|in|ans|log)");

  private final StoredPath top;
  private final String shown;
  private final List<Submission> found = new ArrayList<>();

  private SubmissionFolder(StoredPath top, String shown) {
    this.top = top;
    this.shown = shown;
  }

  /** By their rulings, and then by name. */
  public static List<Submission> read(String folder, Configuration hadoop) throws IOException {
    SubmissionFolder reader =
        new SubmissionFolder(
            StoredPath.real(Locations.parse(folder, hadoop), hadoop),
            Credentials.outOfPath(folder.replaceAll("(?<=.)/+$", "")));
    return reader.read();
  }

  private List<Submission> read() throws IOException {
    for (StoredPath entry : top.isFolder() ? top.list() : List.<StoredPath>of()) {
      if (!entry.isFolder()) {
        add(entry, null);
      } else if (!entry.name().startsWith(".")) {
        for (StoredPath submission : entry.list()) {
          add(submission, rulingOf(entry.name()));
        }
      }
    }
    if (found.stream().allMatch(submission -> submission.expected() == null)) {
      throw Refusal.BAD_INPUT.because(
          "%s %s %s; name the folder that has the sources in its folders %s",
          Setting.SUBMISSIONS,
          shown,
          top.isFolder() ? "has no submission that is expected to pass or fail" : "is no folder",
          Stream.of(Ruling.values())
              .map(ruling -> ruling.code() + "/")
              .collect(Collectors.joining(", ")));
    }
    found.sort(
        Comparator.comparing(
            Submission::expected, Comparator.nullsLast(Comparator.naturalOrder())));
    return found;
  }

  private static @Nullable Ruling rulingOf(String folder) {
    return Stream.of(Ruling.values())
        .filter(ruling -> ruling.code().equalsIgnoreCase(folder.replace('-', '_')))
        .findFirst()
        .orElse(null);
  }

  private void add(StoredPath entry, @Nullable Ruling expected) throws IOException {
    boolean isFolder = entry.isFolder();
    List<StoredPath> files = isFolder ? entry.files() : List.of(entry);
    if (entry.name().startsWith(".")
        || files.stream().allMatch(file -> NO_SUBMISSION.matcher(file.name()).matches())) {
      return;
    }
    StoredPath folder = isFolder ? entry : entry.parent();
    SortedMap<String, byte[]> contents = new TreeMap<>();
    long bytes = 0;
    for (StoredPath file : files) {
      if (!("/" + file.below(folder)).contains("/.")) {
        if (!file.exists()) {
          throw Refusal.BAD_INPUT.because(
              "%s/%s is a link that leads nowhere; mend or remove it", shown, file.below(top));
        }
        bytes += file.size();
        if (bytes > MOST_BYTES) {
          throw Refusal.BAD_INPUT.because(
              "%s/%s has more than %s MiB, which is too much for a submission; move it away",
              shown, entry.below(top), MOST_BYTES >> 20);
        }
        contents.put(file.below(folder), file.read());
      }
    }
    String way = folder.below(top);
    found.add(
        new Submission(
            entry.below(top), expected, way.isEmpty() ? shown : shown + "/" + way, contents));
  }
}
