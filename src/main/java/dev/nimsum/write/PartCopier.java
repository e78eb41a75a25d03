package dev.nimsum.write;

import dev.nimsum.batch.Batch;
import dev.nimsum.batch.Coercion;
import dev.nimsum.batch.Column;
import dev.nimsum.batch.Schema;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.apache.parquet.schema.Type;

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
    Map<Schema, List<Coercion>> coercions = new HashMap<>();
    long copied = 0;
    while (batches.hasNext()) {
      Batch batch = batches.next();
      int[] rows = IntStream.range(0, batch.rows()).toArray();
      List<Coercion> ofFile = coercions.computeIfAbsent(batch.schema(), this::coercions);
      List<Column> columns = new ArrayList<>();
      for (int i = 0; i < ofFile.size(); i++) {
        int place = batch.schema().placeOf(format.schema().fields().get(i).getName());
        columns.add(
            ofFile.get(i).apply(place < 0 ? null : batch.columns().get(place), rows, rows.length));
      }
      files.write(
          Objects.requireNonNull(folders.get(batch.origin().source())), columns, rows, rows.length);
      copied += rows.length;
    }
    files.finish();
    return copied;
  }

  private List<Coercion> coercions(Schema file) {
    List<Coercion> coercions = new ArrayList<>();
    for (Type column : format.schema().fields()) {
      int place = file.placeOf(column.getName());
      coercions.add(new Coercion(place < 0 ? null : file.fields().get(place), column));
    }
    return coercions;
  }
}
