package dev.nimsum.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;

/** DuckDB: a contender, and the reader that compares everybody's output. */
public final class DuckDb implements AutoCloseable {
  private final Connection connection;

  DuckDb() throws SQLException {
    connection = DriverManager.getConnection("jdbc:duckdb:");
  }

  /** What DuckDB does with a workload. */
  enum Task {
    LABEL,
    LABEL_COMPACT,
    SUM,
    /** The answers are in the file that {@link #answers} makes. */
    JOIN
  }

  /** Runs a job and prints its seconds. Arguments: workload, input, output, task. */
  public static void main(String[] arguments) throws IOException, SQLException {
    Workload workload = Workload.valueOf(arguments[0]);
    Path input = Path.of(arguments[1]);
    Path output = Files.createDirectories(Path.of(arguments[2]));
    String job =
        switch (Task.valueOf(arguments[3])) {
          case LABEL -> label(workload, input, output, "v1");
          case LABEL_COMPACT -> label(workload, input, output, "v2");
          case SUM -> sum(workload, input, output);
          case JOIN -> join(workload, input, output);
        };
    try (DuckDb database = new DuckDb()) {
      database.execute("SET threads = " + Runtime.getRuntime().availableProcessors());
      database.execute("SET preserve_insertion_order = false");
      database.execute("SET partitioned_write_flush_threshold = 30000");
      long start = System.nanoTime();
      database.execute(job);
      System.out.println((System.nanoTime() - start) / 1e9);
    }
  }

  /**
   * The quickest form found. It gains on a plain partitioned COPY by flushing early, by small row
   * groups, by not trying dictionaries or Bloom filters on piles, and by not partitioning a single
   * variant.
   */
  private static String label(Workload workload, Path input, Path output, String version) {
    List<Rule> rules = workload.rules();
    boolean single = rules.size() == 1;
    String source =
        workload == Workload.CSV
            ? """
              (SELECT id, variant, string_split(piles, ' ')::BIGINT[] AS piles
               FROM read_csv(%s, header = true, auto_detect = false,
                 columns = {id: 'BIGINT', variant: 'VARCHAR', piles: 'VARCHAR'}))"""
            : "read_parquet(%s)";
    return """
        COPY (
          SELECT *, CASE WHEN grundy = 0 THEN 'second' ELSE 'first' END AS winner
          FROM (SELECT * EXCLUDE (variant), %s %s AS params, %s AS grundy FROM %s)
        ) TO %s (FORMAT parquet, COMPRESSION snappy, %s, ROW_GROUP_SIZE 16384,
                 DICTIONARY_SIZE_LIMIT 64, WRITE_BLOOM_FILTER false, PARQUET_VERSION %s)
        """
        .formatted(
            single ? "" : Workload.byRule(rules, rule -> "'" + rule.name() + "'") + " AS variant,",
            Workload.byRule(rules, Rule::paramsLiteral),
            Workload.byRule(rules, Rule::duckDb),
            source.formatted(quote(input.resolve("*"))),
            quote(single ? output.resolve("variant=" + rules.get(0).name()) : output),
            single ? "PER_THREAD_OUTPUT" : "PARTITION_BY variant",
            version);
  }

  /** It spares itself the variant and params of each sum, and the folders, which nimsum writes. */
  private static String sum(Workload workload, Path input, Path output) {
    return """
        COPY (
          SELECT *, CASE WHEN grundy = 0 THEN 'second' ELSE 'first' END AS winner
          FROM (SELECT match, bit_xor(%s) AS grundy FROM read_parquet(%s) GROUP BY match)
        ) TO %s (COMPRESSION snappy, PER_THREAD_OUTPUT, WRITE_BLOOM_FILTER false, FORMAT parquet)
        """
        .formatted(
            Workload.byRule(workload.rules(), Rule::duckDb),
            quote(input.resolve("*")),
            quote(output));
  }

  /** Writes the ids whose answer is wrong, missing or extra. It makes no report. */
  private static String join(Workload workload, Path input, Path output) {
    return """
        COPY (
          SELECT id, expected, winner
          FROM (SELECT id, %s AS expected FROM read_parquet(%s)) FULL JOIN read_parquet(%s) USING (id)
          WHERE expected IS DISTINCT FROM winner
        ) TO %s
        """
        .formatted(
            winner(workload),
            quote(input.resolve("*")),
            quote(answersTo(input)),
            quote(output.resolve("mismatches.parquet")));
  }

  private static String winner(Workload workload) {
    return "CASE WHEN %s = 0 THEN 'second' ELSE 'first' END"
        .formatted(Workload.byRule(workload.rules(), Rule::duckDb));
  }

  private static Path answersTo(Path input) {
    return input.resolveSibling(input.getFileName() + "-answers.parquet");
  }

  /** A file with each id's winner, in another order. Every thousandth is wrong. */
  static Path answers(Workload workload, Path input) throws SQLException {
    Path answers = answersTo(input);
    if (!Files.exists(answers)) {
      try (DuckDb database = new DuckDb()) {
        database.execute(
            """
            COPY (
              SELECT id, CASE WHEN (truth = 'first') = (id %% 1000 = 0) THEN 'second' ELSE 'first' END AS winner
              FROM (SELECT id, %s AS truth FROM read_parquet(%s)) ORDER BY hash(id)
            ) TO %s (USE_TMP_FILE)
            """
                .formatted(winner(workload), quote(input.resolve("*")), quote(answers)));
      }
    }
    return answers;
  }

  static String quote(Path path) {
    return "'" + path.toString().replace("'", "''") + "'";
  }

  /** Writes a CSV file with a header again, as Parquet beside it. */
  static void toParquet(Path csv) throws SQLException {
    try (DuckDb database = new DuckDb()) {
      database.execute(
          "COPY (FROM %s) TO %s".formatted(quote(csv), quote(Path.of(csv + ".parquet"))));
    }
  }

  /**
   * Writes the rows of a subtraction workload as text: id, moves and piles, each behind its count.
   */
  static Path asText(Path input) throws SQLException {
    Path text = input.resolveSibling(input.getFileName() + ".txt");
    if (!Files.exists(text)) {
      try (DuckDb database = new DuckDb()) {
        database.execute(
            """
            COPY (
              SELECT array_to_string([id, len(params)] || params || [len(piles)] || piles, ' ')
              FROM read_parquet(%s)
            ) TO %s (FORMAT csv, HEADER false, USE_TMP_FILE)
            """
                .formatted(quote(input.resolve("*")), quote(text)));
      }
    }
    return text;
  }

  /** Selects from a folder, which may be partitioned by variant. */
  static List<List<String>> select(String columns, Path output, String rest) throws SQLException {
    String query =
        "SELECT %s FROM read_parquet(%s) %s"
            .formatted(columns, quote(output.resolve("**/*.parquet")), rest);
    List<List<String>> rows = new ArrayList<>();
    try (DuckDb database = new DuckDb();
        Statement statement = database.connection.createStatement();
        ResultSet result = statement.executeQuery(query)) {
      while (result.next()) {
        List<String> row = new ArrayList<>();
        for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
          row.add(result.getString(column));
        }
        rows.add(row);
      }
    }
    return rows;
  }

  void execute(String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }

  @Override
  public void close() throws SQLException {
    connection.close();
  }
}
