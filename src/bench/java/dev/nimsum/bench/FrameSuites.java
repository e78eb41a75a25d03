package dev.nimsum.bench;

import dev.nimsum.bench.Entry.Check;
import dev.nimsum.bench.Entry.Clock;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.BiFunction;

/** A query that copies Parquet files in Spark SQL, with labels and without, and the job. */
record FrameSuites(Commands start, Path data, long rows) {
  Map<String, Callable<Comparison>> byName() {
    Map<String, Callable<Comparison>> suites = new LinkedHashMap<>();
    for (Workload workload : List.of(Workload.MIXED, Workload.SMALL)) {
      String suffix = workload == Workload.MIXED ? "" : "-small";
      suites.put("labeler" + suffix, () -> compare("`Labeler`", workload, this::inJava));
      suites.put(
          "python-label" + suffix, () -> compare("`nimsum.label`", workload, this::inPython));
    }
    return suites;
  }

  private List<String> inJava(String way, Path input) {
    return Commands.java(LabelDataset.class, way, input, start.output());
  }

  private List<String> inPython(String way, Path input) {
    return start.python("label_frame.py", way, input, start.output());
  }

  private Comparison compare(
      String name, Workload workload, BiFunction<String, Path, List<String>> command)
      throws IOException, SQLException {
    Path input = workload.folder(data, rows);
    Check agree = Checks.sameLabels(rows);
    return new Comparison(
        String.format(Locale.ROOT, "%s on %s, %,d rows", name, workload.title(), rows),
        List.of(
            new Entry("no label", command.apply("copy", input), Clock.PRINTED, Checks.rows(rows)),
            new Entry(name, command.apply("label", input), Clock.PRINTED, agree),
            start.job("the job", agree, "label", "--input", input)));
  }
}
