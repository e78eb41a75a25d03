package dev.nimsum.sql.frame;

import dev.nimsum.batch.ColumnTypes;
import dev.nimsum.batch.Schema;
import dev.nimsum.error.Message;
import dev.nimsum.error.Refusal;
import dev.nimsum.error.Rejection;
import dev.nimsum.error.Setting;
import dev.nimsum.error.UsageException;
import dev.nimsum.job.verify.stored.AnswerColumns;
import dev.nimsum.label.LabelColumn;
import dev.nimsum.position.ColumnChoices;
import dev.nimsum.position.ColumnFinder;
import dev.nimsum.position.FieldPath;
import dev.nimsum.read.FieldReader;
import dev.nimsum.read.sql.SqlValueWriter;
import dev.nimsum.sql.row.GradeQuestion;
import dev.nimsum.sql.row.LabelQuestion;
import dev.nimsum.sql.row.LabelQuestion.Echo;
import dev.nimsum.sql.row.Question;
import dev.nimsum.sql.row.RowField;
import dev.nimsum.sql.row.RowSource;
import dev.nimsum.sql.row.SharedRules;
import dev.nimsum.write.LabelCells;
import dev.nimsum.write.schema.OutputSchema;
import dev.nimsum.write.schema.UniqueNames;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.parquet.schema.Type;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** The function that a request needs, and the columns that the result takes from it. */
final class FramePlan {
  private final FrameRequest request;
  private final List<String> names;
  private final FrameSteps steps;
  private final Consumer<Message> warn;

  /** Those of the input's columns that the function reads. */
  private final List<Integer> read;

  private final RowSource source;

  /** The input as a job would see it. */
  private final Schema schema;

  private final Question question;

  /** Throws a {@link UsageException} for all that can be known to fail before a row is read. */
  FramePlan(FrameRequest request, SharedRules rules, int maxMoves, Consumer<Message> warn) {
    this.request = request;
    this.warn = warn;
    names = request.names();
    steps = new FrameSteps(names);
    ColumnChoices choices = request.choices(rules.rulebook());
    AnswerColumns answers = request.grades() ? request.answers() : null;
    List<String> named = answers == null ? request.keptFields() : answers.given();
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
    question = answers == null ? selectLabels(request.maxMoves(maxMoves)) : selectGrade(answers);
    if (request.keepsRejects()) {
      steps.select(steps.cell(Question.REJECT_REASON), Question.REJECT_REASON);
    }
  }

  FrameFunction function() {
    String advice =
        request.isFromPython()
            ? "on_reject=\"keep\" keeps such a row, with its reject_reason."
            : "nimsum.try_winner gives null for such a row.";
    return new FrameFunction(
        request.grades() ? "grade" : "label",
        question,
        request.wording(),
        request.keepsRejects() ? null : advice);
  }

  /** As {@link FrameSteps#calling}, once the {@link #function} has a name in SQL. */
  List<Map<String, Object>> steps(String function) {
    return steps.calling(function, read);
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

  private List<Type> withReason(List<Type> added) {
    return request.keepsRejects()
        ? Stream.concat(added.stream(), Stream.of(ColumnTypes.text(Question.REJECT_REASON)))
            .toList()
        : added;
  }

  /** The input's columns stay as they are. */
  private Question selectGrade(AnswerColumns answers) {
    var unused = answers.places(schema, RowSource.NAME);
    Set<String> added = new HashSet<>(Set.of(GradeQuestion.GRADE));
    if (request.keepsRejects()) {
      added.add(Question.REJECT_REASON);
    }
    List<Type> columns = names.stream().map(ColumnTypes::text).toList();
    UniqueNames unique =
        new UniqueNames(List.of(columns), added.stream().map(ColumnTypes::text).toList(), warn);
    for (int place = 0; place < names.size(); place++) {
      boolean isTaken = added.contains(ColumnChoices.fold(names.get(place)));
      steps.select(
          steps.input(place), isTaken ? unique.free(columns.get(place)) : names.get(place));
    }
    steps.select(steps.cell(GradeQuestion.GRADE), GradeQuestion.GRADE);
    return new GradeQuestion(source, answers, request.words(), request.wording());
  }

  /** The columns are those of the job's {@link OutputSchema}. */
  private Question selectLabels(int maxMoves) {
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
        case INPUT -> steps.select(requireInput(place), name);
        case VARIANT, PARAMS -> steps.select(canonical(name, place), name);
        case PILES -> selectPiles(name, place, outputNames);
      }
    }
    labels.forEach(label -> steps.select(steps.cell(label.columnName()), label.columnName()));
    Echo echo = output.fills().contains(OutputSchema.Fill.PILES) ? Echo.GAME_AND_PILES : Echo.GAME;
    return new LabelQuestion(source, echo, labels, maxMoves);
  }

  /** The SQL for a column or field of the {@link #schema}, or null if there is none. */
  private @Nullable String input(int place) {
    if (!schema.isNested(place)) {
      return place == ColumnFinder.NONE ? null : steps.input(place);
    }
    StructField[] columns = new StructField[names.size()];
    read.forEach(column -> columns[column] = field(column));
    RowField field = RowField.of(columns, schema, place);
    return field == null
        ? null
        : steps.input(
            field.places()[0], Stream.of(field.steps()).skip(1).map(StructField::name).toList());
  }

  private String requireInput(int place) {
    String sql = input(place);
    if (sql == null) {
      throw Refusal.BAD_SETTING.because(
          "%s: Spark cannot select the field %s by its name. Make it a column first, as with get_json_object",
          Setting.KEEP, Rejection.quote(schema.names().get(place)));
    }
    return sql;
  }

  /** A bad row keeps what it came with. */
  private String canonical(String name, int place) {
    String given = request.keepsRejects() ? input(place) : null;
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
      steps.select(ifRejected(requireInput(place)), further);
    }
  }

  private String ifRejected(String sql) {
    return "IF(%s IS NULL, NULL, CAST(%s AS STRING))"
        .formatted(steps.cell(Question.REJECT_REASON), sql);
  }
}
