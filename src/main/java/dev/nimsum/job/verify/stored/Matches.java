package dev.nimsum.job.verify.stored;

import dev.nimsum.batch.Batch;
import java.io.IOException;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/** The answers to the rows of one task. */
interface Matches {
  /**
   * The first answer with a row's id.
   *
   * @param answers how many have that id
   * @param isTaken whether an earlier row has it too
   */
  record Match(StoredAnswer answer, long answers, boolean isTaken) {}

  /** Takes an answer that belongs to no row. */
  interface Extras {
    void add(Object id, StoredAnswer answer) throws IOException;
  }

  /** The rows of one task with their answers. */
  record Task(Iterator<Batch> batches, Matches matches) {}

  /** Call it for every row, in order. Null if no answer has the row's id. */
  @Nullable Match next(Object id);

  /** After the last row, gives this task's share of the extra answers. */
  void finish(Extras extras) throws IOException;
}
