package dev.nimsum.write.task;

import dev.nimsum.error.Refusal;
import dev.nimsum.error.Rejection;
import dev.nimsum.error.Setting;
import dev.nimsum.monitor.TaskMeter;
import dev.nimsum.storage.StoredPath;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.InvalidPathException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.IOUtils;
import org.apache.hadoop.fs.FSDataOutputStream;

/** The part files of one attempt at a task. They count only if the attempt succeeds. */
public final class TaskFiles implements Closeable {
  /** The folder in which tasks create their rejects, with the suffix {@code .jsonl}. */
  public static final String REJECTS = "_rejects";

  /** Hears of each file, by its name in the result, before it is created. */
  interface Notice {
    void of(String name) throws IOException;
  }

  private final StoredPath run;
  private final StoredPath attempt;
  private final PartNames names;
  private final int partNumber;
  private final Notice notice;

  private final Map<String, FSDataOutputStream> parts = new LinkedHashMap<>();
  private final Map<String, Integer> partsInFolder = new HashMap<>();
  private final List<Closeable> streams = new ArrayList<>();

  /** The folder of the {@code run} exists for as long as the run wants its tasks' files. */
  TaskFiles(StoredPath run, StoredPath attempt, PartNames names, int partNumber, Notice notice) {
    this.notice = notice;
    this.names = names;
    this.run = run;
    this.attempt = attempt;
    this.partNumber = partNumber;
  }

  /** An executor that wrote to a disk of its own would lose its rows without a word. */
  static void checkVisible(StoredPath run) throws IOException {
    if (!run.exists()) {
      throw Refusal.BAD_OUTPUT.because(
          "an executor cannot see %s; on a cluster, %s (and for - or a table, %s spark.hadoop.%s=FOLDER) must be on storage that every machine shares",
          run.path(), Setting.OUTPUT, Setting.CONF, WriteJob.SCRATCH_SETTING);
    }
  }

  /**
   * Starts the next part file of a folder. A stream that is still open is closed when the task
   * ends.
   *
   * @param folder relative to the output; empty for its top, {@link #REJECTS} for rejects
   */
  public OutputStream create(String folder, String suffix) throws IOException {
    checkVisible(run);
    int earlier = partsInFolder.merge(folder, 1, Integer::sum) - 1;
    StoredPath file = attempt.child(folder).child(names.of(partNumber, earlier, suffix));
    notice.of(file.below(attempt));
    try {
      FSDataOutputStream out = closeAtEnd(file.createBelow(run));
      parts.put(file.below(attempt), out);
      return out;
    } catch (InvalidPathException e) {
      throw Refusal.BAD_OUTPUT
          .because(
              "Java cannot name the folder %s in this locale. Set LC_ALL=C.UTF-8, on a cluster with spark.executorEnv.LC_ALL too",
              Rejection.quote(folder))
          .causedBy(e);
    }
  }

  /** The files so far, which are complete once this is closed. */
  List<WrittenFile> written() {
    return parts.entrySet().stream()
        .map(part -> new WrittenFile(part.getKey(), part.getValue().getPos()))
        .toList();
  }

  public <T extends Closeable> T closeAtEnd(T stream) {
    streams.add(stream);
    return stream;
  }

  /** Closes every stream, even if one fails. */
  @Override
  public void close() throws IOException {
    IOUtils.close(streams.toArray(Closeable[]::new));
    TaskMeter.addWritten(0, parts.values().stream().mapToLong(FSDataOutputStream::getPos).sum());
  }
}
