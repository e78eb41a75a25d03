package dev.nimsum.sql;

import static org.apache.spark.sql.functions.call_function;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.lit;
import static org.apache.spark.sql.functions.struct;

import dev.nimsum.batch.ColumnTypes;
import dev.nimsum.batch.Schema;
import dev.nimsum.label.LabelColumn;
import dev.nimsum.position.ColumnChoices;
import dev.nimsum.read.sql.SingleRow;
import dev.nimsum.write.LabelCells;
import dev.nimsum.write.OutputSchema;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.apache.parquet.schema.Type;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RuntimeConfig;
import org.apache.spark.sql.types.StructField;
import org.slf4j.LoggerFactory;

/**
 * The {@link OutputSchema} of the label job as a projection, which stays lazy and suits a stream.
 */
public final class DatasetLabels {
  private static final String CATALOG = "nimsum";
  private static final String SOURCE = "the Dataset";
  private static final String LABEL = "label";

  private DatasetLabels() {}

  public static Dataset<Row> add(Dataset<Row> rows, List<LabelColumn> added) {
    registerCatalog(rows.sparkSession().conf());
    StructField[] fields = rows.schema().fields();
    List<Type> types = new ArrayList<>();
    List<Column> position = new ArrayList<>();
    for (int place = 0; place < fields.length; place++) {
      StructField field = fields[place];
      if (ColumnChoices.BY_NAME.mayHaveRole(field.name())) {
        types.addAll(new SingleRow(new StructField[] {field}, SOURCE).schema().fields());
        position.add(col(numbered(place)).as(field.name()));
      } else {
        // Only its name matters, so it may have a type that no file could hold.
        types.add(ColumnTypes.text(field.name()));
      }
    }
    Schema input = new Schema(types);
    OutputSchema layout =
        OutputSchema.of(
            Map.of(input, SOURCE),
            ColumnChoices.BY_NAME,
            null,
            LabelCells.types(added),
            warning -> LoggerFactory.getLogger(DatasetLabels.class).warn("{}", warning));

    Column label =
        call_function(
            CATALOG + "." + LabelFunction.NAME,
            struct(position.toArray(Column[]::new)),
            lit(LabelColumn.moveLimit(added, Integer.MAX_VALUE)));
    // Columns go by number, since names may repeat or hold dots.
    return rows.toDF(
            IntStream.range(0, fields.length)
                .mapToObj(DatasetLabels::numbered)
                .toArray(String[]::new))
        .withColumn(LABEL, label)
        .select(outputColumns(layout, Objects.requireNonNull(layout.places().get(input))));
  }

  private static Column[] outputColumns(OutputSchema layout, List<Integer> places) {
    List<String> names = layout.schema().names();
    Column[] columns = new Column[names.size()];
    for (int i = 0; i < columns.length; i++) {
      OutputSchema.Fill fill = i < places.size() ? layout.fills().get(i) : null;
      Column column =
          fill == OutputSchema.Fill.INPUT
              ? col(numbered(places.get(i)))
              : labelColumn(fill == OutputSchema.Fill.PILES ? "piles" : names.get(i));
      columns[i] = column.as(names.get(i));
    }
    return columns;
  }

  /** Those that may be costly, or reject a row, are worked out only if they are asked for. */
  private static Column labelColumn(String name) {
    Column label = col(LABEL);
    return List.of(RowLabeler.RESULT.fieldNames()).contains(name)
        ? label.getField(name)
        : call_function(
            CATALOG + "." + name,
            label.getField("variant"),
            label.getField("params"),
            label.getField("piles"));
  }

  private static void registerCatalog(RuntimeConfig settings) {
    String key = "spark.sql.catalog." + CATALOG;
    settings.set(key, settings.get(key, NimsumCatalog.class.getName()));
  }

  private static String numbered(int place) {
    return "c" + place;
  }
}
