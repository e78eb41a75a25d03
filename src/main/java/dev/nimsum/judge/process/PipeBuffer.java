package dev.nimsum.judge.process;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;

/** What a process writes to one pipe, read without pause so that the process never blocks on it. */
final class PipeBuffer {
  private final ByteArrayOutputStream kept = new ByteArrayOutputStream();
  private final Runnable onActivity;
  private final boolean keepsEnd;
  private long limit;
  private int lines;
  private boolean lineHasText;
  private boolean overflowed;
  private boolean ended;

  /** Past the limit it keeps no more, or with {@code keepsEnd} starts afresh. */
  PipeBuffer(long limit, boolean keepsEnd, Runnable onActivity) {
    this.limit = limit;
    this.keepsEnd = keepsEnd;
    this.onActivity = onActivity;
  }

  /** Reads to the end. */
  void drain(InputStream pipe) {
    byte[] buffer = new byte[1 << 14];
    try (pipe) {
      for (int count = pipe.read(buffer); count >= 0; count = pipe.read(buffer)) {
        keep(buffer, count);
        onActivity.run();
      }
    } catch (IOException closed) {
      // A killed process has nothing more to say.
    }
    synchronized (this) {
      ended = true;
    }
    onActivity.run();
  }

  private synchronized void keep(byte[] buffer, int count) {
    boolean isFull = kept.size() + (long) count > limit;
    overflowed |= isFull;
    if (overflowed && !keepsEnd) {
      return;
    }
    if (isFull) {
      kept.reset();
    }
    kept.write(buffer, 0, count);
    for (int i = 0; i < count; i++) {
      lines += buffer[i] == '\n' && lineHasText ? 1 : 0;
      lineHasText = buffer[i] != '\n' && (lineHasText || (buffer[i] & 0xFF) > ' ');
    }
  }

  synchronized void limit(long bytes) {
    limit = bytes;
  }

  /** Hands over what has been kept, and starts counting lines anew. */
  synchronized byte[] take() {
    byte[] bytes = kept.toByteArray();
    kept.reset();
    lines = 0;
    return bytes;
  }

  /** The number of finished lines that are not blank. */
  synchronized int lines() {
    return lines;
  }

  synchronized boolean isEmpty() {
    return kept.size() == 0;
  }

  synchronized boolean overflowed() {
    return overflowed;
  }

  synchronized boolean ended() {
    return ended;
  }
}
