package dev.nimsum.format.parquet.read;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import org.apache.parquet.bytes.ByteBufferInputStream;
import org.apache.parquet.io.DelegatingSeekableInputStream;
import org.apache.parquet.io.SeekableInputStream;

/** The stored bytes of the pages that a {@link PageStream} has left behind. */
final class KeptPages {
  /** G1 would give a larger array whole regions of its own. */
  private static final int PIECE_BYTES = 1 << 17;

  private final Deque<ByteBuffer> pieces = new ArrayDeque<>();
  private long length;

  void add(byte[] bytes, int count) {
    for (int at = 0; at < count; at += Math.min(PIECE_BYTES, count - at)) {
      int end = at + Math.min(PIECE_BYTES, count - at);
      pieces.add(ByteBuffer.wrap(Arrays.copyOfRange(bytes, at, end)));
    }
    length += count;
  }

  /** Adds bytes without copying them, so they must not change while this is in use. */
  void lend(byte[] bytes, int count) {
    pieces.add(ByteBuffer.wrap(bytes, 0, count));
    length += count;
  }

  long length() {
    return length;
  }

  /** Moves the next bytes out, and frees their memory. */
  void take(byte[] into, int at, int count) {
    for (int done = 0; done < count; ) {
      ByteBuffer piece = pieces.element();
      int step = Math.min(piece.remaining(), count - done);
      piece.get(into, at + done, step);
      done += step;
      if (!piece.hasRemaining()) {
        pieces.remove();
      }
    }
  }

  /** The bytes as they stand in a file where the chunk has that offset. */
  SeekableInputStream asFile(long offset) {
    Cursor cursor = new Cursor();
    return new DelegatingSeekableInputStream(cursor) {
      @Override
      public long getPos() {
        return offset + cursor.bytes.position();
      }

      @Override
      public void seek(long position) throws IOException {
        cursor.bytes = fromTheStart();
        cursor.bytes.skipFully(position - offset);
      }
    };
  }

  private ByteBufferInputStream fromTheStart() {
    return ByteBufferInputStream.wrap(pieces.stream().map(ByteBuffer::slice).toList());
  }

  private final class Cursor extends InputStream {
    ByteBufferInputStream bytes = fromTheStart();

    @Override
    public int read() throws IOException {
      return bytes.read();
    }

    @Override
    public int read(byte[] into, int at, int count) throws IOException {
      return bytes.read(into, at, count);
    }
  }
}
