package dev.nimsum.bench;

import dev.nimsum.bench.Suites.Contender;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** The command line of {@code jobs/bench}. */
@Command(
    name = "jobs/bench",
    sortOptions = false,
    showDefaultValues = true,
    description = {
      "Runs contenders in turns as fresh processes, checks their answers, and prints medians as"
          + " Markdown. nimsum's jobs get a 1 GiB heap. A ratio is a line's time over the first's."
    },
    footer = {
      "",
      "Suites with contenders (and their default rows):",
      "  mixed        nim, staircase and subtraction:2,5; 1 to 31 piles (10 M)",
      "  small        the same games; 3 to 8 piles below 256, in dictionary pages (10 M)",
      "  mixed-pyarrow, small-pyarrow",
      "               the same rows as pyarrow writes them; $PYTHON or python3 needs it",
      "  single       mixed with only nim (10 M)",
      "  csv          mixed, read from CSV (5 M)",
      "  small-piles  3 piles of at most 15 stones (10 M)",
      "  long-rows    100,000 piles a row (500)",
      "  small-files  100 rows a file (1 M)",
      "  huge-group   one row group (4 M)",
      "  wide         30 columns to pass through (1 M)",
      "  table-games  kayles, officers, grundy and squares, to 20,000 (2 M)",
      "  compact      mixed with --encodings compact, and DuckDB's version 2 (10 M)",
      "  sum-by       --sum-by with 3 keys to 10 rows, and DuckDB's grouping (10 M)",
      "  answers      verify --answers on mixed, and DuckDB's join (10 M)",
      "  own-sets     a subtraction set in every row, and a C++ loop (1 M)",
      "Suites of nimsum alone:",
      "  iceberg      small from table to table, against files to files, on Spark 3.5 (10 M)",
      "  delta        the same for Delta (10 M)",
      "  labeler      a copy of mixed in Spark SQL, with and without Labeler (3 M)",
      "  labeler-flat, labeler-small",
      "               the same with no folder for each variant, and on small",
      "  python-label the same with nimsum.label; $PYTHON or python3 needs PySpark",
      "  executor     a standalone cluster against the launcher (10 M and 50 M)",
      "  moves        --moves one against the plain job (10 M)",
      "  partition-by mixed with 30 dates as partitions, against the plain job (10 M)",
      "  add          single with and without --add winning_count,legal_count (10 M)",
      "  search       moves a second in two rule files; a row past --max-positions",
      "  rule-game    Kayles from a rule file against the built-in one (10 M)",
      "  formula      single with a rule file's formula, unchecked and checked (10 M)",
      "  own-params   the same with other params in every row (100,000)",
      "  rows         mixed against ten times as much (10 M)",
      "  cores        two cores against one (10 M)",
      "  tables       officers and grundy, beside a plain mex (2^20 piles)",
      "  periods      the periods of 0.376 and 0.354",
      "  generate     generate against label (10 M)",
      "  verify       a C++ solver, compiled with g++, on small cases (10 M)",
      "  slowdown     --max-slowdown on C++ and Python solvers: unchanged, and with thrice the work",
      "  python-solve nimsum.solve on a list, with moves to grade, and one at a time (500,000)",
      "  forcing      --overwrite on mixed, with and without forcing the files to the disk (10 M)",
      "  start-up     the sample job, and solve",
      "  fast-paths   with and without each of these, which are suites too:",
      "               page-encoders, snappy-decoder, buffer-pool, chunk-copier, csv-writer,",
      "               byte-search, local-disk, block-mex, warm-up"
    })
public final class Bench implements Callable<Integer> {
  @Spec private CommandSpec spec;

  @Parameters(paramLabel = "SUITE", defaultValue = "mixed,small,csv", split = ",")
  private List<String> names;

  @Option(names = "--rows", description = "Beyond 10 M, the input repeats its files.")
  private Long rows;

  @Option(names = "--runs", defaultValue = "3", description = "With 0, only makes the input.")
  private int runs;

  @Option(
      names = "--contenders",
      split = ",",
      defaultValue = "submit,launcher,duckdb,copy",
      description = {
        "Any of ${COMPLETION-CANDIDATES}. The first three are nimsum.",
        "codec only uncompresses and compresses the input's pages."
      })
  private List<Contender> contenders;

  @Option(
      names = "--spark-home",
      defaultValue = "${env:SPARK_HOME}",
      description = "The Spark whose spark-submit is used.")
  private Path sparkHome;

  @Option(
      names = "--data",
      defaultValue = "${sys:nimsum.home}/target/bench",
      description = "Where inputs are kept.")
  private Path data;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      description = "Shows this help.")
  boolean help;

  public static void main(String[] arguments) {
    System.exit(
        new CommandLine(new Bench()).setCaseInsensitiveEnumValuesAllowed(true).execute(arguments));
  }

  @Override
  public Integer call() throws Exception {
    if (runs < 0 || (rows != null && rows < 1)) {
      throw new ParameterException(spec.commandLine(), "--rows starts at 1, and --runs at 0");
    }
    Path output = data.toAbsolutePath().resolve("run/output");
    Suites suites =
        new Suites(
            new Commands(Path.of(System.getProperty("nimsum.home")), output, sparkHome),
            data.toAbsolutePath(),
            rows == null ? OptionalLong.empty() : OptionalLong.of(rows),
            contenders);
    Map<String, Callable<Comparison>> byName = suites.byName();
    List<String> fastPaths = Stream.of(FastPath.values()).map(FastPath::title).toList();
    names =
        names.stream()
            .flatMap(name -> name.equals("fast-paths") ? fastPaths.stream() : Stream.of(name))
            .toList();
    for (String name : names) {
      if (!byName.containsKey(name)) {
        throw new ParameterException(spec.commandLine(), "There is no suite named " + name);
      }
    }
    Files.createDirectories(output.getParent());
    for (String name : names) {
      Comparison comparison = byName.get(name).call();
      if (runs > 0 && !comparison.entries().isEmpty()) {
        comparison.run(output, runs);
      }
    }
    return 0;
  }
}
