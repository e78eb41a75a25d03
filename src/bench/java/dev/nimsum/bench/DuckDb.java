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

  /** Labels a workload and prints the job's seconds. Arguments: workload, input, output. */
  public static void main(String[] arguments) throws IOException, SQLException {
    Path output = Files.createDirectories(Path.of(arguments[2]));
    String job = job(Workload.valueOf(arguments[0]), Path.of(arguments[1]), output);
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
  private static String job(Workload workload, Path input, Path output) {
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
                 DICTIONARY_SIZE_LIMIT 64, WRITE_BLOOM_FILTER false)
        """
        .formatted(
            single ? "" : Workload.byRule(rules, rule -> "'" + rule.name() + "'") + " AS variant,",
            Workload.byRule(rules, Rule::paramsLiteral),
            Workload.byRule(rules, Rule::duckDb),
            source.formatted(quote(input.resolve("*"))),
            quote(single ? output.resolve("variant=" + rules.get(0).name()) : output),
            single ? "PER_THREAD_OUTPUT" : "PARTITION_BY variant");
  }

  static String quote(Path path) {
    return "'" + path.toString().replace("'", "''") + "'";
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
