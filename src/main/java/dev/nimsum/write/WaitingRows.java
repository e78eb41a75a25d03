package dev.nimsum.write;

import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import dev.nimsum.batch.BatchWriter;
import dev.nimsum.batch.Column;
import dev.nimsum.batch.Leaf;
import dev.nimsum.batch.Schema;
import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.spark.SparkFiles;
import org.jspecify.annotations.Nullable;

/**
 * The rows of the folders for which a task has no file open. They are packed by folder, and go to
 * the executor's own disk when they outgrow memory, so that each folder still gets one file.
 */
final class WaitingRows implements Closeable {
  /** About the bytes that writers expect at a time. */
  private static final int BATCH_BYTES = 1 << 21;

  private static final class Queue {
    Output packed = new Output(16, -1);

    /** The offset and the length of each piece on the disk. */
    final LongStream.Builder spilled = LongStream.builder();
  }

  private final Schema schema;
  private final long mostBytes;
  private final Map<String, Queue> queues = new LinkedHashMap<>();
  private long bytes;
  private @Nullable RandomAccessFile disk;

  WaitingRows(Schema schema, long mostBytes) {
    this.schema = schema;
    this.mostBytes = mostBytes;
  }

  Set<String> folders() {
    return queues.keySet();
  }

  void add(String folder, List<Column> columns, int[] rows, int count) throws IOException {
    Queue queue = queues.computeIfAbsent(folder, first -> new Queue());
    for (int i = 0; i < count; i++) {
      bytes -= queue.packed.position();
      for (Column column : columns) {
        for (Leaf leaf : column.leaves()) {
          pack(leaf, rows[i], queue.packed);
        }
      }
      bytes += queue.packed.position();
      if (bytes > mostBytes) {
        spill();
      }
    }
  }

  private void spill() throws IOException {
    if (disk == null) {
      File file = File.createTempFile("nimsum-", ".rows", new File(SparkFiles.getRootDirectory()));
      disk = new RandomAccessFile(file, "rw");
      // It lives on until it is closed, and a killed task leaves nothing behind.
      Files.delete(file.toPath());
    }
    for (Queue queue : queues.values()) {
      if (queue.packed.position() > 0) {
        queue.spilled.add(disk.getFilePointer()).add(queue.packed.position());
        disk.write(queue.packed.getBuffer(), 0, queue.packed.position());
        queue.packed = new Output(16, -1);
      }
    }
    bytes = 0;
  }

  /** Hands over the rows of a folder in their order. No row may be added after this. */
  void drain(String folder, BatchWriter writer, long mostBuffered) throws IOException {
    Queue queue = Objects.requireNonNull(queues.get(folder));
    List<Column> columns = schema.newColumns();
    long[] pieces = queue.spilled.build().toArray();
    for (int i = 0; i < pieces.length; i += 2) {
      byte[] piece = new byte[(int) pieces[i + 1]];
      Objects.requireNonNull(disk).seek(pieces[i]);
      disk.readFully(piece);
      unpack(new Input(piece), columns, writer, mostBuffered);
    }
    unpack(
        new Input(queue.packed.getBuffer(), 0, queue.packed.position()),
        columns,
        writer,
        mostBuffered);
  }

  private static void unpack(Input in, List<Column> columns, BatchWriter writer, long mostBuffered)
      throws IOException {
    List<Leaf> leaves = Column.leavesOf(columns);
    while (in.position() < in.limit()) {
      columns.forEach(Column::clear);
      int rows = 0;
      // A value of two bytes takes ten in a leaf.
      for (int end = Math.min(in.limit(), in.position() + BATCH_BYTES / 8);
          in.position() < end;
          rows++) {
        for (Leaf leaf : leaves) {
          unpack(in, leaf);
        }
      }
      writer.write(columns, IntStream.range(0, rows).toArray(), rows);
      if (writer.bufferedBytes() > mostBuffered) {
        writer.flush();
      }
    }
  }

  private static void pack(Leaf leaf, int row, Output out) {
    int end = leaf.start(row + 1);
    boolean isList = leaf.maxRepetition() > 0;
    if (isList) {
      out.writeVarInt(end - leaf.start(row), true);
    }
    for (int entry = leaf.start(row); entry < end; entry++) {
      int repetition = isList ? leaf.repetitions()[entry] : 0;
      out.writeVarInt(repetition * (leaf.maxDefinition() + 1) + leaf.definitions()[entry], true);
      long value = leaf.values()[entry];
      if (leaf.isPresent(entry) && leaf.holdsBytes()) {
        out.writeVarInt(Leaf.length(value), true);
        out.writeBytes(leaf.heap(), Leaf.offset(value), Leaf.length(value));
      } else if (leaf.isPresent(entry)) {
        out.writeVarLong(value, true);
      }
    }
  }

  private static void unpack(Input in, Leaf leaf) {
    int definitions = leaf.maxDefinition() + 1;
    for (int left = leaf.maxRepetition() > 0 ? in.readVarInt(true) : 1; left > 0; left--) {
      int levels = in.readVarInt(true);
      long value = 0;
      if (levels % definitions == leaf.maxDefinition()) {
        value = in.readVarLong(true);
        if (leaf.holdsBytes()) {
          in.skip((int) value);
          value = leaf.store(in.getBuffer(), in.position() - (int) value, (int) value);
        }
      }
      leaf.add(levels / definitions, levels % definitions, value);
    }
  }

  @Override
  public void close() throws IOException {
    if (disk != null) {
      disk.close();
    }
  }
}
