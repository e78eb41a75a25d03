package dev.nimsum.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.nimsum.sql.NimsumCatalog;
import dev.nimsum.sql.SqlSuite;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.assertj.core.api.AbstractThrowableAssert;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.assertj.core.util.Throwables;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each way in names its own settings, and never an option of the command line. */
class ErrorWordingTest extends SqlSuite {
  private static final String CATALOG = "spark.sql.catalog.nimsum";

  @Override
  protected Map<String, String> settings() {
    return Map.of(
        CATALOG + ".max-table", "100",
        CATALOG + ".max-positions", "100",
        CATALOG + ".game.wrong", "src/test/resources/faulty-rules/overflow.rules");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          grundy     | 5000 | table_limit     | raise spark.sql.catalog.nimsum.max-table to | raise withMaxTable to
          kayles     | 99   | search_limit    | raise spark.sql.catalog.nimsum.max-positions, | raise withMaxPositions,
          graph:maze | 1    | bad_params      | with spark.sql.catalog.nimsum.graph.NAME | with withGraph
          nym        | 1    | unknown_variant | 'nim' | 'nim'
          nim | 9223372036854775807 9223372036854775807 | count_too_large | a number is past 2^63-1; leave | take smaller piles
          """)
  void aRowWithNoAnswer(String variant, String piles, String code, String inSql, String inJava) {
    // From a range, the row is labeled on an executor and not while the query is planned.
    Dataset<Row> rows =
        sql(
            "SELECT '%s' AS variant, concat('%s', repeat(' ', int(id))) AS piles FROM range(1)"
                .formatted(variant, piles));
    String column = code.equals("search_limit") ? "plies" : "legal_count";
    for (Dataset<Row> query :
        List.of(
            rows.selectExpr("nimsum." + column + "(variant, piles)"),
            Labeler.labelAdding(rows, column))) {
      assertFails(query::collectAsList)
          .isExactlyInstanceOf(IllegalArgumentException.class)
          .hasMessageContainingAll(inSql, "[" + code + "]");
    }

    long[] numbers = Stream.of(piles.split(" ", -1)).mapToLong(Long::parseLong).toArray();
    Nimsum limited = new Nimsum().withMaxTable(100).withMaxPositions(100);
    ToLongFunction<Solution> question =
        column.equals("plies") ? Solution::plies : Solution::legalCount;
    assertFails(() -> question.applyAsLong(limited.solve(variant, numbers)))
        .hasMessageContaining(inJava)
        .isInstanceOfSatisfying(
            BadPositionException.class, bad -> assertThat(bad.reason()).isEqualTo(code));
  }

  @Test
  void adviceThatCannotBeFollowedIsLeftOut() {
    assertFails(() -> sql("SELECT nimsum.winner('nim', '1,000')").first())
        .hasMessageContaining("longer number; write the piles with plain spaces");
  }

  @Test
  void aMissingColumn() {
    assertFails(() -> Labeler.label(sql("SELECT array(1, 2) AS piles")))
        .isExactlyInstanceOf(IllegalArgumentException.class)
        .hasMessage(
            "the DataFrame has no variant column; its columns are 'piles'. Add or rename a column [bad_input]");
  }

  @Test
  void aBadAddedColumn() {
    // A placeholder of answers is no column.
    assertFails(() -> Labeler.labelAdding(sql("SELECT 'nim' AS variant, 1 AS pile"), "least_take"))
        .isExactlyInstanceOf(IllegalArgumentException.class)
        .hasMessageContainingAll(
            "'least_take': expected winning_count, legal_count,", "[bad_setting]");
  }

  @Test
  void aWrongFormulaOnAnExecutor() {
    Dataset<Row> rows = sql("SELECT 'wrong' AS variant, id + 4294967296 AS pile FROM range(1)");
    for (Dataset<Row> query :
        List.of(rows.selectExpr("nimsum.try_winner(variant, pile)"), Labeler.label(rows))) {
      assertFails(query::collectAsList).hasMessageContainingAll("is wrong at", "[bad_rules]");
    }
  }

  @Test
  void aLimitOutOfRange() {
    SparkSession session = spark().newSession();
    session.conf().set("spark.sql.catalog.games", NimsumCatalog.class.getName());
    session.conf().set("spark.sql.catalog.games.max-table", "2147483647");
    assertFails(() -> session.sql("SELECT games.winner('nim', 1)"))
        .hasMessageContainingAll(
            "spark.sql.catalog.games.max-table is 2147483647", "[bad_setting]");
    assertFails(() -> new Nimsum().withMaxPositions(0))
        .isExactlyInstanceOf(IllegalArgumentException.class)
        .hasMessageContainingAll("withMaxPositions is 0", "[bad_setting]");
  }

  /** Goes on with the innermost error, which Spark wraps if it comes from an executor. */
  private static AbstractThrowableAssert<?, Throwable> assertFails(ThrowingCallable action) {
    Throwable thrown = catchThrowable(action);
    assertThat(Throwables.getStackTrace(thrown)).doesNotContainPattern("--[a-z]");
    return assertThat(Objects.requireNonNullElse(Throwables.getRootCause(thrown), thrown));
  }
}
