package dev.nimsum.write;

import dev.nimsum.batch.BatchWriter;
import dev.nimsum.batch.Column;
import dev.nimsum.batch.Leaf;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;

/**
 * The files that one task writes, in bounded memory. It keeps one open for each folder for as long
 * as they all fit. The rows of any further folders wait, and are then written a file at a time.
 */
public final class PartFiles {
  /** What all of a task's files may hold back together, and so the size of a row group. */
  private static final long MOST_BUFFERED =
      Math.max(
          8 << 20,
          Math.min(
              64 << 20,
              Runtime.getRuntime().maxMemory() / 12 / Runtime.getRuntime().availableProcessors()));

  /** What open files may take beside that, which grows with their columns and row groups. */
  private static final long MOST_HELD = 2 * MOST_BUFFERED;

  /** About the bytes that writers expect at a time. */
  private static final int BATCH_BYTES = 1 << 21;

  private final TaskFiles files;
  private final FileFormat format;
  private final Map<String, BatchWriter> open = new HashMap<>();
  private long heldByNewFile;

  private final Map<String, IntStream.Builder> waitingRows = new LinkedHashMap<>();
  private final List<Column> waiting = new ArrayList<>();
  private long waitingBytes;

  PartFiles(TaskFiles files, FileFormat format) {
    this.files = files;
    this.format = format;
  }

  /** The rows of one folder stay in their order. */
  public void write(String folder, List<Column> columns, int[] rows, int count) throws IOException {
    BatchWriter writer = open.get(folder);
    if (writer == null && !waitingRows.containsKey(folder) && hasRoomForFile()) {
      writer = create(folder);
      open.put(folder, writer);
    }
    if (writer == null) {
      keepWaiting(folder, columns, rows, count);
    } else {
      writer.write(columns, rows, count);
    }
    makeRoom();
  }

  /** Starts a folder's first file, which is then written even if it gets no rows. */
  public void start(String folder) throws IOException {
    open.put(folder, create(folder));
  }

  private boolean hasRoomForFile() {
    return open.isEmpty() || total(BatchWriter::heldBytes) + heldByNewFile <= MOST_HELD;
  }

  private BatchWriter create(String folder) throws IOException {
    BatchWriter writer = format.open(files.create(folder, format.suffix()));
    heldByNewFile = writer.heldBytes();
    return writer;
  }

  private void keepWaiting(String folder, List<Column> columns, int[] rows, int count) {
    if (waiting.isEmpty()) {
      waiting.addAll(format.schema().newColumns());
    }
    int first = waiting.get(0).leaf().rows();
    IntStream.range(first, first + count)
        .forEach(waitingRows.computeIfAbsent(folder, name -> IntStream.builder()));
    waitingBytes = 0;
    for (int column = 0; column < columns.size(); column++) {
      for (int i = 0; i < count; i++) {
        waiting.get(column).addRow(columns.get(column), rows[i]);
      }
      for (Leaf leaf : waiting.get(column).leaves()) {
        waitingBytes += (long) leaf.size() * Long.BYTES + leaf.heapSize();
      }
    }
  }

  private void makeRoom() throws IOException {
    if (waitingBytes > MOST_BUFFERED) {
      writeWaiting();
    }
    while (total(BatchWriter::bufferedBytes) > MOST_BUFFERED) {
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

  private void writeWaiting() throws IOException {
    for (Map.Entry<String, IntStream.Builder> folder : waitingRows.entrySet()) {
      int[] rows = folder.getValue().build().toArray();
      int step =
          (int) Math.max(1, (long) BATCH_BYTES * waiting.get(0).leaf().rows() / waitingBytes);
      try (BatchWriter writer = create(folder.getKey())) {
        for (int from = 0; from < rows.length; from += step) {
          int[] some = Arrays.copyOfRange(rows, from, Math.min(rows.length, from + step));
          writer.write(waiting, some, some.length);
        }
      }
    }
    waitingRows.clear();
    waiting.clear();
    waitingBytes = 0;
  }

  /** Completes the files. After a failure there is no need to: the attempt's files are dropped. */
  void finish() throws IOException {
    for (BatchWriter writer : open.values()) {
      writer.close();
    }
    open.clear();
    writeWaiting();
  }
}
