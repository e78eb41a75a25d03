package dev.nimsum.testing;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;

/** DuckDB, as a writer and reader of Parquet that shares no code with nimsum. */
public final class Duck {
  private static final Connection CONNECTION = connect();

  private Duck() {}

  private static Connection connect() {
    try {
      return DriverManager.getConnection("jdbc:duckdb:;autoinstall_known_extensions=false");
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }

  /** The result's rows, with their cells joined by {@code |}. */
  public static List<String> query(String sql) {
    try (Statement statement = CONNECTION.createStatement()) {
      List<String> rows = new ArrayList<>();
      if (statement.execute(sql)) {
        ResultSet result = statement.getResultSet();
        while (result.next()) {
          List<String> cells = new ArrayList<>();
          for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
            cells.add(result.getString(i));
          }
          rows.add(String.join("|", cells));
        }
      }
      return rows;
    } catch (SQLException e) {
      throw new IllegalStateException(sql, e);
    }
  }

  public static Path write(Path file, String select, String... options) {
    file.toFile().getParentFile().mkdirs();
    query(
        "COPY (%s) TO '%s' (FORMAT parquet%s)"
            .formatted(select, file, options.length == 0 ? "" : ", " + String.join(", ", options)));
    return file;
  }

  /** A table expression for a Parquet file, or for a folder that nimsum wrote. */
  public static String scan(Path path) {
    return path.toFile().isDirectory()
        ? "read_parquet('" + path + "/**/*.parquet', hive_partitioning = true)"
        : "read_parquet('" + path + "')";
  }

  /** A few of the rows that either query has more often than the other. */
  public static List<String> difference(String one, String other) {
    return query(
        "SELECT d::VARCHAR FROM (((%1$s) EXCEPT ALL (%2$s)) UNION ALL ((%2$s) EXCEPT ALL (%1$s))) d LIMIT 4"
            .formatted(one, other));
  }
}
