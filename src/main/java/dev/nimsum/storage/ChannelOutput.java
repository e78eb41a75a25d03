package dev.nimsum.storage;

import static dev.nimsum.storage.ChannelInput.SLICE_BYTES;

import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;

/** A stream into a local file, whose failures say which file it was. */
final class ChannelOutput extends OutputStream {
  private final FileChannel channel;
  private final File file;

  ChannelOutput(FileChannel channel, File file) {
    this.channel = channel;
    this.file = file;
  }

  @Override
  public void write(int value) throws IOException {
    write(new byte[] {(byte) value}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) throws IOException {
    try {
      for (int done = 0; done < length; ) {
        done +=
            channel.write(
                ByteBuffer.wrap(bytes, offset + done, Math.min(length - done, SLICE_BYTES)));
      }
    } catch (IOException e) {
      throw new IOException("cannot write " + file + ": " + e.getMessage());
    }
  }

  @Override
  public void close() throws IOException {
    channel.close();
  }
}
