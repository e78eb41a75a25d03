package dev.nimsum.bench;

import dev.nimsum.bench.Entry.Check;
import dev.nimsum.bench.Entry.Clock;
import java.io.File;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalLong;
import java.util.concurrent.Callable;
import java.util.stream.Stream;

/** What is compared with what. */
record Suites(Path home, Path data, OptionalLong chosenRows, List<Contender> contenders) {
  private static final String SOLVER = "jobs/examples/solvers/nim.cpp";
  private static final String SAMPLE = "sample-data/positions.csv";

  /** Who labels a workload. */
  enum Contender {
    NIMSUM,
    DUCKDB,
    SPARK,
    CODEC
  }

  /** Each suite makes its workloads only when it is called. */
  Map<String, Callable<Comparison>> byName() {
    Map<String, Callable<Comparison>> suites = new LinkedHashMap<>();
    for (Workload workload : Workload.values()) {
      if (workload != Workload.OWN_SETS && workload != Workload.CASES) {
        suites.put(workload.title(), () -> contest(workload));
      }
    }
    suites.put("moves", () -> withOption("--moves", "one"));
    suites.put("encodings", () -> withOption("--encodings", "compact"));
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
    suites.put("start-up", this::startUp);
    return suites;
  }

  Path output() {
    return data.resolve("run/output");
  }

  private Comparison contest(Workload workload) throws IOException, SQLException {
    long rows = rows(workload);
    Path input = workload.folder(data, rows);
    Check agree = Checks.sameLabels(rows);
    List<Entry> entries = new ArrayList<>();
    for (Contender contender : contenders) {
      switch (contender) {
        case NIMSUM -> entries.add(job("nimsum", agree, "label", "--input", input));
        case DUCKDB -> entries.add(rival("DuckDB", agree, DuckDb.class, workload, input));
        case SPARK -> entries.add(rival("Spark SQL", agree, SparkSql.class, workload, input));
        case CODEC -> {
          if (workload != Workload.CSV) {
            entries.add(rival("Snappy alone", Checks.NONE, CodecFloor.class, workload, input));
          }
        }
      }
    }
    return new Comparison(title(workload.title(), rows), entries);
  }

  private Comparison withOption(String option, String value) throws IOException, SQLException {
    long rows = rows(Workload.MIXED);
    Path input = Workload.MIXED.folder(data, rows);
    Check agree = Checks.sameLabels(rows);
    String name = "`label %s %s`".formatted(option, value);
    return new Comparison(
        title(option + " on mixed", rows),
        List.of(
            job("`label`", agree, "label", "--input", input),
            job(name, agree, "label", "--input", input, option, value)));
  }

  private Comparison fastPath(FastPath path) throws IOException, SQLException {
    long rows = rows(path.workload);
    List<String> label = words("label", "--input", path.workload.folder(data, rows));
    label.addAll(path.options);
    label.addAll(words("--output", output()));
    Check agree = path == FastPath.CSV_WRITER ? Checks.sameCsv() : Checks.sameLabels(rows);
    String nimsum =
        String.join(
            File.pathSeparator,
            words(home.resolve("target/nimsum.jar"), home.resolve("target/spark/jars/*")));
    Path standIn = path.compileStandIn(home, output().resolveSibling(path.title()));
    return new Comparison(
        title(path.title() + " on " + path.workload.title(), rows),
        List.of(
            new Entry("with it", likeAnExecutor(nimsum, label), Clock.SUMMARY, agree),
            new Entry(
                "without it",
                likeAnExecutor(standIn + File.pathSeparator + nimsum, label),
                Clock.SUMMARY,
                agree)));
  }

  private Comparison ownSets() throws IOException, SQLException {
    long rows = rows(Workload.OWN_SETS);
    Path input = Workload.OWN_SETS.folder(data, rows);
    return new Comparison(
        title("a subtraction set a row", rows),
        List.of(job("nimsum", Checks.ownSets(rows), "label", "--input", input)));
  }

  private Comparison tenTimesTheRows() throws IOException, SQLException {
    List<Entry> entries = new ArrayList<>();
    for (long rows : List.of(rows(Workload.MIXED), 10 * rows(Workload.MIXED))) {
      Path input = Workload.MIXED.folder(data, rows);
      Check all = Checks.counted("rows_labeled", rows);
      entries.add(job(title("nimsum", rows), all, "label", "--input", input));
    }
    return new Comparison("ten times the rows of mixed", entries);
  }

  private Comparison cores() throws IOException, SQLException {
    long rows = rows(Workload.MIXED);
    Path input = Workload.MIXED.folder(data, rows);
    Entry job = job("", Checks.sameLabels(rows), "label", "--input", input);
    return new Comparison(
        title("cores on mixed", rows),
        List.of(pinned("2 cores", "0,1", job), pinned("1 core", "0", job)));
  }

  /** The plain mex gets a sixteenth of the piles, which is 1/256 of its work. */
  private Comparison tables() {
    int piles = Math.toIntExact(chosenRows.orElse(1 << 20));
    List<Entry> entries = new ArrayList<>();
    for (String game : List.of("officers", "grundy")) {
      entries.add(plain(Checks.table(game, piles - 1), "table", game, "--to", piles - 1));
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
    return plain(check, "table", "octal:" + code, "--period", "--max-table", maxTable);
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
            job("`label`", Checks.rows(rows), "label", "--input", input),
            job("`generate`", Checks.rows(rows), (Object[]) options.split(" ", -1))));
  }

  private Comparison verify() throws IOException, SQLException, InterruptedException {
    long rows = rows(Workload.CASES);
    Path input = Workload.CASES.folder(data, rows);
    Path solver = data.resolve("solver");
    List<String> compile = words("g++", "-O2", "-o", solver, home.resolve(SOLVER));
    if (new ProcessBuilder(compile).inheritIO().start().waitFor() != 0) {
      throw new IllegalStateException("could not compile " + SOLVER);
    }
    Check all = Checks.counted("rows_checked", rows);
    String command = "'" + solver.toString().replace("'", "'\\''") + "'";
    return new Comparison(
        title("a C++ solver on small cases", rows),
        List.of(
            job(
                "`verify`",
                all,
                "verify",
                "--input",
                input,
                "--protocol=cases",
                "--solver",
                command)));
  }

  private Comparison startUp() {
    return new Comparison(
        "start-up",
        List.of(
            job("the sample job", Checks.NONE, "label", "--input", home.resolve(SAMPLE)),
            plain(Checks.NONE, "solve", "nim", 3, 4, 5)));
  }

  private long rows(Workload workload) {
    return chosenRows.orElse(workload.defaultRows);
  }

  private static String title(String name, long rows) {
    return String.format(Locale.ROOT, "%s, %,d rows", name, rows);
  }

  private Entry job(String name, Check check, Object... arguments) {
    List<String> command = words(home.resolve("jobs/nimsum"));
    command.addAll(words(arguments));
    command.addAll(words("--output", output()));
    return new Entry(name, command, Clock.SUMMARY, check);
  }

  private Entry plain(Check check, Object... arguments) {
    List<String> command = words(arguments);
    String name = "`" + String.join(" ", command) + "`";
    command.add(0, home.resolve("jobs/nimsum").toString());
    return new Entry(name, command, Clock.NONE, check);
  }

  private Entry rival(String name, Check check, Class<?> main, Workload workload, Path input) {
    return new Entry(name, java(main, workload, input, output()), Clock.PRINTED, check);
  }

  private static Entry pinned(String name, String cores, Entry entry) {
    List<String> command = words("taskset", "-c", cores);
    command.addAll(entry.command());
    return new Entry(name, command, entry.clock(), entry.check());
  }

  /** A JVM like this one, whose heap is not limited to nimsum's 1 GiB. */
  private static List<String> java(Class<?> main, Object... arguments) {
    List<String> command =
        java("-XX:+UseParallelGC", "-cp", System.getProperty("java.class.path"), main.getName());
    command.addAll(words(arguments));
    return command;
  }

  private static List<String> java(String... arguments) {
    List<String> command = words(Path.of(System.getProperty("java.home"), "bin", "java"));
    command.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
    command.addAll(List.of(arguments));
    return command;
  }

  /**
   * nimsum as it runs on a cluster: with the default collector, and none of the launcher's flags.
   */
  private static List<String> likeAnExecutor(String classPath, List<String> arguments) {
    List<String> command =
        java("-Xmx1g", "-Dspark.master=local[*]", "-cp", classPath, "dev.nimsum.cli.Main");
    command.addAll(arguments);
    return command;
  }

  private static List<String> words(Object... values) {
    return new ArrayList<>(Stream.of(values).map(String::valueOf).toList());
  }
}
