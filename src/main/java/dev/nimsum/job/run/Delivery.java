package dev.nimsum.job.run;

import dev.nimsum.batch.ExtendedType;
import dev.nimsum.batch.Schema;
import dev.nimsum.commit.Destination;
import dev.nimsum.commit.OutputRequest;
import dev.nimsum.commit.StagedOutput;
import dev.nimsum.commit.table.TableOutput;
import dev.nimsum.error.Rejection;
import dev.nimsum.error.UsageException;
import dev.nimsum.format.parquet.notes.OutputNotes;
import dev.nimsum.read.Input;
import dev.nimsum.read.Source;
import dev.nimsum.write.FileFormat;
import dev.nimsum.write.OutputSchema;
import dev.nimsum.write.RowCounts;
import dev.nimsum.write.RowSink;
import java.io.Closeable;
import java.io.IOException;
import java.io.PrintStream;
import java.io.Serializable;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.apache.parquet.schema.Type;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.util.LongAccumulator;
import org.jspecify.annotations.Nullable;

/** The second half of a job that writes rows: their files, the counts, the verdict, the commit. */
public final class Delivery implements Closeable {
  /** Turns the items of one partition into rows. */
  @FunctionalInterface
  public interface Task<T> extends Serializable {
    void run(Iterator<T> items, RowSink sink) throws IOException;
  }

  private final JobRun run;
  private final OutputRequest request;
  private final Destination destination;
  private final FileFormat.Style style;
  private final StagedOutput output;
  private final RowCounts tally = new RowCounts();
  private @Nullable FileFormat format;

  private Delivery(JobRun run, OutputRequest request, Source source) throws IOException {
    this.run = run;
    this.request = request;
    if (request.isTable()) {
      TableOutput.check(request);
      destination = Destination.scratch(run.hadoop());
    } else {
      destination = Destination.parse(request.target(), run.hadoop());
    }
    style = FileFormat.Style.of(request, destination);
    output =
        StagedOutput.begin(
            destination,
            request.overwrite(),
            source.paths(),
            request.rejects(),
            run.summary().runId());
  }

  /** Checks and locks the output, before any input is read. */
  public static Delivery begin(JobRun run, OutputRequest request, Source source)
      throws IOException {
    return new Delivery(run, request, source);
  }

  /** Whether the variant is in the names of folders, and so not in the files. */
  public boolean isPartitioned() {
    return request.partitioned() && destination.kind() == Destination.Kind.FOLDER;
  }

  public boolean isSingleStream() {
    return destination.isSingleStream();
  }

  public FileFormat format(Schema schema, Input input) throws IOException {
    return format(schema, Map.of(), input);
  }

  /** The {@code places} are those of {@link OutputSchema#unchanged}. */
  public FileFormat format(Schema schema, Map<Schema, List<Integer>> places, Input input)
      throws IOException {
    OutputNotes notes = input.notes().forOutput(schema, places);
    if (request.isTable()) {
      schema.fields().forEach(Delivery::checkFitsTable);
      notes = notes.withoutLogicalTypes();
    }
    run.summary().put("engine", input.reader().name().toLowerCase(Locale.ROOT));
    return new FileFormat(style, schema, notes, input.reader().encoder(), !isSingleStream());
  }

  /** Spark reads the staged files, and would take such a column for plain bytes. */
  private static void checkFitsTable(Type column) {
    if (ExtendedType.isIn(column, ExtendedType::isNewerType)) {
      throw new UsageException(
          "Spark cannot load %s into a table, for its Parquet type. Leave it out with --keep"
              .formatted(Rejection.quote(column.getName())));
    }
  }

  /** May be called again, with the same format, to add further parts. */
  public <T> void write(String title, JavaRDD<T> items, FileFormat files, Task<T> task)
      throws IOException {
    format = files;
    boolean partitioned = isPartitioned();
    boolean failFast = request.failFast();
    try (Progress progress = new Progress(run.spark(), title)) {
      LongAccumulator rows = progress.rows();
      StagedOutput.Task<T, RowCounts> writeTask =
          (partition, taskFiles) -> {
            RowSink sink = new RowSink(taskFiles, files, partitioned, failFast);
            task.run(partition, sink);
            RowCounts counts = sink.finish();
            rows.add(counts.labeled + counts.rejects.total());
            return counts;
          };
      output.write(items, writeTask).forEach(tally::add);
    }
  }

  public RowCounts tally() {
    return tally;
  }

  public ExitCode commit() throws IOException {
    return commit("labeled");
  }

  /** The verb says, in the closing message, what was done to the rows. */
  public ExitCode commit(String verb) throws IOException {
    tally.describe(run.summary());
    long rejected = tally.rejects.total();
    if (tally.read != tally.labeled + rejected) {
      throw new IllegalStateException(
          "read %d rows but labeled %d and rejected %d; did the input change during the run?"
              .formatted(tally.read, tally.labeled, rejected));
    }
    if (tally.read == 0) {
      throw new UsageException("the input has no rows");
    }
    if (tally.labeled == 0) {
      throw new UsageException(
          "every row was rejected (%s), so nothing was written. The first: %s"
              .formatted(rows(rejected), tally.rejects.first()));
    }
    FileFormat files = Objects.requireNonNull(format);
    if (request.isTable()) {
      TableOutput.write(request, output.parts(""));
    } else if (isSingleStream()) {
      output.merge((parts, out) -> files.merge(parts, out, run.hadoop()));
    }
    ExitCode exit =
        rejected > request.maxRejects() ? ExitCode.TOO_MANY_REJECTS : ExitCode.SUCCEEDED;
    output.commit(run.end(exit));
    report(verb, rejected);
    return exit;
  }

  private void report(String verb, long rejected) {
    boolean printsRows = destination.kind() == Destination.Kind.STANDARD_OUTPUT;
    PrintStream results = printsRows ? System.err : System.out;
    results.print(tally.table());
    System.err.printf(
        Locale.ROOT,
        "nimsum: %s %s in %.1f s%s%n",
        verb,
        rows(tally.labeled),
        run.seconds(),
        printsRows ? "" : ", to " + request.target());
    if (rejected > 0) {
      System.err.printf(
          "nimsum: rejected %s%s. The first: %s%n",
          rows(rejected),
          printsRows && request.rejects() == null ? "" : ", listed in " + rejectsPlace(),
          tally.rejects.first());
    }
  }

  private String rejectsPlace() {
    if (request.rejects() != null) {
      return request.rejects();
    }
    return request.target().replaceAll("/+$", "")
        + (isSingleStream() ? ".rejects.jsonl" : "/" + StagedOutput.REJECTS);
  }

  private static String rows(long count) {
    return String.format(Locale.ROOT, "%,d %s", count, count == 1 ? "row" : "rows");
  }

  @Override
  public void close() {
    output.close();
  }
}
