package dev.nimsum.storage;

import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import org.apache.hadoop.fs.FSInputStream;

/** A seekable stream over a local file, whose positioned reads need no lock and no seek. */
final class ChannelInput extends FSInputStream {
  /**
   * The JDK moves heap bytes through a native buffer as large as the request. A slice of this size
   * stays in the processor's cache, and bounds the native memory that each thread keeps.
   */
  static final int SLICE_BYTES = 256 << 10;

  private final FileChannel channel;
  private long position;

  ChannelInput(FileChannel channel) {
    this.channel = channel;
  }

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
  }

  @Override
  public int read(byte[] bytes, int offset, int length) throws IOException {
    int count = read(position, bytes, offset, length);
    position += Math.max(count, 0);
    return count;
  }

  @Override
  public int read(long from, byte[] bytes, int offset, int length) throws IOException {
    int done = 0;
    while (done < length) {
      var slice = ByteBuffer.wrap(bytes, offset + done, Math.min(length - done, SLICE_BYTES));
      int count = channel.read(slice, from + done);
      if (count < 0) {
        return done == 0 ? -1 : done;
      }
      done += count;
    }
    return done;
  }

  @Override
  public void seek(long target) throws IOException {
    if (target < 0) {
      throw new EOFException("cannot seek to " + target);
    }
    position = target;
  }

  @Override
  public long getPos() {
    return position;
  }

  @Override
  public boolean seekToNewSource(long target) {
    return false;
  }

  @Override
  public int available() throws IOException {
    return (int) Math.min(Integer.MAX_VALUE, Math.max(0, channel.size() - position));
  }

  @Override
  public void close() throws IOException {
    channel.close();
  }
}
