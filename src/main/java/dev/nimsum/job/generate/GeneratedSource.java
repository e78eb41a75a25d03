package dev.nimsum.job.generate;

import dev.nimsum.batch.Batch;
import dev.nimsum.batch.Column;
import dev.nimsum.batch.ColumnTypes;
import dev.nimsum.batch.Leaf;
import dev.nimsum.batch.Origin;
import dev.nimsum.batch.RepeatedText;
import dev.nimsum.batch.Schema;
import dev.nimsum.error.Message;
import dev.nimsum.error.Setting;
import dev.nimsum.format.parquet.notes.Calendar;
import dev.nimsum.format.parquet.notes.InputNotes;
import dev.nimsum.game.catalog.Rulebook;
import dev.nimsum.job.run.JobRun;
import dev.nimsum.job.run.Progress;
import dev.nimsum.read.Input;
import dev.nimsum.read.Source;
import dev.nimsum.rules.Boards;
import dev.nimsum.sample.DataSet;
import dev.nimsum.sample.Param;
import dev.nimsum.sample.Repeats;
import dev.nimsum.sample.SampleRequest;
import dev.nimsum.sample.SplitShares;
import dev.nimsum.sample.stress.FullTest;
import dev.nimsum.sample.stress.TestLimits;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.stream.IntStream;
import org.apache.parquet.schema.Type;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.Row;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/**
 * Generated rows, as an input that any job can read.
 *
 * @param limits what thorough rows are to fill; null unless they are a program's tests
 */
public record GeneratedSource(
    JobRun run, SampleRequest request, Rulebook rulebook, @Nullable TestLimits limits)
    implements Source {
  private static final String NAME = "generated positions";
  private static final long PILES_A_TASK = 32_000_000;
  private static final long FEWEST_ROWS_A_TASK = 1000;
  private static final long MOST_TASKS = 1_000_000;

  DataSet plan() {
    DataSet asked = DataSet.plan(request, rulebook, this::findRepeats);
    DataSet planned = limits == null ? asked : asked.filling(limits);
    long rows = planned.rows();
    if (rows > asked.rows()) {
      run.terminal()
          .note(
              Message.of(
                      "%s adds %s rows to the %s of %s, in tests that fill the limits",
                      Setting.THOROUGH,
                      grouped(rows - asked.rows()),
                      grouped(asked.rows()),
                      Setting.ROWS)
                  .in(run.terminal().wording()));
    }
    if (request.exhaustive()) {
      run.terminal()
          .note(
              Message.of("%s lists %s positions", Setting.EXHAUSTIVE, grouped(rows))
                  .in(run.terminal().wording()));
    }
    run.summary().put("seed", request.seed());
    return planned;
  }

  private static String grouped(long number) {
    return String.format(Locale.ROOT, "%,d", number);
  }

  @Override
  public Input open() {
    DataSet planned = plan();
    long rows = planned.looseRows();
    List<Param> params = request.shape().params();
    Broadcast<DataSet> dataSet = run.spark().broadcast(planned);
    SplitShares splits = request.splits();
    int tasks = tasks(rows, planned.mostPiles());
    JavaRDD<Batch> batches =
        numbers(tasks + planned.fullTests().size())
            .flatMap(
                task ->
                    new Batches(
                        dataSet.value(), splits, params, share(dataSet.value(), task, tasks)));
    return new Input(
        Map.of(schema(planned, splits, params), NAME),
        batches,
        new InputNotes(Calendar.UNSTATED),
        null);
  }

  /** Whole rounds of the cores, unless there are too few rows to share. */
  private int tasks(long rows, int mostPiles) {
    long cores = run.spark().defaultParallelism();
    long rounds = 1 + rows / (PILES_A_TASK / (mostPiles + 8)) / cores;
    long tasks = rounds > 1 ? rounds * cores : Math.min(cores, 1 + rows / FEWEST_ROWS_A_TASK);
    return (int) Math.min(tasks, MOST_TASKS);
  }

  /** The rows of one task, and the name of their source. */
  private record Share(String source, long start, long end) {}

  /** After so many {@code tasks} for the loose rows, each full test has one to itself. */
  private static Share share(DataSet dataSet, int task, int tasks) {
    if (task >= tasks) {
      FullTest test = dataSet.fullTests().get(task - tasks);
      return new Share(test.name(), test.start(), test.end());
    }
    long rows = dataSet.looseRows();
    return new Share(NAME, start(task, tasks, rows), start(task + 1, tasks, rows));
  }

  private static long start(int task, int tasks, long rows) {
    return task * (rows / tasks) + Math.min(task, rows % tasks);
  }

  private JavaRDD<Integer> numbers(int count) {
    return run.spark().parallelize(IntStream.range(0, count).boxed().toList(), count);
  }

  /** The only shuffle of a generated data set: 16 bytes a candidate. */
  private List<long[]> findRepeats(Repeats planned) {
    Broadcast<Repeats> round = run.spark().broadcast(planned);
    try (Progress unused = new Progress(run, "finding repeats")) {
      return numbers(planned.parts())
          .flatMapToPair(
              slice -> {
                List<long[]> buckets = round.value().slice(slice);
                return IntStream.range(0, buckets.size())
                    .mapToObj(bucket -> new Tuple2<>(bucket, buckets.get(bucket)))
                    .iterator();
              })
          .groupByKey(planned.parts())
          .values()
          .map(Repeats::inBucket)
          .collect();
    }
  }

  private static Schema schema(DataSet dataSet, @Nullable SplitShares splits, List<Param> params) {
    List<Type> fields = new ArrayList<>();
    fields.add(ColumnTypes.int64("id"));
    fields.add(ColumnTypes.text("variant"));
    fields.add(ColumnTypes.text("params"));
    fields.add(
        dataSet.hasBoards()
            ? ColumnTypes.text("board")
            : ColumnTypes.listOf(ColumnTypes.int64("piles")));
    for (Param param : params) {
      Type number = ColumnTypes.int64(param.name());
      fields.add(param.count() == null ? number : ColumnTypes.listOf(number));
    }
    if (splits != null) {
      fields.add(ColumnTypes.text("split"));
    }
    return new Schema(fields);
  }

  private static final class Batches implements Iterator<Batch> {
    private static final int MOST_ROWS = 4096;
    private static final int ENOUGH_PILES = 32_768;

    private final DataSet.Row row;
    private final @Nullable SplitShares splits;
    private final Schema schema;
    private final String source;
    private final long end;
    private final Column ids = new Column(ColumnTypes.int64("id"));
    private final RepeatedText variants = new RepeatedText();
    private final RepeatedText params = new RepeatedText();
    private final Column positions;
    private final RepeatedText shares = new RepeatedText();
    private final List<Column> drawn;
    private long id;

    Batches(DataSet dataSet, @Nullable SplitShares splits, List<Param> params, Share share) {
      this.row = dataSet.new Row();
      this.splits = splits;
      this.schema = schema(dataSet, splits, params);
      positions = schema.newColumns().get(3);
      drawn = schema.newColumns().subList(4, 4 + params.size());
      source = share.source;
      id = share.start;
      end = share.end;
    }

    @Override
    public boolean hasNext() {
      return id < end;
    }

    @Override
    public Batch next() {
      if (!hasNext()) {
        throw new NoSuchElementException();
      }
      // Spark only raises a flag to stop a task, and one task can take minutes.
      TaskContext.get().killTaskIfInterrupted();
      List.of(ids, positions).forEach(Column::clear);
      drawn.forEach(Column::clear);
      List.of(variants, params, shares).forEach(RepeatedText::clear);
      long first = id;
      for (;
          id < end
              && id - first < MOST_ROWS
              && positions.leaf().size()
                      + (positions.leaf().heapSize() + params.column().leaf().heapSize())
                          / Long.BYTES
                  < ENOUGH_PILES;
          id++) {
        row.moveTo(id);
        ids.leaf().add(id);
        variants.add(row.game().variant());
        params.add(row.listedParams());
        for (Column column : drawn) {
          long[] numbers =
              Objects.requireNonNull(row.columns().get(column.name().toLowerCase(Locale.ROOT)));
          if (column.type().isPrimitive()) {
            column.leaf().add(numbers[0]);
          } else {
            column.leaf().addList(numbers, 0, numbers.length);
          }
        }
        Leaf leaf = positions.leaf();
        if (row.game().form().isBoards()) {
          leaf.add(leaf.store(Boards.text(row.piles(), 0, row.count())));
        } else {
          leaf.addList(row.piles(), 0, row.count());
        }
        if (splits != null) {
          shares.add(splits.of(row.fingerprint()));
        }
      }
      List<Column> columns =
          new ArrayList<>(List.of(ids, variants.column(), params.column(), positions));
      columns.addAll(drawn);
      columns.add(shares.column());
      Origin origin = Origin.consecutive(source, Origin.Unit.ROW, first + 1);
      return new Batch(
          schema, columns.subList(0, schema.fields().size()), (int) (id - first), origin, Map.of());
    }
  }
}
