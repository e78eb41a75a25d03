package dev.nimsum.batch;

import java.io.IOException;
import java.io.Serializable;
import java.util.Set;
import java.util.function.ObjLongConsumer;
import org.apache.hadoop.conf.Configuration;

/** A part of one file that a task can read by itself. */
public interface Split extends Serializable {
  /** The file, as {@code Path.toString()} of its qualified Hadoop path. */
  String file();

  /** Splits with equal schemas should share one instance, which is then sent only once a task. */
  Schema schema();

  /** Roughly the work in this split, by which small ones are packed into tasks. */
  long bytes();

  /** Whether its rows are the rejects of an earlier run. */
  default boolean holdsRejects() {
    return false;
  }

  /** Gives each line that is a reject, with its number. */
  default void forEachReject(Configuration configuration, ObjLongConsumer<RejectLine> action)
      throws IOException {}

  /** As {@link Batch.Unreadable#possibleCells}, for a broken line of this file. */
  default Set<String> possibleCells(String line, int column) {
    return Set.of();
  }

  /** The same rows with at least these columns. A format that can skip the others does. */
  default Split narrowedTo(Set<String> columns) {
    return this;
  }

  BatchReader open(Configuration configuration) throws IOException;
}
