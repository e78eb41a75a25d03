package dev.nimsum.format.parquet.notes;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.arrow.vector.types.pojo.Field;
import org.jspecify.annotations.Nullable;

/**
 * What a file notes of one column. A note is null if it says no more than the Parquet type.
 *
 * @param categories of a categorical column of text, in their order, with a char for each byte
 */
record ColumnNotes(
    @Nullable Field arrow,
    @Nullable JsonNode pandas,
    PandasNotes.@Nullable Level index,
    @Nullable JsonNode spark,
    @Nullable JsonNode geo,
    @Nullable List<String> categories) {
  static final ColumnNotes NONE = new ColumnNotes(null, null, null, null, null, null);

  /** Every row group repeats the categories, so past this size they become plain text. */
  static final int MOST_CATEGORY_BYTES = 8 << 20;

  static ColumnNotes ofSpark(JsonNode spark) {
    return new ColumnNotes(null, null, null, spark, null, null);
  }

  static ColumnNotes ofIndex(PandasNotes.@Nullable Level index) {
    return new ColumnNotes(null, null, index, null, null, null);
  }

  /** The notes that hold for the rows of all these files together. */
  static ColumnNotes common(List<ColumnNotes> files) {
    Field arrow = agreed(files.stream().map(ColumnNotes::arrow));
    // A pandas type, such as the nullable Int64, also suits the rows of a file that notes none.
    JsonNode pandas = agreed(files.stream().map(ColumnNotes::pandas).filter(Objects::nonNull));
    PandasNotes.Level index =
        files.stream().map(ColumnNotes::index).filter(Objects::nonNull).findFirst().orElse(null);
    JsonNode spark = agreed(files.stream().map(ColumnNotes::spark));
    JsonNode geo = agreed(files.stream().map(ColumnNotes::geo));
    ColumnNotes notes = new ColumnNotes(arrow, pandas, index, spark, geo, null);
    List<List<String>> known =
        files.stream().map(ColumnNotes::categories).filter(Objects::nonNull).toList();
    return known.isEmpty() || !notes.isCategorical()
        ? notes
        : notes.withCategories(known.stream().flatMap(List::stream).distinct().toList());
  }

  private static <T> @Nullable T agreed(Stream<@Nullable T> notes) {
    List<@Nullable T> distinct = notes.distinct().toList();
    return distinct.size() == 1 ? distinct.get(0) : null;
  }

  boolean isCategorical() {
    return (arrow != null && arrow.getDictionary() != null) || PandasNotes.isCategorical(pandas);
  }

  /** Without its categories, readers would make up their order, so the column becomes plain. */
  ColumnNotes withCategories(@Nullable List<String> all) {
    return all != null && all.stream().mapToLong(String::length).sum() <= MOST_CATEGORY_BYTES
        ? new ColumnNotes(arrow, pandas, index, spark, geo, all)
        : forAnotherType();
  }

  /** What still holds if the column is stored in another way. Spark's types do not depend on it. */
  ColumnNotes forAnotherType() {
    return new ColumnNotes(null, null, index, spark, null, null);
  }
}
