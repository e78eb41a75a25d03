package dev.nimsum.commit.stored;

import dev.nimsum.batch.Schema;
import dev.nimsum.position.ColumnChoices;
import dev.nimsum.read.Input;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The columns of the rows that a job will write.
 *
 * @param unchanged as {@link OutputSchema#unchanged} gives it
 */
public record NewRows(Schema schema, Map<Schema, List<Integer>> unchanged, Input input) {
  /** The folded names of the input's columns that are written as they are, and under that name. */
  public Set<String> kept() {
    Set<String> kept = new HashSet<>();
    unchanged.forEach(
        (file, places) -> {
          for (int i = 0; i < places.size(); i++) {
            String name = ColumnChoices.fold(schema.fields().get(i).getName());
            if (places.get(i) >= 0 && file.placeOf(name) == places.get(i)) {
              kept.add(name);
            }
          }
        });
    return kept;
  }
}
