package dev.nimsum.format.parquet;

import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSInputStream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.spark.TaskContext;

/** The local disk as {@code remote://disk/}, which notes each read of a task. */
public final class RemoteDisk extends RawLocalFileSystem {
  record Request(long offset, int length) {}

  static final List<Request> REQUESTS = new CopyOnWriteArrayList<>();

  @Override
  public String getScheme() {
    return "remote";
  }

  @Override
  public URI getUri() {
    return URI.create("remote://disk/");
  }

  @Override
  public FSDataInputStream open(Path path, int bufferSize) throws IOException {
    FSDataInputStream file = super.open(path, bufferSize);
    return new FSDataInputStream(
        new FSInputStream() {
          @Override
          public int read(byte[] into, int at, int length) throws IOException {
            if (TaskContext.get() != null) {
              REQUESTS.add(new Request(getPos(), length));
            }
            return file.read(into, at, length);
          }

          @Override
          public int read() throws IOException {
            byte[] one = new byte[1];
            return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
          }

          @Override
          public void seek(long position) throws IOException {
            file.seek(position);
          }

          @Override
          public long getPos() throws IOException {
            return file.getPos();
          }

          @Override
          public boolean seekToNewSource(long position) {
            return false;
          }

          @Override
          public void close() throws IOException {
            file.close();
          }
        });
  }
}
