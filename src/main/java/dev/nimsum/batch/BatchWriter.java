package dev.nimsum.batch;

import java.io.Closeable;
import java.io.IOException;
import java.util.List;

/** Writes rows to one stream, which it closes. It is made with the {@link Schema} to write. */
public interface BatchWriter extends Closeable {
  /**
   * Writes {@code rows[0]} to {@code rows[count - 1]}, which ascend. The columns match the schema
   * by place and type; the names are the schema's. Nothing of them is kept after the call.
   */
  void write(List<Column> columns, int[] rows, int count) throws IOException;

  /** The memory that {@link #flush} would free. */
  default long bufferedBytes() {
    return 0;
  }

  /** The memory that only closing would free. */
  default long heldBytes() {
    return 1 << 18;
  }

  default void flush() throws IOException {}
}
