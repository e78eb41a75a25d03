package dev.nimsum.read;

import dev.nimsum.batch.Batch;
import dev.nimsum.error.UsageException;
import java.util.Iterator;
import java.util.function.Supplier;
import org.apache.parquet.io.ParquetDecodingException;

/** Turns Spark SQL's failure on a damaged Parquet page into a message that names the place. */
record DamageNamer(Iterator<Batch> batches, String place) implements Iterator<Batch> {
  @Override
  public boolean hasNext() {
    return naming(batches::hasNext);
  }

  @Override
  public Batch next() {
    return naming(batches::next);
  }

  private <T> T naming(Supplier<T> read) {
    try {
      return read.get();
    } catch (Exception e) { // Scala throws checked exceptions without declaring them.
      for (Throwable cause = e; cause != null; cause = cause.getCause()) {
        if (cause instanceof ParquetDecodingException
            || cause.getClass().getSimpleName().equals("TProtocolException")) {
          throw new UsageException(place + " is damaged Parquet. Copy or write the file again", e);
        }
      }
      throw e;
    }
  }
}
