package dev.nimsum.position;

import dev.nimsum.batch.Batch;
import dev.nimsum.batch.Schema;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Something that follows from a schema, worked out again only when the batches change theirs. */
public final class PerSchema<T> {
  private final BiFunction<Schema, String, T> work;
  private @Nullable Schema schema;
  private @Nullable T result;

  /** The {@code work} is also given a source with that schema, to name in a message. */
  public PerSchema(BiFunction<Schema, String, T> work) {
    this.work = work;
  }

  public T of(Batch batch) {
    if (result == null || !batch.schema().equals(schema)) {
      result = work.apply(batch.schema(), batch.origin().source());
      schema = batch.schema();
    }
    return result;
  }
}
