package dev.nimsum.bench;

import dev.nimsum.bench.Entry.Check;
import dev.nimsum.bench.Entry.Clock;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;

/** A query that copies Parquet files in Spark SQL, with labels and without, and the job. */
record FrameSuites(Commands start, Path data, long rows) {
  static final long DEFAULT_ROWS = 3_000_000;

  Map<String, Callable<Comparison>> byName() {
    return Map.of(
        "labeler", () -> inJava(Workload.MIXED, "variant"),
        "labeler-flat", () -> inJava(Workload.MIXED),
        "labeler-small", () -> inJava(Workload.SMALL, "variant"),
        "python-label", this::inPython);
  }

  private Comparison inJava(Workload workload, String... partitionBy)
      throws IOException, SQLException {
    Path input = workload.folder(data, rows);
    List<String> java = Commands.java(LabelDataset.class);
    Check agree = Checks.sameLabels(rows);
    return new Comparison(
        title("`Labeler`", workload) + (partitionBy.length == 0 ? ", to one folder" : ""),
        List.of(
            query("no label", Checks.rows(rows), java, "copy", input, partitionBy),
            query(
                "three columns, no label", Checks.rows(rows), java, "columns", input, partitionBy),
            query("`Labeler`", agree, java, "label", input, partitionBy),
            start.job("the job", agree, "label", "--input", input)));
  }

  private Comparison inPython() throws IOException, SQLException {
    Path input = Workload.MIXED.folder(data, rows);
    List<String> python = start.python("label_frame.py");
    Check agree = Checks.sameLabels(rows);
    return new Comparison(
        title("`nimsum.label`", Workload.MIXED),
        List.of(
            query("no label", Checks.rows(rows), python, "copy", input, "variant"),
            query("`nimsum.label`", agree, python, "label", input, "variant"),
            start.job("the job", agree, "label", "--input", input)));
  }

  private Entry query(
      String name,
      Check check,
      List<String> program,
      String way,
      Path input,
      String... partitionBy) {
    List<String> command = Commands.words(program.toArray());
    command.addAll(Commands.words(way, input, start.output()));
    command.addAll(List.of(partitionBy));
    return new Entry(name, command, Clock.PRINTED, check);
  }

  private String title(String name, Workload workload) {
    return String.format(Locale.ROOT, "%s on %s, %,d rows", name, workload.title(), rows);
  }
}
