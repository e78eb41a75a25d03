package dev.nimsum.write;

import dev.nimsum.error.UsageException;
import dev.nimsum.storage.StoredPath;
import java.io.Closeable;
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
import org.apache.commons.io.IOUtils;

/** The part files of one attempt at a task. They count only if the attempt succeeds. */
public final class TaskFiles implements Closeable {
  /** The folder in which tasks create their rejects, with the suffix {@code .jsonl}. */
  public static final String REJECTS = "_rejects";

  private static final Pattern PART = Pattern.compile("part-(\\d+)(?:_(\\d+))?");

  private final StoredPath run;
  private final StoredPath attempt;
  private final int partNumber;

  private final Map<String, Integer> partsInFolder = new HashMap<>();
  private final List<OutputStream> streams = new ArrayList<>();

  /** The folder of the {@code run} exists for as long as the run wants its tasks' files. */
  TaskFiles(StoredPath run, StoredPath attempt, int partNumber) {
    this.run = run;
    this.attempt = attempt;
    this.partNumber = partNumber;
  }

  /** An executor that wrote to a disk of its own would lose its rows without a word. */
  static void checkVisible(StoredPath run) throws IOException {
    if (!run.exists()) {
      throw new UsageException(
          "an executor cannot see %s; on a cluster, --output (and for - or a table, --conf spark.hadoop.%s=FOLDER) must be on storage that every machine shares"
              .formatted(run.path(), WriteJob.SCRATCH_SETTING));
    }
  }

  /**
   * Starts a part file, such as {@code variant=nim/part-00007.csv}. A further call for the same
   * folder starts the part that follows it, {@code part-00007_001.csv}. A stream that is still open
   * is closed when the task ends.
   *
   * @param folder relative to the output; empty for its top, {@link #REJECTS} for rejects
   */
  public OutputStream create(String folder, String suffix) throws IOException {
    checkVisible(run);
    int earlier = partsInFolder.merge(folder, 1, Integer::sum) - 1;
    String name = String.format(Locale.ROOT, "part-%05d", partNumber);
    if (earlier > 0) {
      name += String.format(Locale.ROOT, "_%03d", earlier);
    }
    OutputStream stream = attempt.child(folder).child(name + suffix).createBelow(run);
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

  /** Closes every stream, even if one fails. */
  @Override
  public void close() throws IOException {
    IOUtils.close(streams.toArray(Closeable[]::new));
  }

  private static long rank(StoredPath part) {
    Matcher name = PART.matcher(part.name());
    name.lookingAt();
    return (Long.parseLong(name.group(1)) << 32)
        + (name.group(2) == null ? 0 : Long.parseLong(name.group(2)));
  }
}
