package dev.nimsum.read.table;

import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSInputStream;
import org.apache.iceberg.Table;
import org.apache.iceberg.io.IOUtil;
import org.apache.iceberg.io.RangeReadable;
import org.apache.iceberg.io.SeekableInputStream;
import org.apache.spark.broadcast.Broadcast;

/** Opens a file with the table's own FileIO, which may have schemes and keys that Hadoop lacks. */
record IcebergOpener(Broadcast<Table> table, String location, long length) implements FileOpener {
  @Override
  public FSDataInputStream open(Configuration hadoop) {
    return new FSDataInputStream(
        new Stream(table.value().io().newInputFile(location, length).newStream()));
  }

  private static final class Stream extends FSInputStream {
    private final SeekableInputStream input;

    Stream(SeekableInputStream input) {
      this.input = input;
    }

    @Override
    public void readFully(long position, byte[] into, int at, int count) throws IOException {
      try {
        if (input instanceof RangeReadable ranges) {
          ranges.readFully(position, into, at, count);
        } else {
          input.seek(position);
          IOUtil.readFully(input, into, at, count);
        }
      } catch (RuntimeException e) {
        // A store's client fails so. Unchecked, that would be taken for a damaged file.
        throw new IOException(e);
      }
    }

    @Override
    public int read() throws IOException {
      return input.read();
    }

    @Override
    public int read(byte[] into, int at, int count) throws IOException {
      return input.read(into, at, count);
    }

    @Override
    public void seek(long position) throws IOException {
      input.seek(position);
    }

    @Override
    public long getPos() throws IOException {
      return input.getPos();
    }

    @Override
    public boolean seekToNewSource(long position) {
      return false;
    }

    @Override
    public void close() throws IOException {
      input.close();
    }
  }
}
