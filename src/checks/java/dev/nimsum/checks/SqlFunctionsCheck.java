package dev.nimsum.checks;

import dev.nimsum.api.Labeler;
import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/**
 * Compares the SQL functions and the Java API with a job, on whichever Spark runs it. Arguments:
 * Parquet positions, and then results of {@code label --moves all} for them.
 */
public final class SqlFunctionsCheck {
  private static final String[] COLUMNS = {"id", "piles", "winner", "grundy", "move", "moves"};

  private SqlFunctionsCheck() {}

  public static void main(String[] arguments) {
    SparkSession spark = SparkSession.builder().getOrCreate();
    Dataset<Row> positions = spark.read().parquet(arguments[0]);
    List<Row> expected = rows(Labeler.labelWithAllMoves(positions));
    for (String prefix : List.of("nimsum.", "nimsum.try_")) {
      String[] calls = COLUMNS.clone();
      for (int i = 2; i < calls.length; i++) {
        calls[i] = "%s%s(variant, params, piles) AS %2$s".formatted(prefix, COLUMNS[i]);
      }
      compare(prefix, rows(positions.selectExpr(calls)), expected);
    }
    for (int i = 1; i < arguments.length; i++) {
      compare(arguments[i], rows(spark.read().parquet(arguments[i])), expected);
    }
    System.out.printf(
        "%d rows agree on Spark %s with Java %d%n",
        expected.size(), spark.version(), Runtime.version().feature());
    spark.stop();
  }

  private static List<Row> rows(Dataset<Row> labeled) {
    return labeled.selectExpr(COLUMNS).coalesce(1).sortWithinPartitions("id").collectAsList();
  }

  private static void compare(String name, List<Row> found, List<Row> expected) {
    if (!found.equals(expected)) {
      throw new AssertionError(name + " differs from the Java API");
    }
  }
}
