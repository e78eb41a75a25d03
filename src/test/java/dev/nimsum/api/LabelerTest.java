package dev.nimsum.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nimsum.sql.SqlSuite;
import dev.nimsum.testing.Cli;
import java.nio.file.Path;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LabelerTest extends SqlSuite {
  @Test
  void labelsInASessionThatWasNeverConfigured() {
    SparkSession plain = spark().newSession();

    Dataset<Row> positions =
        plain.sql(
            """
            SELECT * FROM VALUES (1, 'Nim', '3 4 5', 'x'), (2, 'bash:3', '8', 'y')
            AS t(`a.b`, game, heaps, winner)
            """);
    assertRows(
        """
        SELECT * FROM VALUES
          (1, 'nim', NULL, array(3L, 4L, 5L), 'x', 'first', 2L, '1:1', 1L, 2L),
          (2, 'subtraction', '1..3', array(8L), 'y', 'second', 0L, NULL, NULL, NULL)
        AS t(`a.b`, variant, params, heaps, input_winner, winner, grundy, move, move_pile, move_take)
        """,
        Labeler.labelWithMove(positions));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        """
        SELECT id, element_at(array('nim', 'Kayles', 'pointing', 'moore:2', 'staircase'),
          int(id % 5 + 1)) AS variant, array(int(id % 7), int(id % 11), 3) AS piles FROM range(200)
        """,
        """
        SELECT 'subtraction' AS game, array(2, id % 9 + 1) AS params, id AS pile1,
          IF(id % 2 = 0, id / 2, NULL) AS pile2, 'kept' AS grundy FROM range(200)
        """
      })
  void givesTheSameTableAsTheJob(String query, @TempDir Path folder) {
    String input = folder.resolve("in").toString();
    String output = folder.resolve("out.parquet").toString();
    sql(query).coalesce(1).write().parquet(input);
    Cli.run("label", "--input", input, "--output", output, "--moves", "all").exits(0);
    assertRows(
        spark().read().parquet(output), Labeler.labelWithAllMoves(spark().read().parquet(input)));
  }

  @Test
  void aTableNamedNimsumLendsNoLabels() {
    Dataset<Row> positions = sql("SELECT 'Nim' AS variant, 3 AS pile, 'second' AS winner");
    assertThat(Labeler.label(positions.as("nimsum")).first().mkString(" "))
        .isEqualTo("nim null 3 second first 3");
  }

  @Test
  void readsEachRowOnceInGeneratedCode() {
    Dataset<Row> labeled = Labeler.label(sql("SELECT 'nim' AS variant, id AS pile FROM range(3)"));
    assertThat(labeled.queryExecution().executedPlan().toString())
        .containsOnlyOnce(".invoke")
        .containsPattern("\\*\\(1\\) Project .*\\.invoke");
  }

  @Test
  void aBadRowFailsTheAction() {
    Dataset<Row> labeled =
        Labeler.label(sql("SELECT 'nim' AS variant, array(id - 1) AS piles FROM range(3)"));
    assertThatThrownBy(labeled::collectAsList).hasMessageContaining("pile '-1' is negative");
  }
}
