package dev.nimsum.write.schema;

import static dev.nimsum.position.ColumnFinder.NONE;

import dev.nimsum.batch.Coercion;
import dev.nimsum.batch.Column;
import dev.nimsum.batch.Schema;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.schema.Type;
import org.jspecify.annotations.Nullable;

/**
 * Gives rows the columns and types of the files that they go to, and refuses a value that would
 * change.
 */
public final class RowFitter {
  private final List<Integer> sources;
  private final List<Coercion> coercions = new ArrayList<>();
  private final List<@Nullable Releveling> shortcuts = new ArrayList<>();

  /** The {@code sources} are those of a {@link FileLayout}. */
  public RowFitter(Schema rows, Schema files, List<Integer> sources) {
    this.sources = sources;
    for (int i = 0; i < sources.size(); i++) {
      int place = sources.get(i);
      Type source = place == NONE ? null : rows.fields().get(place);
      coercions.add(new Coercion(source, files.fields().get(i)));
      shortcuts.add(source == null ? null : Releveling.of(source, files.fields().get(i)));
    }
  }

  public static RowFitter byName(Schema rows, Schema files) {
    return new RowFitter(rows, files, files.names().stream().map(rows::placeOf).toList());
  }

  /** Only the first {@code count} of these rows are valid in the result. */
  public List<Column> apply(List<Column> columns, int[] rows, int count) {
    List<Column> fitted = new ArrayList<>();
    for (int i = 0; i < sources.size(); i++) {
      int place = sources.get(i);
      Column source = place == NONE ? null : columns.get(place);
      Releveling shortcut = shortcuts.get(i);
      Column whole =
          source == null || shortcut == null ? null : shortcut.apply(source, rows, count);
      fitted.add(whole == null ? coercions.get(i).apply(source, rows, count) : whole);
    }
    return fitted;
  }
}
