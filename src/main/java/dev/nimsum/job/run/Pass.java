package dev.nimsum.job.run;

import dev.nimsum.batch.Schema;
import dev.nimsum.commit.StagedOutput;
import dev.nimsum.commit.Target;
import dev.nimsum.commit.Update;
import dev.nimsum.commit.stored.Admission;
import dev.nimsum.commit.stored.NewRows;
import dev.nimsum.error.Message;
import dev.nimsum.error.Refusal;
import dev.nimsum.error.Rejection;
import dev.nimsum.error.Setting;
import dev.nimsum.format.parquet.notes.Calendar;
import dev.nimsum.format.parquet.notes.InputNotes;
import dev.nimsum.game.catalog.Rulebook;
import dev.nimsum.monitor.JobDescription;
import dev.nimsum.play.Game;
import dev.nimsum.position.ColumnChoices;
import dev.nimsum.read.Input;
import dev.nimsum.read.InputWatch;
import dev.nimsum.read.Source;
import dev.nimsum.storage.Credentials;
import dev.nimsum.write.FileFormat;
import dev.nimsum.write.Partitions;
import dev.nimsum.write.RejectFile;
import dev.nimsum.write.RowCounts;
import dev.nimsum.write.RowSink;
import dev.nimsum.write.schema.FileLayout;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Serializable;
import java.nio.charset.StandardCharsets;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.util.LongAccumulator;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/**
 * The steps that every job takes, in the order in which they stand here. A job says what its tasks
 * do with the rows; this class sees to it that each row is counted, and that all of the result is
 * committed or none.
 */
public final class Pass {
  /** Deals with the items of one partition. */
  public interface Task<T> extends Serializable {
    void run(Iterator<T> items, RowSink sink) throws IOException;
  }

  /** A task that also tells the driver what it found. */
  public interface Search<T, R> extends Serializable {
    R run(Iterator<T> items, RowSink sink) throws IOException;
  }

  private final JobRun run;
  private final Source source;
  private final Rulebook rules;
  private final Target target;
  private final InputWatch watch;
  private final StagedOutput output;
  private final RowCounts counts = new RowCounts();
  private final Update update;
  private boolean isFiltered;
  private @Nullable String whySqlReads;
  private @Nullable FileFormat format;
  private @Nullable FileLayout layout;

  private Pass(
      JobRun run,
      Source source,
      Rulebook rules,
      Target target,
      InputWatch watch,
      StagedOutput output)
      throws IOException {
    this.run = run;
    this.source = source;
    this.rules = rules;
    this.target = target;
    this.watch = watch;
    this.output = output;
    update = new Update(target, output, source, counts, this::gameOf);
  }

  /** Checks and locks the target before any input is opened, and then runs the job. */
  public static Outcome run(Job job, JobRun run, Source source, Rulebook rules, Target target)
      throws IOException {
    run.summary()
        .put(
            "inputs",
            Stream.concat(
                    source.describe().stream(),
                    job.otherInputs().stream().flatMap(other -> other.describe().stream()))
                .toList());
    var unused = target.style();
    List<Path> inputs =
        Stream.concat(
                source.paths().stream(),
                job.otherInputs().stream().flatMap(other -> other.paths().stream()))
            .toList();
    InputWatch watch = new InputWatch(inputs, run.hadoop());
    try (StagedOutput output =
        new StagedOutput(target, inputs, run.summary().run(), run.hadoop(), run.terminal())) {
      return job.run(new Pass(run, source, rules, target, watch, output));
    } catch (Exception failure) {
      watch.explain(failure);
      throw failure;
    }
  }

  /** Finds the schemas of what the result does not hold yet, and plans its tasks. */
  public Input open() throws IOException {
    Input input = update.open();
    if (input == null) {
      input = new Input(Map.of(), run.spark().emptyRDD(), new InputNotes(Calendar.UNSTATED), null);
    }
    whySqlReads = input.whySql();
    run.summary().putEngine(whySqlReads, null);
    isFiltered = input.leftOut() != null;
    return input;
  }

  /** One spelling of a variant with its params. One whose params are in columns stays as it is. */
  private String gameOf(String text) {
    try {
      Game game = rules.findForOneRow(text, null);
      return game.variant() + (game.params() == null ? "" : ":" + game.params());
    } catch (Rejection incomplete) {
      return ColumnChoices.fold(text);
    }
  }

  /**
   * Settles the columns of the files that tasks write.
   *
   * @param unchanged as {@link OutputSchema#unchanged} gives it
   */
  public void setColumns(Schema schema, Map<Schema, List<Integer>> unchanged, Input input)
      throws IOException {
    Admission admitted = update.admit(new NewRows(schema, unchanged, input));
    layout = admitted.layout();
    format = admitted.format(target.style(), !target.isSingleStream());
  }

  /** The games, with the tables that most rows need, on every executor. */
  public Broadcast<Rulebook> broadcastRules(Input input, ColumnChoices choices) {
    return TablePlanner.broadcast(run, input, choices, rules);
  }

  /** Runs a task on every partition. A later call adds further parts. */
  public <T> void write(String title, JavaRDD<T> items, Task<T> task) throws IOException {
    search(
        title,
        items,
        (partition, sink) -> {
          task.run(partition, sink);
          return true;
        });
  }

  /** The same, for what each task found. */
  public <T, R> List<R> search(String title, JavaRDD<T> items, Search<T, R> task)
      throws IOException {
    FileFormat files = Objects.requireNonNull(format);
    FileLayout columns = Objects.requireNonNull(layout);
    RejectFile.Handling rejects =
        new RejectFile.Handling(
            target.rejectPolicy().failFast(), update.rejectKeys(), run.terminal().wording());
    try (Progress progress = new Progress(run, title, rules.hasRuleFiles())) {
      LongAccumulator rows = progress.rows();
      List<Tuple2<R, RowCounts>> results =
          output.write(
              items,
              (partition, taskFiles) -> {
                RowSink sink = new RowSink(taskFiles, files, columns, rejects);
                R found = task.run(partition, sink);
                RowCounts counted = sink.finish();
                rows.add(counted.read());
                return new Tuple2<>(found, counted);
              });
      results.forEach(result -> counts.add(result._2()));
      Partitions.checkCount(counts.partitions().size(), columns.partitionNames());
      if (rules.hasFormulas()) {
        run.summary().put("formula_rows", counts.byFormula());
        run.summary().put("formula_rows_checked", counts.checkedByFormula());
      }
      return results.stream().map(Tuple2::_1).toList();
    }
  }

  /** Adds a file, such as a report, to a result that is a folder. */
  public void addFile(String name, String text) throws IOException {
    try (OutputStream file = output.create(name)) {
      file.write(text.getBytes(StandardCharsets.UTF_8));
    }
  }

  /** Stops the job if an input file has changed since the start. Call it after the last read. */
  public void endReading() throws IOException {
    watch.finish();
    try (JobDescription unused = JobDescription.ofStep(run.spark(), "revising rejects")) {
      update.reviseRejects();
    }
  }

  /**
   * Stops the job unless each row that was read is among those {@code handled}, or was rejected.
   */
  public void checkCounts(long handled) {
    if (counts.read() != handled + counts.rejects().total()) {
      throw new IllegalStateException(
          "read %d rows but handled %d and rejected %d; did the input change during the run?"
              .formatted(counts.read(), handled, counts.rejects().total()));
    }
  }

  /** Stops the job if no row was read, unless that is allowed. */
  public void checkNotEmpty(String consequence) {
    if (counts.read() == 0 && !target.allowsEmpty()) {
      String named =
          source.describe().stream()
              .map(input -> " (" + input.values().iterator().next() + ")")
              .collect(Collectors.joining());
      throw Refusal.BAD_INPUT.because(
          "the input has no rows%s%s%s. If that may be, add %s",
          isFiltered ? Message.of(" that match %s", Setting.WHERE) : "",
          named,
          consequence,
          Setting.ALLOW_EMPTY);
    }
  }

  /** Decides which earlier rows the staged ones replace. It refuses to double or lose any. */
  void settle() throws IOException {
    try (JobDescription unused = JobDescription.ofStep(run.spark(), "replacing earlier rows")) {
      update.settle(format);
    }
  }

  Update update() {
    return update;
  }

  /** Ends a run that has no rows, and so must not replace any. */
  ExitCode commitNothing() throws IOException {
    run.summary().end(ExitCode.SUCCEEDED, run.seconds());
    if (target.recordsEmptyRun()) {
      update.finish(ExitCode.SUCCEEDED.number());
      output.commit(run.summary().toJson());
    }
    return ExitCode.SUCCEEDED;
  }

  /** Where this run's rejects are; null if they are printed. */
  public @Nullable String rejectsName() {
    return output.rejectsName();
  }

  public boolean hasTooManyRejects() {
    return target.rejectPolicy().limit().isPassedBy(counts);
  }

  /** Puts the result in place with its summary, and returns the exit code that the summary has. */
  public ExitCode commit(boolean wrongAnswers) throws IOException {
    ExitCode exit =
        wrongAnswers
            ? ExitCode.WRONG_ANSWERS
            : hasTooManyRejects() ? ExitCode.TOO_MANY_REJECTS : ExitCode.SUCCEEDED;
    update.finish(exit.number());
    output.assemble((parts, out) -> Objects.requireNonNull(format).merge(parts, out, run.hadoop()));
    run.summary().putEngine(whySqlReads, target.whySql());
    if (target.snapshot() != null) {
      run.summary().put("output_snapshot", target.snapshot());
    }
    String rejects = rejectsName();
    if (counts.rejects().total() > 0 && rejects != null) {
      run.summary().put("rejects", Credentials.outOfPath(rejects));
    }
    run.summary().end(exit, run.seconds());
    try (JobDescription unused = JobDescription.ofStep(run.spark(), "committing")) {
      output.commit(run.summary().toJson());
    }
    return exit;
  }

  public JobRun jobRun() {
    return run;
  }

  public Rulebook rules() {
    return rules;
  }

  public Target target() {
    return target;
  }

  /** Of all tasks so far. */
  public RowCounts counts() {
    return counts;
  }
}
