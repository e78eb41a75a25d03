package dev.nimsum.sql.frame;

import dev.nimsum.batch.ColumnTypes;
import dev.nimsum.batch.Schema;
import dev.nimsum.error.UsageException;
import dev.nimsum.position.ColumnChoices;
import dev.nimsum.position.FieldPath;
import dev.nimsum.read.FieldReader;
import dev.nimsum.read.sql.SqlValueWriter;
import dev.nimsum.sql.row.RowField;
import dev.nimsum.sql.row.RowSource;
import dev.nimsum.sql.row.SharedRules;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.parquet.schema.Type;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** A DataFrame's columns as a job would see them, and those of them that the function reads. */
final class FrameInput {
  private final FrameRequest request;
  private final List<String> names;
  private final List<Integer> read;
  private final RowSource source;
  private final Schema schema;

  /** It reads the columns of the position, and the {@code named} ones. */
  FrameInput(FrameRequest request, SharedRules rules, ColumnChoices choices, List<String> named) {
    this.request = request;
    names = request.names();
    read =
        IntStream.range(0, names.size())
            .filter(place -> choices.mayHaveRole(names.get(place)) || isNamed(place, named))
            .boxed()
            .toList();
    source =
        new RowSource(
            new StructType(read.stream().map(this::field).toArray(StructField[]::new)),
            choices,
            rules);
    schema = checkedSchema(named);
  }

  List<Integer> read() {
    return read;
  }

  RowSource source() {
    return source;
  }

  Schema schema() {
    return schema;
  }

  /** A nested column of the {@link #schema}, as {@link RowField#of} gives it. */
  @Nullable RowField nested(int place) {
    StructField[] columns = new StructField[names.size()];
    read.forEach(column -> columns[column] = field(column));
    return RowField.of(columns, schema, place);
  }

  private boolean isNamed(int place, List<String> named) {
    String column = names.get(place);
    return ColumnChoices.foldAll(named).contains(ColumnChoices.fold(column))
        || named.stream().anyMatch(name -> FieldPath.leadsInto(name, column));
  }

  private StructField field(int place) {
    return DataTypes.createStructField(names.get(place), request.type(place), true);
  }

  /** Only the name matters of a column that is not read, so it may have any type. */
  private Schema checkedSchema(List<String> named) {
    List<Type> types = new ArrayList<>(names.stream().map(ColumnTypes::text).toList());
    List<Type> readTypes = SqlValueWriter.schema(source.columns().fields()).fields();
    for (int i = 0; i < read.size(); i++) {
      types.set(read.get(i), readTypes.get(i));
    }
    List<String> fields = Stream.concat(source.choices().names().stream(), named.stream()).toList();
    Schema all = new FieldReader(fields).schema(new Schema(types), RowSource.NAME);
    try {
      source.choices().check(Map.of(all, RowSource.NAME), source.rules().rulebook());
    } catch (UsageException unusable) {
      throw request.isFromPython()
          ? unusable
          : unusable.refusal().because("%s. Add or rename a column", unusable.message());
    }
    return all;
  }
}
