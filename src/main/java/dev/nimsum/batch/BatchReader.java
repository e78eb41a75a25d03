package dev.nimsum.batch;

import java.io.Closeable;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Reads one split from start to end. */
public interface BatchReader extends Closeable {
  /** The next rows, or null at the end. This may overwrite the batch returned before. */
  @Nullable Batch next() throws IOException;
}
