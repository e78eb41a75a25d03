package dev.nimsum.write;

import dev.nimsum.batch.Batch;
import dev.nimsum.batch.Column;
import dev.nimsum.batch.Schema;
import dev.nimsum.write.schema.RowFitter;
import dev.nimsum.write.task.TaskFiles;
import dev.nimsum.write.task.WriteJob;
import java.io.IOException;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;

/**
 * Writes the rows of earlier parts again, with the columns of the format, and counts them.
 *
 * @param folders by the name of each part, its partition's folder
 */
public record PartCopier(FileFormat format, Map<String, String> folders)
    implements WriteJob.Task<Batch, Long> {
  @Override
  public Long run(Iterator<Batch> batches, TaskFiles task) throws IOException {
    PartFiles files = new PartFiles(task, format);
    Map<Schema, RowFitter> fitters = new HashMap<>();
    long copied = 0;
    while (batches.hasNext()) {
      Batch batch = batches.next();
      int[] rows = IntStream.range(0, batch.rows()).toArray();
      List<Column> columns =
          fitters
              .computeIfAbsent(batch.schema(), file -> RowFitter.byName(file, format.schema()))
              .apply(batch.columns(), rows, rows.length);
      files.write(
          Objects.requireNonNull(folders.get(batch.origin().source())), columns, rows, rows.length);
      copied += rows.length;
    }
    files.finish();
    return copied;
  }
}
