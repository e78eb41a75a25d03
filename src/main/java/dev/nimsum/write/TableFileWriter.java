package dev.nimsum.write;

import dev.nimsum.batch.BatchWriter;
import dev.nimsum.batch.Column;
import dev.nimsum.batch.Leaf;
import dev.nimsum.write.task.TaskFiles;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.commons.io.output.CountingOutputStream;
import org.jspecify.annotations.Nullable;

/** Writes one task's rows of one partition of a table, in files of the table's size. */
final class TableFileWriter implements BatchWriter {
  private final FileFormat format;
  private final TaskFiles task;
  private final String folder;
  private final long fileBytes;

  /** Null from the end of one file until there are rows for the next. */
  private @Nullable OpenFile file;

  private final class OpenFile {
    final Map<String, String> footer = new TreeMap<>(format.notes().keys());
    final Map<Integer, FloatBounds> floats = new HashMap<>();
    final CountingOutputStream out;
    final BatchWriter writer;

    OpenFile() throws IOException {
      out = new CountingOutputStream(task.create(folder, format.suffix()));
      writer = format.parquet(out, format.notes().withKeys(footer));
    }
  }

  TableFileWriter(FileFormat format, TaskFiles task, String folder, long fileBytes)
      throws IOException {
    this.format = format;
    this.task = task;
    this.folder = folder;
    this.fileBytes = fileBytes;
    file = new OpenFile();
  }

  @Override
  public void write(List<Column> columns, int[] rows, int count) throws IOException {
    if (file == null) {
      file = new OpenFile();
    }
    List<Leaf> leaves = Column.leavesOf(columns);
    for (int i = 0; i < leaves.size(); i++) {
      if (FloatBounds.areKeptOf(leaves.get(i))) {
        FloatBounds before = file.floats.getOrDefault(i, FloatBounds.NONE);
        file.floats.put(i, before.plus(leaves.get(i), rows, count));
      }
    }
    file.writer.write(columns, rows, count);
    if (file.out.getByteCount() + file.writer.bufferedBytes() >= fileBytes) {
      close();
    }
  }

  @Override
  public long bufferedBytes() {
    return file == null ? 0 : file.writer.bufferedBytes();
  }

  @Override
  public long heldBytes() {
    return file == null ? 0 : file.writer.heldBytes();
  }

  @Override
  public void flush() throws IOException {
    if (file != null) {
      file.writer.flush();
    }
  }

  @Override
  public void close() throws IOException {
    OpenFile full = file;
    file = null;
    if (full != null) {
      full.floats.forEach((leaf, bounds) -> bounds.note(leaf, full.footer));
      full.writer.close();
    }
  }
}
