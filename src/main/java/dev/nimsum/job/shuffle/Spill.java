package dev.nimsum.job.shuffle;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.File;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.IOUtils;
import org.apache.spark.SparkEnv;
import org.apache.spark.TaskContext;
import org.apache.spark.serializer.SerializerManager;
import org.apache.spark.util.TaskCompletionListener;
import org.jspecify.annotations.Nullable;

/**
 * The records of a bucket that did not fit in memory. Each part of them has a file among Spark's
 * own on the executor's disk, and is encrypted if those are.
 */
final class Spill {
  private static final int MOST_LATEST = 64 << 10;

  private final Records latest = new Records();
  private final Outbox outbox;
  private final @Nullable Part[] parts = new Part[Routing.PARTS];
  private final int cuts;
  private final long room;
  private final Files files;

  Spill(Routing routing, int cuts, long room, Files files) {
    outbox = new Outbox((records, record) -> routing.part(records, record, cuts));
    this.cuts = cuts;
    this.room = room;
    this.files = files;
  }

  void add(Records source, int record) {
    latest.add(source, record);
    if (latest.bytes() > Math.min(room, MOST_LATEST)) {
      packLatest();
      if (outbox.isFull(room)) {
        flush();
      }
    }
  }

  private void packLatest() {
    outbox.addAll(latest);
    latest.clear();
  }

  private void flush() {
    while (!outbox.isEmpty()) {
      Part part = parts[outbox.bucket()];
      if (part == null) {
        part = new Part(cuts, files);
        parts[outbox.bucket()] = part;
      }
      part.write(outbox.nextParcel());
    }
  }

  /** Puts the parts, in their order, in front of those that wait to be read. */
  void finish(Deque<Part> waiting) {
    packLatest();
    flush();
    for (int index = parts.length - 1; index >= 0; index--) {
      Part part = parts[index];
      if (part != null) {
        part.endWriting();
        waiting.push(part);
      }
    }
  }

  /** The parts that a task has not read, which are deleted however it ends. */
  static final class Files {
    private final Set<Part> unread = new HashSet<>();

    Files() {
      TaskContext.get()
          .addTaskCompletionListener(
              (TaskCompletionListener) task -> List.copyOf(unread).forEach(Part::delete));
    }
  }

  /** One file of parcels, which is written and then read once. */
  static final class Part {
    final int cuts;

    private final Files files;
    private final File file =
        SparkEnv.get().blockManager().diskBlockManager().createTempLocalBlock()._2();
    private final SerializerManager streams = SparkEnv.get().serializerManager();
    private @Nullable DataOutputStream out;
    private @Nullable DataInputStream in;
    private long parcels;

    private Part(int cuts, Files files) {
      this.cuts = cuts;
      this.files = files;
      files.unread.add(this);
    }

    private void write(byte[] parcel) {
      try {
        if (out == null) {
          out =
              new DataOutputStream(
                  new BufferedOutputStream(streams.wrapForEncryption(new FileOutputStream(file))));
        }
        out.writeInt(parcel.length);
        out.write(parcel);
        parcels++;
      } catch (IOException e) {
        throw failure(e);
      }
    }

    private void endWriting() {
      try {
        IOUtils.close(out);
        out = null;
      } catch (IOException e) {
        throw failure(e);
      }
      TaskContext.get().taskMetrics().incDiskBytesSpilled(file.length());
    }

    /** Null after the last. */
    byte @Nullable [] next() {
      if (parcels == 0) {
        delete();
        return null;
      }
      try {
        if (in == null) {
          in =
              new DataInputStream(
                  new BufferedInputStream(streams.wrapForEncryption(new FileInputStream(file))));
        }
        byte[] parcel = new byte[in.readInt()];
        in.readFully(parcel);
        parcels--;
        return parcel;
      } catch (IOException e) {
        throw failure(e);
      }
    }

    private void delete() {
      IOUtils.closeQuietly(out, in);
      FileUtils.deleteQuietly(file);
      files.unread.remove(this);
    }

    private UncheckedIOException failure(IOException cause) {
      return new UncheckedIOException(
          new IOException("cannot spill to " + file + ": " + cause.getMessage(), cause));
    }
  }
}
