package dev.nimsum.bench;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The inputs. DuckDB writes them, or pyarrow again, and every value is a hash of the row's id. */
enum Workload {
  MIXED(10_000_000),
  SMALL(10_000_000),
  MIXED_PYARROW(10_000_000),
  SMALL_PYARROW(10_000_000),
  SINGLE(10_000_000),
  CSV(5_000_000),
  SMALL_PILES(10_000_000),
  LONG_ROWS(500),
  SMALL_FILES(1_000_000),
  HUGE_GROUP(4_000_000),
  WIDE(1_000_000),
  TABLE_GAMES(2_000_000),
  OWN_SETS(1_000_000),
  CASES(10_000_000),
  KEYED(10_000_000),
  DATED(10_000_000),
  KAYLES(10_000_000),
  BOARDS(1_000_000),
  OWN_PARAMS(100_000);

  /** A larger workload links to one of at most this size several times; nothing caches by row. */
  static final long MOST_DISTINCT_ROWS = 10_000_000;

  final long defaultRows;

  Workload(long defaultRows) {
    this.defaultRows = defaultRows;
  }

  String title() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  List<Rule> rules() {
    List<Rule> mixed = List.of(Rule.nim(), Rule.staircase(), Rule.twoOrFive());
    return switch (this) {
      case MIXED, CSV, LONG_ROWS, SMALL_FILES, HUGE_GROUP, WIDE, KEYED, DATED -> mixed;
      case SMALL -> mixed.stream().map(rule -> rule.upTo(255)).toList();
      case MIXED_PYARROW -> MIXED.rules();
      case SMALL_PYARROW -> SMALL.rules();
      case SINGLE, OWN_PARAMS -> List.of(Rule.nim());
      case SMALL_PILES -> mixed.stream().map(rule -> rule.upTo(15)).toList();
      case TABLE_GAMES ->
          Stream.of("kayles", "officers", "grundy", "subtraction:squares")
              .map(Rule::tabled)
              .toList();
      case OWN_SETS -> List.of(new Rule("subtraction", 10_000, "", ""));
      case CASES -> List.of(Rule.nim().upTo(100));
      case BOARDS -> List.of();
      case KAYLES -> List.of(new Rule("kayles", 5000, "", ""));
    };
  }

  /** A CASE expression that picks each row's rule by its column {@code variant}. */
  static String byRule(List<Rule> rules, Function<Rule, String> expression) {
    if (rules.size() == 1) {
      return expression.apply(rules.get(0));
    }
    return rules.stream()
        .map(rule -> "WHEN '%s' THEN %s".formatted(rule.variant(), expression.apply(rule)))
        .collect(joining(" ", "CASE variant ", " END"));
  }

  /** Returns the folder that holds this many rows, and makes it if it is not there yet. */
  Path folder(Path data, long rows) throws IOException, SQLException {
    Path folder = data.resolve(title() + "-" + rows);
    if (Files.isDirectory(folder)) {
      return folder;
    }
    Path draft = data.resolve(folder.getFileName() + ".draft");
    Entry.delete(draft);
    Files.createDirectories(draft);
    if (rows <= MOST_DISTINCT_ROWS) {
      System.err.printf("making %s%n", folder);
      switch (this) {
        case MIXED_PYARROW -> rewrite(MIXED.folder(data, rows), draft);
        case SMALL_PYARROW -> rewrite(SMALL.folder(data, rows), draft);
        default -> write(draft, rows);
      }
    } else {
      long copies = (rows + MOST_DISTINCT_ROWS - 1) / MOST_DISTINCT_ROWS;
      for (long copy = 0; copy < copies; copy++) {
        long share = (copy + 1) * rows / copies - copy * rows / copies;
        try (Stream<Path> files = Files.list(folder(data, share))) {
          for (Path file : files.toList()) {
            Files.createLink(draft.resolve("copy-" + copy + "-" + file.getFileName()), file);
          }
        }
      }
    }
    return Files.move(draft, folder);
  }

  private static void rewrite(Path original, Path folder) throws IOException {
    String python = System.getenv().getOrDefault("PYTHON", "python3");
    Path script = Path.of(System.getProperty("nimsum.home"), "src/bench/python/rewrite.py");
    Process process =
        new ProcessBuilder(Commands.words(python, script, original, folder)).inheritIO().start();
    if (process.onExit().join().exitValue() != 0) {
      throw new IOException(
          python + " could not rewrite the input; set PYTHON to one with pyarrow");
    }
  }

  private void write(Path folder, long rows) throws SQLException {
    long files =
        switch (this) {
          case SMALL_FILES -> Math.max(1, rows / 100);
          case LONG_ROWS -> Math.max(1, rows / 50);
          default -> 1;
        };
    String options =
        switch (this) {
          case CSV -> "FORMAT csv";
          // DuckDB pads a short run of dictionary indexes further than Spark 3.5.10 accepts.
          case SMALL_FILES, LONG_ROWS -> "COMPRESSION snappy, DICTIONARY_SIZE_LIMIT 0";
          case HUGE_GROUP -> "COMPRESSION snappy, ROW_GROUP_SIZE " + (rows + 1);
          default -> "COMPRESSION snappy, ROW_GROUP_SIZE 250000";
        };
    List<Rule> rules = rules();
    try (DuckDb database = new DuckDb()) {
      for (long file = 0; file < files; file++) {
        String select = select(rules, file * rows / files, (file + 1) * rows / files);
        Path path = folder.resolve("part-" + file + (this == CSV ? ".csv" : ".parquet"));
        database.execute("COPY (%s) TO %s (%s)".formatted(select, DuckDb.quote(path), options));
      }
    }
  }

  private String select(List<Rule> rules, long firstId, long endId) {
    if (this == BOARDS) {
      // Each cell of 4 by 5 is covered with a chance of one in four.
      return """
          SELECT id, array_to_string(list_transform(range(23), lambda n:
            CASE WHEN n %% 6 = 5 THEN '/' WHEN %s = 1 THEN '#' ELSE '.' END), '') AS board
          FROM range(%d, %d) ids(id)
          """
          .formatted(random("n", "4"), firstId, endId);
    }
    String count =
        switch (this) {
          // A sum refuses several staircases of one pile, as they could be steps of one.
          case KEYED -> "1 + " + random("1", "29");
          case SMALL -> "2 + " + random("1", "6");
          case OWN_SETS -> random("1", "100");
          case SMALL_PILES -> "3";
          case LONG_ROWS -> "100000";
          case CASES -> random("1", "5");
          default -> random("1", "31");
        };
    String piles =
        "list_transform(range(%s), lambda n: %s)".formatted(count, random("n + 1000", "most"));
    String others =
        switch (this) {
          case WIDE -> IntStream.range(0, 30).mapToObj(Workload::passThrough).collect(joining());
          case OWN_SETS ->
              ", list_transform(range(%s), lambda n: %s) AS params"
                  .formatted(random("2", "100"), random("n + 100", "10000"));
          case OWN_PARAMS ->
              ", %s AS low, 1000 + %s AS high".formatted(random("2", "1000"), random("3", "1000"));
          // Three tenths as many keys as rows, each with its rows far apart.
          case KEYED -> ", id * 2654435761 %% %d AS match".formatted(Math.max(1, endId * 3 / 10));
          case DATED -> ", DATE '2026-01-01' + %s::INTEGER AS date".formatted(random("2", "30"));
          default -> "";
        };
    String variant =
        rules.stream().map(rule -> "'" + rule.variant() + "'").collect(joining(",", "[", "]"));
    return """
        SELECT id, variant, %s AS piles %s
        FROM (SELECT *, %s AS most FROM (SELECT id, %s[%s] AS variant FROM range(%d, %d) ids(id)))
        """
        .formatted(
            this == CSV ? "array_to_string(" + piles + ", ' ')" : piles,
            others,
            byRule(rules, rule -> String.valueOf(rule.largestPile())),
            variant,
            random("0", String.valueOf(rules.size())),
            firstId,
            endId);
  }

  private static String passThrough(int column) {
    String draw = String.valueOf(column + 10);
    String value =
        switch (column % 5) {
          case 0 -> random(draw, "1000000000000");
          case 1 -> random(draw, "1000000") + " / 7";
          case 2 -> "'tag-' || " + random(draw, "50");
          case 3 -> "DATE '2020-01-01' + " + random(draw, "2000") + "::INTEGER";
          default -> "'note ' || nullif(" + random(draw, "10") + ", 1) * id";
        };
    return ", %s AS extra%d".formatted(value, column);
  }

  /** SQL for a number from 1 to {@code most}; each {@code draw} of a row is independent. */
  private static String random(String draw, String most) {
    return "(1 + (hash(id * 1000003 + %s) %% (%s)::UBIGINT)::BIGINT)".formatted(draw, most);
  }
}
