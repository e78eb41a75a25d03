package dev.nimsum.sql.frame;

import dev.nimsum.batch.ColumnTypes;
import dev.nimsum.batch.Schema;
import dev.nimsum.error.Message;
import dev.nimsum.error.Refusal;
import dev.nimsum.error.Rejection;
import dev.nimsum.error.Setting;
import dev.nimsum.label.LabelColumn;
import dev.nimsum.position.ColumnChoices;
import dev.nimsum.position.ColumnFinder;
import dev.nimsum.sql.row.LabelQuestion;
import dev.nimsum.sql.row.LabelQuestion.Echo;
import dev.nimsum.sql.row.Question;
import dev.nimsum.sql.row.RowField;
import dev.nimsum.sql.row.RowSource;
import dev.nimsum.write.LabelCells;
import dev.nimsum.write.schema.OutputSchema;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.parquet.schema.Type;
import org.apache.spark.sql.types.StructField;
import org.jspecify.annotations.Nullable;

/**
 * Selects the columns of a labeled DataFrame, which are those of the job's {@link OutputSchema}.
 */
record LabelSelection(FrameRequest request, FrameInput input, FrameSteps steps) {
  /** Adds them to the steps, and returns the question whose answer fills them. */
  Question select(int maxMoves, Consumer<Message> warn) {
    Schema schema = input.schema();
    RowSource source = input.source();
    List<LabelColumn> labels = request.labels();
    OutputSchema output =
        OutputSchema.of(
            Map.of(schema, RowSource.NAME),
            source.choices(),
            request.keep(),
            withReason(LabelCells.types(labels)),
            warn);
    List<Integer> places = Objects.requireNonNull(output.places().get(schema));
    List<String> outputNames = output.schema().names();
    for (int i = 0; i < places.size(); i++) {
      int place = places.get(i);
      String name = outputNames.get(i);
      switch (output.fills().get(i)) {
        case INPUT -> steps.select(requireSql(place), name);
        case VARIANT, PARAMS -> steps.select(canonical(name, place), name);
        case PILES -> selectPiles(name, place, outputNames);
      }
    }
    labels.forEach(label -> steps.select(steps.cell(label.columnName()), label.columnName()));
    Echo echo = output.fills().contains(OutputSchema.Fill.PILES) ? Echo.GAME_AND_PILES : Echo.GAME;
    return new LabelQuestion(source, echo, labels, maxMoves);
  }

  /** The SQL for a column or field of the input, or null if there is none. */
  private @Nullable String sqlOf(int place) {
    if (!input.schema().isNested(place)) {
      return place == ColumnFinder.NONE ? null : steps.input(place);
    }
    RowField field = input.nested(place);
    return field == null
        ? null
        : steps.input(
            field.places()[0], Stream.of(field.steps()).skip(1).map(StructField::name).toList());
  }

  private String requireSql(int place) {
    String sql = sqlOf(place);
    if (sql == null) {
      throw Refusal.BAD_SETTING.because(
          "%s: Spark cannot select the field %s by its name. Make it a column first, as with get_json_object",
          Setting.KEEP, Rejection.quote(input.schema().names().get(place)));
    }
    return sql;
  }

  /** A bad row keeps what it came with. */
  private String canonical(String name, int place) {
    String given = request.keepsRejects() ? sqlOf(place) : null;
    return given == null
        ? steps.cell(name)
        : "coalesce(%s, %s)".formatted(steps.cell(name), ifRejected(given));
  }

  /** What cannot become a list of piles would be lost, so a bad row has it in a further column. */
  private void selectPiles(String name, int place, List<String> taken) {
    steps.select(steps.cell("piles"), name);
    if (request.keepsRejects()) {
      String further = name;
      while (ColumnChoices.foldAll(taken).contains(ColumnChoices.fold(further))) {
        further = "input_" + further;
      }
      steps.select(ifRejected(requireSql(place)), further);
    }
  }

  private String ifRejected(String sql) {
    return "IF(%s IS NULL, NULL, CAST(%s AS STRING))"
        .formatted(steps.cell(Question.REJECT_REASON), sql);
  }

  private List<Type> withReason(List<Type> added) {
    return request.keepsRejects()
        ? Stream.concat(added.stream(), Stream.of(ColumnTypes.text(Question.REJECT_REASON)))
            .toList()
        : added;
  }
}
