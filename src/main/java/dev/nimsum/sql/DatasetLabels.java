package dev.nimsum.sql;

import static org.apache.spark.sql.functions.call_function;
import static org.apache.spark.sql.functions.coalesce;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.struct;

import dev.nimsum.batch.ColumnTypes;
import dev.nimsum.batch.Schema;
import dev.nimsum.error.UsageException;
import dev.nimsum.label.LabelColumn;
import dev.nimsum.label.Moves;
import dev.nimsum.position.ColumnChoices;
import dev.nimsum.read.sql.SingleRow;
import dev.nimsum.read.table.Catalogs;
import dev.nimsum.write.LabelCells;
import dev.nimsum.write.schema.OutputSchema;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.parquet.schema.Type;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RuntimeConfig;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructField;
import org.slf4j.LoggerFactory;

/**
 * The {@link OutputSchema} of the label job as a projection, which stays lazy and suits a stream.
 */
public final class DatasetLabels {
  private static final String CATALOG = "nimsum";
  static final String SOURCE = "the Dataset";

  private static final SqlWording WORDING = new SqlWording(CATALOG);
  private static final String LABEL = "label";

  private DatasetLabels() {}

  /**
   * Adds the columns that come with these moves, and those that are named.
   *
   * @throws UsageException whose message is spelled out
   */
  public static Dataset<Row> add(Dataset<Row> rows, Moves moves, List<String> added) {
    ColumnChoices choices = catalog(rows.sparkSession()).choices();
    StructField[] fields = rows.schema().fields();
    OutputSchema layout;
    try {
      layout = layout(fields, choices, LabelColumn.with(moves, added));
    } catch (UsageException refused) {
      throw WORDING.failure(refused);
    }

    Column[] position =
        IntStream.range(0, fields.length)
            .filter(place -> choices.mayHaveRole(fields[place].name()))
            .mapToObj(place -> col(numbered(place)).as(fields[place].name()))
            .toArray(Column[]::new);

    // Columns go by number, since names may repeat or hold dots.
    return rows.toDF(
            IntStream.range(0, fields.length)
                .mapToObj(DatasetLabels::numbered)
                .toArray(String[]::new))
        .withColumn(
            LABEL, call_function(CATALOG + "." + LabelFunction.nameFor(moves), struct(position)))
        .select(outputColumns(layout, moves, choices));
  }

  private static OutputSchema layout(
      StructField[] fields, ColumnChoices choices, List<LabelColumn> columns) {
    List<Type> types = new ArrayList<>();
    for (StructField field : fields) {
      if (choices.mayHaveRole(field.name())) {
        types.addAll(new SingleRow(new StructField[] {field}, SOURCE).schema().fields());
      } else {
        // Only its name matters, so it may have a type that no file could hold.
        types.add(ColumnTypes.text(field.name()));
      }
    }
    try {
      return OutputSchema.of(
          Map.of(new Schema(types), SOURCE),
          choices,
          null,
          LabelCells.types(columns),
          warning -> LoggerFactory.getLogger(DatasetLabels.class).warn(warning.in(WORDING)));
    } catch (UsageException unusable) {
      throw unusable.refusal().because("%s. Add or rename a column", unusable.message());
    }
  }

  private static Column[] outputColumns(OutputSchema layout, Moves moves, ColumnChoices choices) {
    List<Integer> places = layout.places().values().iterator().next();
    List<String> ready = List.of(RowLabeler.resultType(LabelColumn.with(moves)).fieldNames());
    List<String> names = layout.schema().names();
    Column[] columns = new Column[names.size()];
    for (int i = 0; i < columns.length; i++) {
      OutputSchema.Fill fill = i < places.size() ? layout.fills().get(i) : null;
      Column column =
          fill == OutputSchema.Fill.INPUT
              ? col(numbered(places.get(i)))
              : labelColumn(
                  fill == OutputSchema.Fill.PILES ? "piles" : names.get(i),
                  ready,
                  choices.hasBoards());
      columns[i] = column.as(names.get(i));
    }
    return columns;
  }

  /** Those that may be costly, or reject a row, are worked out only if they are asked for. */
  private static Column labelColumn(String name, List<String> ready, boolean hasBoards) {
    if (ready.contains(name)) {
      return col(LABEL).getField(name);
    }
    return hasBoards ? coalesce(call(name, "piles"), call(name, "board")) : call(name, "piles");
  }

  private static Column call(String function, String position) {
    Column label = col(LABEL);
    return call_function(
        CATALOG + "." + function,
        label.getField("variant"),
        label.getField("params"),
        label.getField(position));
  }

  /** Registers it first, unless the user has. */
  private static NimsumCatalog catalog(SparkSession session) {
    RuntimeConfig settings = session.conf();
    String key = "spark.sql.catalog." + CATALOG;
    settings.set(key, settings.get(key, NimsumCatalog.class.getName()));
    return (NimsumCatalog) new Catalogs(session).named(CATALOG);
  }

  private static String numbered(int place) {
    return "c" + place;
  }
}
