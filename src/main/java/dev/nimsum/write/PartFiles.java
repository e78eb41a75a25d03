package dev.nimsum.write;

import dev.nimsum.batch.BatchWriter;
import dev.nimsum.batch.Column;
import dev.nimsum.monitor.TaskMeter;
import dev.nimsum.write.task.TaskFiles;
import java.io.IOException;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;

/**
 * The files that one task writes, in bounded memory. It keeps one open for each folder for as long
 * as they all fit. The rows of any further folders wait, and are then written a file at a time.
 */
public final class PartFiles {
  /** What a few files may hold back together, and so the size of a row group. */
  private static final long MOST_BUFFERED =
      Math.max(
          8 << 20,
          Math.min(
              64 << 20,
              Runtime.getRuntime().maxMemory() / 12 / Runtime.getRuntime().availableProcessors()));

  /** What open files may take beside that, which grows with their columns and row groups. */
  private static final long MOST_HELD = 2 * MOST_BUFFERED;

  /** With more, each would get row groups of very few rows. */
  private static final int MOST_OPEN = 128;

  private final TaskFiles files;
  private final FileFormat format;
  private final Map<String, BatchWriter> open = new HashMap<>();
  private long heldByNewFile;

  private final WaitingRows waiting;

  PartFiles(TaskFiles files, FileFormat format) {
    this.files = files;
    this.format = format;
    waiting = files.closeAtEnd(new WaitingRows(format.schema(), MOST_BUFFERED / 2));
  }

  /** The rows of one folder stay in their order. */
  public void write(String folder, List<Column> columns, int[] rows, int count) throws IOException {
    add(folder, columns, rows, count);
    makeRoom();
  }

  /** The same, for a caller that calls {@link #makeRoom} once it has added all rows of a batch. */
  void add(String folder, List<Column> columns, int[] rows, int count) throws IOException {
    if (!open.containsKey(folder) && !waiting.folders().contains(folder) && hasRoomForFile()) {
      start(folder);
    }
    TaskMeter.addWritten(count, 0);
    BatchWriter writer = open.get(folder);
    if (writer == null) {
      waiting.add(folder, columns, rows, count);
    } else {
      writer.write(columns, rows, count);
    }
  }

  /** Starts a folder's first file, which is then written even if it gets no rows. */
  public void start(String folder) throws IOException {
    open.put(folder, create(folder));
  }

  private boolean hasRoomForFile() {
    return open.isEmpty()
        || (open.size() < MOST_OPEN && total(BatchWriter::heldBytes) + heldByNewFile <= MOST_HELD);
  }

  private BatchWriter create(String folder) throws IOException {
    BatchWriter writer = format.open(files, folder);
    heldByNewFile = writer.heldBytes();
    return writer;
  }

  void makeRoom() throws IOException {
    // Many files get up to three times as much, or their row groups would be small.
    long budget = MOST_BUFFERED + 2 * MOST_BUFFERED * open.size() / MOST_OPEN;
    while (total(BatchWriter::bufferedBytes) > budget) {
      largest(BatchWriter::bufferedBytes).getValue().flush();
    }
    while (total(BatchWriter::heldBytes) > Math.max(MOST_HELD, 2 * heldByNewFile)) {
      Map.Entry<String, BatchWriter> file = largest(BatchWriter::heldBytes);
      file.getValue().close();
      open.remove(file.getKey());
    }
  }

  private long total(ToLongFunction<BatchWriter> bytes) {
    long total = 0;
    for (BatchWriter writer : open.values()) {
      total += bytes.applyAsLong(writer);
    }
    return total;
  }

  private Map.Entry<String, BatchWriter> largest(ToLongFunction<BatchWriter> bytes) {
    return open.entrySet().stream()
        .max(Map.Entry.comparingByValue(Comparator.comparingLong(bytes)))
        .orElseThrow();
  }

  /** Completes the files. After a failure there is no need to: the attempt's files are dropped. */
  void finish() throws IOException {
    for (BatchWriter writer : open.values()) {
      writer.close();
    }
    open.clear();
    for (String folder : waiting.folders()) {
      try (BatchWriter writer = create(folder)) {
        waiting.drain(folder, writer, MOST_BUFFERED);
      }
    }
  }
}
