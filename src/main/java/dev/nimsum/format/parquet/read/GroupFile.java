package dev.nimsum.format.parquet.read;

import dev.nimsum.monitor.TaskMeter;
import dev.nimsum.storage.Locations;
import java.io.Closeable;
import java.io.IOException;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * Fetches the chunks of a row group from its file. A local disk is read in pieces that stay in the
 * processor's cache. Elsewhere each read is a request, so they are few and large.
 */
final class GroupFile implements PageSource, Closeable {
  private static final int LOCAL_READ_AHEAD = 1 << 18;

  /** For local files, each thread keeps a buffer outside the heap as large as its largest read. */
  private static final int LARGEST_LOCAL_READ = 2 << 20;

  /** For all chunks together. */
  private static final int REMOTE_READ_AHEAD = 16 << 20;

  /** Fetching this much of other columns takes less time than another request. */
  private static final int CHEAP_GAP = 1 << 16;

  private final FSDataInputStream file;
  private final boolean local;
  private final double storedBytes;
  private final long start;
  private final long end;
  private final boolean fitsOneRequest;
  private byte @Nullable [] whole;

  GroupFile(RowGroup group, FSDataInputStream file) {
    this.file = file;
    local = Locations.isLocal(new Path(group.file()));
    storedBytes = group.chunks().stream().mapToDouble(RowGroup.Chunk::length).sum();
    start = group.chunks().stream().mapToLong(RowGroup.Chunk::offset).min().orElse(0);
    end = group.chunks().stream().mapToLong(c -> c.offset() + c.length()).max().orElse(0);
    fitsOneRequest =
        !local
            && 0 <= start
            && start < end
            && end - start <= Math.min(REMOTE_READ_AHEAD, storedBytes + CHEAP_GAP);
  }

  /** The fewest bytes of a chunk to read at a time, where its leaf has that budget. */
  int readAhead(RowGroup.Chunk chunk, int budget) {
    int least = Math.min(LOCAL_READ_AHEAD, budget);
    return local || fitsOneRequest
        ? least
        : (int) Math.max(least, Math.ceil(REMOTE_READ_AHEAD * (chunk.length() / storedBytes)));
  }

  @Override
  public void readFully(long offset, byte[] into, int at, int length) throws IOException {
    if (fitsOneRequest) {
      if (whole == null) {
        byte[] bytes = new byte[(int) (end - start)];
        file.readFully(start, bytes);
        TaskMeter.addRead(0, bytes.length);
        whole = bytes;
      }
      System.arraycopy(whole, (int) (offset - start), into, at, length);
      return;
    }
    int most = local ? LARGEST_LOCAL_READ : length;
    for (int done = 0; done < length; done += Math.min(most, length - done)) {
      file.readFully(offset + done, into, at + done, Math.min(most, length - done));
    }
    TaskMeter.addRead(0, length);
  }

  @Override
  public void close() throws IOException {
    whole = null;
    file.close();
  }
}
