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
    List<String> java = Commands.java(LabelDataset.class);
    List<String> python = start.python("label_frame.py");
    return Map.of(
        "labeler", () -> compare("`Labeler`", java, Workload.MIXED, "variant"),
        "labeler-flat", () -> compare("`Labeler`", java, Workload.MIXED),
        "labeler-small", () -> compare("`Labeler`", java, Workload.SMALL, "variant"),
        "python-label", () -> compare("`nimsum.label`", python, Workload.MIXED, "variant"));
  }

  private Comparison compare(
      String name, List<String> program, Workload workload, String... partitionBy)
      throws IOException, SQLException {
    Path input = workload.folder(data, rows);
    Check all = Checks.rows(rows);
    Check agree = Checks.sameLabels(rows);
    String layout = partitionBy.length == 0 ? ", to one folder" : "";
    return new Comparison(
        String.format(Locale.ROOT, "%s on %s, %,d rows%s", name, workload.title(), rows, layout),
        List.of(
            query("no label", all, program, "copy", input, partitionBy),
            query("three columns, no label", all, program, "columns", input, partitionBy),
            query(name, agree, program, "label", input, partitionBy),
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
}
