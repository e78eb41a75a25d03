package dev.nimsum.write;

import dev.nimsum.storage.StoredPath;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The part files of one attempt at a task. They count only if the attempt succeeds. */
public final class TaskFiles {
  /** The folder in which tasks create their rejects, with the suffix {@code .jsonl}. */
  public static final String REJECTS = "_rejects";

  private static final Pattern PART = Pattern.compile("part-(\\d+)(?:_(\\d+))?");

  private final StoredPath attempt;
  private final int partNumber;
  private final Check stillWanted;
  private final Map<String, Integer> partsInFolder = new HashMap<>();
  private final List<OutputStream> streams = new ArrayList<>();

  /** Throws if the run has been given up. */
  interface Check {
    void run() throws IOException;
  }

  TaskFiles(StoredPath attempt, int partNumber, Check stillWanted) {
    this.attempt = attempt;
    this.partNumber = partNumber;
    this.stillWanted = stillWanted;
  }

  /**
   * Starts a part file, such as {@code variant=nim/part-00007.csv}. A further call for the same
   * folder starts the part that follows it, {@code part-00007_001.csv}. A stream that is still open
   * is closed when the task ends.
   *
   * @param folder relative to the output; empty for its top, {@link #REJECTS} for rejects
   */
  public OutputStream create(String folder, String suffix) throws IOException {
    stillWanted.run();
    int earlier = partsInFolder.merge(folder, 1, Integer::sum) - 1;
    String name =
        String.format(
            Locale.ROOT, earlier == 0 ? "part-%05d" : "part-%05d_%03d", partNumber, earlier);
    OutputStream stream = attempt.child(folder).child(name + suffix).create();
    streams.add(stream);
    return stream;
  }

  /** The parts in a folder, in the order of their partitions. */
  public static List<StoredPath> partsIn(StoredPath folder) throws IOException {
    return folder.list().stream()
        .filter(entry -> PART.matcher(entry.name()).lookingAt())
        .sorted(Comparator.comparingLong(TaskFiles::rank))
        .toList();
  }

  /** Closes every stream, and throws the first failure. */
  void closeAll() throws IOException {
    IOException failure = null;
    for (OutputStream stream : streams) {
      try {
        stream.close();
      } catch (IOException e) {
        failure = failure == null ? e : failure;
      }
    }
    streams.clear();
    if (failure != null) {
      throw failure;
    }
  }

  private static long rank(StoredPath part) {
    Matcher name = PART.matcher(part.name());
    name.lookingAt();
    return (Long.parseLong(name.group(1)) << 32)
        + (name.group(2) == null ? 0 : Long.parseLong(name.group(2)));
  }
}
