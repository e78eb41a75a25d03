package dev.nimsum.bench;

import static dev.nimsum.bench.Commands.java;
import static dev.nimsum.bench.Commands.likeAnExecutor;
import static dev.nimsum.bench.Commands.words;

import dev.nimsum.bench.Entry.Check;
import dev.nimsum.bench.Entry.Clock;
import java.io.File;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.Callable;

/** What is compared with what. */
record Suites(Commands start, Path data, OptionalLong chosenRows, List<Contender> contenders) {
  private static final String SOLVER = "jobs/examples/solvers/nim.cpp";
  private static final String EXECUTOR_FLAGS = "spark.executor.extraJavaOptions";
  private static final String SAMPLE = "sample-data/positions.csv";

  /** Who labels a workload. */
  enum Contender {
    SUBMIT,
    LAUNCHER,
    SQL_ENGINE,
    DUCKDB,
    SPARK,
    CODEC,
    COPY
  }

  /** Each suite makes its workloads only when it is called. */
  Map<String, Callable<Comparison>> byName() {
    Map<String, Callable<Comparison>> suites = new LinkedHashMap<>();
    for (Workload workload : Workload.values()) {
      if (!Set.of(
              Workload.OWN_SETS,
              Workload.CASES,
              Workload.KEYED,
              Workload.DATED,
              Workload.KAYLES,
              Workload.BOARDS,
              Workload.OWN_PARAMS)
          .contains(workload)) {
        suites.put(workload.title(), () -> contest(workload));
      }
    }
    suites.put("moves", () -> withOption(Workload.MIXED, "--moves", "one"));
    suites.put("partition-by", () -> withOption(Workload.DATED, "--partition-by", "date,variant"));
    suites.put("add", () -> withOption(Workload.SINGLE, "--add", "winning_count,legal_count"));
    suites.putAll(new SearchSuites(start).byName());
    suites.putAll(
        new FrameSuites(start, data, chosenRows.orElse(FrameSuites.DEFAULT_ROWS)).byName());
    suites.put("boards", this::boards);
    suites.put("rule-game", this::ruleGame);
    suites.put("formula", () -> formula(Workload.SINGLE, "--variant=g:1,1000"));
    suites.put("own-params", () -> formula(Workload.OWN_PARAMS, "--variant=g:{low},{high}"));
    suites.put("compact", this::compact);
    suites.put("sum-by", this::sumBy);
    suites.put("answers", this::answers);
    for (Lakehouse format : Lakehouse.values()) {
      suites.put(format.title(), () -> tableToTable(format));
    }
    suites.put("executor", this::executor);
    for (FastPath path : FastPath.values()) {
      suites.put(path.title(), () -> fastPath(path));
    }
    suites.put("own-sets", this::ownSets);
    suites.put("rows", this::tenTimesTheRows);
    suites.put("cores", this::cores);
    suites.put("tables", this::tables);
    suites.put("periods", this::periods);
    suites.put("generate", this::generate);
    suites.put("verify", this::verify);
    suites.put("slowdown", new Slowdown(start)::run);
    suites.put("python-solve", this::pythonSolve);
    suites.put("forcing", this::forcing);
    suites.put("start-up", this::startUp);
    return suites;
  }

  private Comparison contest(Workload workload) throws IOException, SQLException {
    long rows = rows(workload);
    Path input = workload.folder(data, rows);
    Check agree = Checks.sameLabels(rows);
    List<Entry> entries = nimsum(agree, "label", "--input", input);
    for (Contender contender : contenders) {
      switch (contender) {
        case SUBMIT, LAUNCHER -> {}
        case SQL_ENGINE ->
            entries.add(
                start.submitted(
                    "the same, `--engine sql`",
                    agree,
                    List.of(),
                    "label",
                    "--input",
                    input,
                    "--engine=sql"));
        case DUCKDB ->
            entries.add(start.duckDb("DuckDB", agree, DuckDb.Task.LABEL, workload, input));
        case SPARK -> entries.add(start.rival("Spark SQL", agree, SparkSql.class, workload, input));
        case CODEC -> {
          if (workload != Workload.CSV) {
            entries.add(
                start.rival("Snappy alone", Checks.NONE, CodecFloor.class, workload, input));
          }
        }
        case COPY -> {
          List<String> copy = words("cp", "-R", "--reflink=never", input, start.output());
          entries.add(new Entry("`cp`", copy, Clock.NONE, Checks.NONE));
        }
      }
    }
    return new Comparison(title(workload.title(), rows), entries);
  }

  /** One job, started in each of the chosen ways. */
  private List<Entry> nimsum(Check check, Object... arguments) {
    List<Entry> entries = new ArrayList<>();
    if (contenders.contains(Contender.SUBMIT)) {
      entries.add(start.submitted("nimsum, `spark-submit`", check, List.of(), arguments));
    }
    if (contenders.contains(Contender.LAUNCHER)) {
      entries.add(start.job("nimsum, launcher", check, arguments));
    }
    return entries;
  }

  private Comparison compact() throws IOException, SQLException {
    long rows = rows(Workload.MIXED);
    Path input = Workload.MIXED.folder(data, rows);
    Check agree = Checks.sameLabels(rows);
    List<Entry> entries = nimsum(agree, "label", "--input", input, "--encodings=compact");
    entries.add(
        start.duckDb("DuckDB, version 2", agree, DuckDb.Task.LABEL_COMPACT, Workload.MIXED, input));
    return new Comparison(title("mixed with compact encodings", rows), entries);
  }

  private Comparison sumBy() throws IOException, SQLException {
    long rows = rows(Workload.KEYED);
    Path input = Workload.KEYED.folder(data, rows);
    Check agree = Checks.same(Math.max(1, rows * 3 / 10), "match, winner, grundy");
    List<Entry> entries = nimsum(agree, "label", "--input", input, "--sum-by=match");
    entries.add(start.duckDb("DuckDB", agree, DuckDb.Task.SUM, Workload.KEYED, input));
    return new Comparison(title("sums of about three rows", rows), entries);
  }

  private Comparison answers() throws IOException, SQLException {
    long rows = rows(Workload.MIXED);
    Path input = Workload.MIXED.folder(data, rows);
    Path answers = DuckDb.answers(Workload.MIXED, input);
    Check agree = Checks.same((rows + 999) / 1000, "id, expected");
    List<Entry> entries =
        nimsum(
            agree,
            "verify",
            "--input",
            input,
            "--answers",
            answers,
            "--id-column=id",
            "--winner-column=winner");
    entries.replaceAll(entry -> entry.exitingWith(1));
    entries.add(start.duckDb("DuckDB", agree, DuckDb.Task.JOIN, Workload.MIXED, input));
    return new Comparison(title("answers to mixed, joined by id", rows), entries);
  }

  private Comparison tableToTable(Lakehouse format)
      throws IOException, SQLException, InterruptedException {
    long rows = rows(Workload.SMALL);
    return new Comparison(
        title("small in " + format.title(), rows),
        format.entries(start, Workload.SMALL.folder(data, rows), rows));
  }

  /** The difference between two sizes is what rows cost, without what starting the JVMs does. */
  private Comparison executor() throws IOException, SQLException {
    int cores = Runtime.getRuntime().availableProcessors();
    List<String> cluster = List.of("--master", "local-cluster[1,%d,1024]".formatted(cores));
    Properties advised = new Properties();
    try (Reader file = Files.newBufferedReader(start.home().resolve("conf/cluster.properties"))) {
      advised.load(file);
    }
    List<String> tuned = new ArrayList<>(cluster);
    tuned.addAll(List.of("--conf", EXECUTOR_FLAGS + "=" + advised.getProperty(EXECUTOR_FLAGS)));
    List<Entry> entries = new ArrayList<>();
    for (long rows : List.of(rows(Workload.MIXED), 5 * rows(Workload.MIXED))) {
      Path input = Workload.MIXED.folder(data, rows);
      Check agree = Checks.sameLabels(rows);
      entries.add(start.job(title("launcher", rows), agree, "label", "--input", input));
      entries.add(
          start.submitted(title("cluster", rows), agree, cluster, "label", "--input", input));
      entries.add(
          start.submitted(
              title("cluster with flags", rows), agree, tuned, "label", "--input", input));
    }
    return new Comparison("a standalone cluster's executor on mixed", entries);
  }

  private Comparison withOption(Workload workload, String option, String value)
      throws IOException, SQLException {
    long rows = rows(workload);
    Path input = workload.folder(data, rows);
    Check agree = Checks.sameLabels(rows);
    String name = "`label %s %s`".formatted(option, value);
    return new Comparison(
        title(option + " on " + workload.title(), rows),
        List.of(
            start.job("`label`", agree, "label", "--input", input),
            start.job(name, agree, "label", "--input", input, option, value)));
  }

  private Comparison boards() throws IOException, SQLException {
    long rows = rows(Workload.BOARDS);
    Path input = Workload.BOARDS.folder(data, rows);
    return new Comparison(
        title("Cram on 4 by 5", rows),
        nimsum(
            Checks.cram(rows, 4, 5), "label", "--input", input, "--variant=g", start.game("cram")));
  }

  private Comparison ruleGame() throws IOException, SQLException {
    long rows = rows(Workload.KAYLES);
    Path input = Workload.KAYLES.folder(data, rows);
    Check agree = Checks.same(rows, "id, winner, grundy");
    return new Comparison(
        title("Kayles from a rule file", rows),
        List.of(
            start.job("built in", agree, "label", "--input", input, "--variant=kayles"),
            start.job(
                "rule file",
                agree,
                "label",
                "--input",
                input,
                "--variant=g:7,7",
                start.game("hexadecimal"))));
  }

  private Comparison fastPath(FastPath path) throws IOException, SQLException {
    long rows = rows(path.workload);
    List<String> label = words("label", "--input", path.workload.folder(data, rows));
    label.addAll(path.options);
    label.addAll(words("--output", start.output()));
    Check agree = path == FastPath.CSV_WRITER ? Checks.sameCsv() : Checks.sameLabels(rows);
    return new Comparison(
        title(path.title() + " on " + path.workload.title(), rows),
        withAndWithout(path.title(), label, Clock.SUMMARY, agree));
  }

  /** A summary is written before the commit, so only the process's time shows the forcing. */
  private Comparison forcing() throws IOException, SQLException {
    long rows = rows(Workload.MIXED);
    Path input = Workload.MIXED.folder(data, rows);
    List<String> label =
        words("label", "--input", input, "--output", start.output(), "--overwrite");
    return new Comparison(
        title("forcing a replacement to the disk, on mixed", rows),
        withAndWithout("forcing", label, Clock.NONE, Checks.sameLabels(rows)).stream()
            .map(entry -> entry.replacing(start.output()))
            .toList());
  }

  private List<Entry> withAndWithout(String name, List<String> label, Clock clock, Check agree)
      throws IOException {
    return List.of(
        new Entry("with it", likeAnExecutor(classPath(), label), clock, agree),
        new Entry("without it", likeAnExecutor(classPathWith(name), label), clock, agree));
  }

  /** A take of up to 1,000 stones gives most probes more moves than they may list. */
  private Comparison formula(Workload workload, String variant) throws IOException, SQLException {
    long rows = rows(workload);
    List<String> label = words("label", "--input", workload.folder(data, rows), variant);
    label.addAll(words(start.game("take-range"), "--output", start.output()));
    Check agree = Checks.same(rows, "id, winner, grundy");
    return new Comparison(
        title("a formula on " + workload.title(), rows),
        List.of(
            new Entry(
                "unchecked",
                likeAnExecutor(classPathWith("formula-check"), label),
                Clock.SUMMARY,
                agree),
            new Entry("checked", likeAnExecutor(classPath(), label), Clock.SUMMARY, agree)));
  }

  private String classPath() {
    return String.join(
        File.pathSeparator,
        words(
            start.home().resolve("target/nimsum.jar"),
            start.home().resolve("target/spark/jars/*")));
  }

  private String classPathWith(String standIn) throws IOException {
    return FastPath.compileStandIn(start.home(), standIn, start.output().resolveSibling(standIn))
        + File.pathSeparator
        + classPath();
  }

  /** Both get one core. */
  private Comparison ownSets() throws IOException, SQLException, InterruptedException {
    long rows = rows(Workload.OWN_SETS);
    Path input = Workload.OWN_SETS.folder(data, rows);
    Check agree = Checks.sameGrundy(rows);
    List<Entry> entries = nimsum(agree, "label", "--input", input);
    Path loop = start.compile("src/bench/cpp/own_sets.cpp", "-O3", "-march=native");
    entries.add(
        new Entry("C++", words(loop, DuckDb.asText(input), start.output()), Clock.PRINTED, agree));
    entries.replaceAll(entry -> entry.pinnedTo("0"));
    return new Comparison(title("a subtraction set a row, on one core", rows), entries);
  }

  private Comparison tenTimesTheRows() throws IOException, SQLException {
    List<Entry> entries = new ArrayList<>();
    for (long rows : List.of(rows(Workload.MIXED), 10 * rows(Workload.MIXED))) {
      Path input = Workload.MIXED.folder(data, rows);
      Check all = Checks.counted("rows_labeled", rows);
      entries.add(start.job(title("nimsum", rows), all, "label", "--input", input));
    }
    return new Comparison("ten times the rows of mixed", entries);
  }

  private Comparison cores() throws IOException, SQLException {
    long rows = rows(Workload.MIXED);
    Path input = Workload.MIXED.folder(data, rows);
    Check agree = Checks.sameLabels(rows);
    return new Comparison(
        title("cores on mixed", rows),
        List.of(
            start.job("2 cores", agree, "label", "--input", input).pinnedTo("0,1"),
            start.job("1 core", agree, "label", "--input", input).pinnedTo("0")));
  }

  /** The plain mex gets a sixteenth of the piles, which is 1/256 of its work. */
  private Comparison tables() {
    int piles = Math.toIntExact(chosenRows.orElse(1 << 20));
    List<Entry> entries = new ArrayList<>();
    for (String game : List.of("officers", "grundy")) {
      entries.add(start.plain(Checks.table(game, piles - 1), "table", game, "--to", piles - 1));
      int few = piles / 16 - 1;
      String name = "plain mex of %s to %d".formatted(game, few);
      entries.add(new Entry(name, java(PlainMex.class, game, few), Clock.NONE, Checks.NONE));
    }
    return new Comparison("Grundy tables", entries);
  }

  /** The expected values are those published in github.com/tczajka/octal-games. */
  private Comparison periods() {
    return new Comparison(
        "long periods",
        List.of(
            period("0.376", 5_000_000, Checks.period(2_268_248, 4)),
            period("0.354", 21_000_000, Checks.period(10_061_916, 1180))));
  }

  private Entry period(String code, int maxTable, Check check) {
    return start.plain(check, "table", "octal:" + code, "--period", "--max-table", maxTable);
  }

  /** One range of sizes serves all variants, so the subtraction piles are larger than in mixed. */
  private Comparison generate() throws IOException, SQLException {
    long rows = rows(Workload.MIXED);
    Path input = Workload.MIXED.folder(data, rows);
    String options =
        "generate --variant nim --variant staircase --variant subtraction:2,5"
            + " --piles 1..31 --size 1..1000000000 --rows "
            + rows;
    return new Comparison(
        title("making and labeling mixed", rows),
        List.of(
            start.job("`label`", Checks.rows(rows), "label", "--input", input),
            start.job("`generate`", Checks.rows(rows), (Object[]) options.split(" ", -1))));
  }

  private Comparison verify() throws IOException, SQLException, InterruptedException {
    long rows = rows(Workload.CASES);
    Path input = Workload.CASES.folder(data, rows);
    Path solver = start.compile(SOLVER, "-O2");
    Check all = Checks.counted("rows_checked", rows);
    String command = Commands.quote(solver);
    return new Comparison(
        title("a C++ solver on small cases", rows),
        List.of(
            start.job(
                "`verify`",
                all,
                "verify",
                "--input",
                input,
                "--protocol=cases",
                "--solver",
                command)));
  }

  /** The script checks its own answers. */
  private Comparison pythonSolve() {
    long rows = chosenRows.orElse(500_000);
    long calls = Math.max(1, rows / 10);
    return new Comparison(
        title("nimsum.solve", rows),
        List.of(
            solveRate("one list", "list", rows),
            solveRate("the same, with `move=`", "graded", rows),
            solveRate("a tenth of them, one at a time", "single", calls)));
  }

  private Entry solveRate(String name, String way, long count) {
    return new Entry(name, start.python("solve_rate.py", way, count), Clock.PRINTED, Checks.NONE);
  }

  private Comparison startUp() {
    List<Entry> entries = nimsum(Checks.NONE, "label", "--input", start.home().resolve(SAMPLE));
    entries.add(start.plain(Checks.NONE, "solve", "nim", 3, 4, 5));
    return new Comparison("start-up, on the sample data", entries);
  }

  private long rows(Workload workload) {
    return chosenRows.orElse(workload.defaultRows);
  }

  private static String title(String name, long rows) {
    return String.format(Locale.ROOT, "%s, %,d rows", name, rows);
  }
}
