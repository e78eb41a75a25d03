package dev.nimsum.batch;

import java.io.IOException;
import java.io.Serializable;
import org.apache.hadoop.conf.Configuration;

/** A part of one file that a task can read by itself. */
public interface Split extends Serializable {
  /** The file, as {@code Path.toString()} of its qualified Hadoop path. */
  String file();

  /** Splits with equal schemas should share one instance, which is then sent only once a task. */
  Schema schema();

  /** Roughly the work in this split, by which small ones are packed into tasks. */
  long bytes();

  BatchReader open(Configuration configuration) throws IOException;
}
