package dev.nimsum.job.verify;

import dev.nimsum.batch.Batch;
import dev.nimsum.batch.Column;
import dev.nimsum.batch.ColumnTypes;
import dev.nimsum.batch.CommonType;
import dev.nimsum.batch.Conversion;
import dev.nimsum.batch.RepeatedText;
import dev.nimsum.batch.Schema;
import dev.nimsum.error.Rejection;
import dev.nimsum.game.catalog.Rulebook;
import dev.nimsum.job.verify.Samples.Sample;
import dev.nimsum.judge.grade.Grader;
import dev.nimsum.judge.grade.Judgement;
import dev.nimsum.judge.grade.Verdict;
import dev.nimsum.position.ColumnChoices;
import dev.nimsum.protocol.Case;
import dev.nimsum.write.PartFiles;
import dev.nimsum.write.schema.OutputSchema;
import dev.nimsum.write.schema.RowProjector;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.JsonLogicalTypeAnnotation;
import org.apache.parquet.schema.Type;
import org.apache.spark.TaskContext;
import org.jspecify.annotations.Nullable;

/**
 * One task's rows with their verdicts, in one folder. For each batch: {@link #select} rows in
 * order, then {@link #write}.
 */
final class VerdictFile {
  private static final List<String> VERDICT = List.of("expected", "actual", "verdict", "detail");

  /** Samples are written when there are so many, or as many as their batch has rows. */
  private static final int FEWEST_SAMPLES_WRITTEN = 32;

  private final String folder;
  private final PartFiles files;
  private final Schema schema;
  private final int paramsPlace;
  private final Rulebook rulebook;
  private final RowProjector projector;
  private final List<Conversion> conversions = new ArrayList<>();
  private final List<RepeatedText> added =
      VERDICT.stream().map(name -> new RepeatedText()).toList();
  private final @Nullable RepeatedText solvers;
  private final @Nullable Column sampleIndexes;
  private final RepeatedText listedParams = new RepeatedText();
  private final List<Integer> selected = new ArrayList<>();
  private final List<Case> positions = new ArrayList<>();

  /** For each selected row, the places of the input's columns that are not copied. */
  private final List<Set<Integer>> leftEmpty = new ArrayList<>();

  private int sampledRow = -1;

  VerdictFile(String folder, PartFiles files, RowChecker.Plan plan) throws IOException {
    OutputSchema output = plan.output();
    solvers = plan.namesSolvers() ? new RepeatedText() : null;
    sampleIndexes = plan.hasSamples() ? new Column(ColumnTypes.int64("sample_index")) : null;
    this.folder = folder;
    this.files = files;
    // The first task always leaves a file, so that a clean run can be read like any other.
    if (TaskContext.getPartitionId() == 0) {
      files.start(folder);
    }
    this.schema = schema(output);
    paramsPlace = schema.fields().stream().map(Type::getName).toList().indexOf("params");
    rulebook = plan.rulebook().value();
    projector = new RowProjector(output);
    for (int i = 0; i < schema.fields().size(); i++) {
      conversions.add(new Conversion(output.schema().fields().get(i), schema.fields().get(i)));
    }
  }

  /** The columns that follow those of the input. */
  static List<Type> added(AnswerSource answers) {
    List<Type> types = new ArrayList<>(VERDICT.stream().map(ColumnTypes::text).toList());
    if (answers.namesSolvers()) {
      types.add(ColumnTypes.text("solver"));
    }
    if (answers.hasSamples()) {
      types.add(ColumnTypes.int64("sample_index"));
    }
    return types;
  }

  private List<Column> addedColumns() {
    List<Column> columns = new ArrayList<>(added.stream().map(RepeatedText::column).toList());
    if (solvers != null) {
      columns.add(solvers.column());
    }
    if (sampleIndexes != null) {
      columns.add(sampleIndexes);
    }
    return columns;
  }

  /** Every column may be null, since an extra id has no input row. */
  static Schema schema(OutputSchema output) {
    return new Schema(output.schema().fields().stream().map(CommonType::nullable).toList());
  }

  /** A row with no judgement was skipped. */
  void select(int row, Case position, @Nullable Judgement judgement, @Nullable String solver) {
    if (solvers != null) {
      solvers.add(solver);
    }
    Boolean said = judgement == null ? null : judgement.saidFirst();
    select(row, position, judgement, said == null ? null : said ? "first" : "second", Set.of());
  }

  /**
   * Selects a row for one of its samples. Only the first gets the columns that hold them all, lest
   * the file grow with the square of their number. It may write, since samples have no limit.
   */
  void addSample(Batch batch, int row, Case position, Sample sample, Set<Integer> listColumns)
      throws IOException {
    if (sampleIndexes != null) {
      sampleIndexes.add(sample.index());
    }
    Judgement judgement = sample.judgement();
    String said = sample.text().isBlank() ? null : Judgement.shortened(sample.text());
    select(
        row,
        position,
        judgement.isOpen() ? null : judgement,
        said,
        row == sampledRow ? listColumns : Set.of());
    sampledRow = row;
    if (selected.size() >= Math.max(FEWEST_SAMPLES_WRITTEN, batch.rows())) {
      flush(batch);
    }
  }

  /** What was {@code said} stands for the answer unless the judgement names a fault in it. */
  private void select(
      int row,
      Case position,
      @Nullable Judgement judgement,
      @Nullable String said,
      Set<Integer> notCopied) {
    selected.add(row);
    leftEmpty.add(notCopied);
    positions.add(position);
    listedParams.add(position.listedParams());
    if (judgement == null || judgement.verdict() == null) {
      added.get(0).add(position.winner());
      added.get(1).add(said);
      added.get(2).add(judgement == null ? "skipped" : "correct");
      added.get(3).add(null);
      return;
    }
    added.get(0).add(judgement.expected());
    added.get(1).add(judgement.actual().isEmpty() ? null : judgement.actual());
    added.get(2).add(judgement.verdict().code());
    added.get(3).add(judgement.detail().isEmpty() ? null : judgement.detail());
  }

  /** Ends a batch. */
  void write(Batch batch) throws IOException {
    sampledRow = -1;
    flush(batch);
  }

  private void flush(Batch batch) throws IOException {
    int count = selected.size();
    if (count == 0) {
      return;
    }
    projector.blank(count);
    for (int row = 0; row < count; row++) {
      Case position = positions.get(row);
      projector.setGame(position.game(rulebook), new int[] {row}, 1);
      projector.setPiles(row, position.piles(), 0, position.piles().length);
    }
    List<Column> columns = new ArrayList<>(projector.columns(copy(batch), addedColumns()));
    if (paramsPlace >= 0) {
      // A solver may fail on a set only in the order that its row has.
      columns.set(paramsPlace, listedParams.column());
    }
    write(
        IntStream.range(0, columns.size())
            .mapToObj(i -> conversions.get(i).apply(columns.get(i), count))
            .toList(),
        count);
    selected.clear();
    positions.clear();
    listedParams.clear();
    leftEmpty.clear();
    added.forEach(RepeatedText::clear);
    if (solvers != null) {
      solvers.clear();
    }
    if (sampleIndexes != null) {
      sampleIndexes.clear();
    }
  }

  /** The cells of the selected rows. */
  private Batch copy(Batch batch) {
    List<Column> copies = batch.schema().newColumns();
    for (int place = 0; place < copies.size(); place++) {
      for (int i = 0; i < selected.size(); i++) {
        if (leftEmpty.get(i).contains(place)) {
          copies.get(place).add(null);
        } else {
          copies.get(place).addRow(batch.columns().get(place), selected.get(i));
        }
      }
    }
    return new Batch(batch.schema(), copies, selected.size(), batch.origin(), Map.of());
  }

  void writeExtraId(String idColumn, String id, String answer) throws IOException {
    List<Column> columns = schema.newColumns();
    int own = columns.size() - addedColumns().size();
    for (Column column : columns.subList(0, own)) {
      boolean isId = ColumnChoices.fold(column.name()).equals(ColumnChoices.fold(idColumn));
      column.add(isId ? idAs(column.type(), id) : null);
    }
    columns.get(own).add(null);
    columns.get(own + 1).add(answer);
    columns.get(own + 2).add(Verdict.EXTRA_ID.code());
    columns.get(own + 3).add("no row of the input has the id " + Rejection.quote(id));
    columns.subList(own + VERDICT.size(), columns.size()).forEach(column -> column.add(null));
    write(columns, 1);
  }

  /** Null if the input's column cannot hold it; the detail names it anyway. */
  private static @Nullable Object idAs(Type type, String id) {
    if (ColumnTypes.isText(type)) {
      return id;
    }
    Long number = Grader.wholeNumber(id);
    if (number == null || !type.isPrimitive()) {
      return null;
    }
    LogicalTypeAnnotation logical = type.getLogicalTypeAnnotation();
    boolean plain = ColumnTypes.isInteger(type);
    return switch (type.asPrimitiveType().getPrimitiveTypeName()) {
      case INT64 -> plain ? number : null;
      case INT32 -> plain && number == number.intValue() ? number : null;
      default -> logical instanceof JsonLogicalTypeAnnotation ? number : null;
    };
  }

  private void write(List<Column> columns, int count) throws IOException {
    files.write(folder, columns, IntStream.range(0, count).toArray(), count);
  }
}
