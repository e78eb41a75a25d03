package dev.nimsum.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nimsum.game.Gallery;
import dev.nimsum.game.UserRules;
import dev.nimsum.game.file.RuleFile;
import dev.nimsum.sql.row.SharedRules;
import dev.nimsum.testing.SharedSpark;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.spark.SparkConf;
import org.apache.spark.serializer.KryoSerializer;
import org.apache.spark.serializer.SerializerInstance;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.streaming.StreamingQuery;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import scala.reflect.ClassTag;

class SqlFunctionsTest extends SqlSuite {
  @Test
  void answersPositionsWorkedOutByHand() {
    assertRows(
        """
        SELECT * FROM VALUES
          ('first', 2L, '1:1', array('1:1')),
          ('first', 7L, '1:0', array('1:0', '2:0', '3:0')),
          ('second', 0L, NULL, array()),
          ('second', 0L, NULL, array()),
          ('first', 2L, '1:0', array('1:0')),
          ('first', NULL, '1:0', array('1:0', '2:0')),
          (NULL, NULL, NULL, NULL),
          (NULL, NULL, NULL, NULL) AS t(winner, grundy, move, moves)
        """,
        sql(
            """
            SELECT nimsum.winner(v, p) AS winner, nimsum.grundy(v, p) AS grundy,
                   nimsum.move(v, p) AS move, nimsum.moves(v, p) AS moves
            FROM VALUES
              ('nim', array(3, 4, 5)), ('nim', array(7, 7, 7)), ('Nim', array(1, 2, 3)),
              ('nim', array()), ('subtraction:2,5', array(5)), ('Misère Nim', array(1, 1)),
              (NULL, array(1)), ('nim', NULL) AS t(v, p)
            """));
  }

  @Test
  void generatedCodeAgreesWithArithmeticWhenRulesChangeFromRowToRow() {
    Dataset<Row> wrong =
        sql(
            """
            SELECT count(*), count_if(NOT (
              nimsum.grundy('nim', array(id, id * id)) <=> (id ^ (id * id))
              AND nimsum.grundy('bash', k, id) <=> id % (k + 1)
              AND nimsum.grundy(concat('bash:', k), concat(id, ' 1')) <=> (id % (k + 1)) ^ 1))
            FROM (SELECT id, 1 + id % 13 AS k FROM range(0, 20000, 1, 4))
            """);
    assertThat(wrong.first().mkString(" ")).isEqualTo("20000 0");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          winner("nim", array(id, 2))
          grundy("nim", id)
          try_move("nim", string(id))
          moves("subtraction", "2,5", array(int(id)))
          try_winner("bash", 3, int(id))
          try_grundy("bash", string(id), "1 2")
          """)
  void staysInWholeStageCodegen(String call) {
    Dataset<Row> query = sql("SELECT nimsum." + call + " AS answer FROM range(1, 4)");
    // A star marks an operator that is compiled; fallback to the interpreter is switched off.
    assertThat(query.queryExecution().executedPlan().toString())
        .startsWith("*(1) Project")
        .contains(".invoke");
    assertThat(query.collectAsList()).hasSize(3);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          array(3Y, 4Y)
          array(3S, 4S)
          array(3L, 4L)
          array(3.0F, 4.0F)
          array(3.0D, 4.0D)
          array(3.00, 4.00)
          array("3", " 4")
          "[3, 4]"
          "３，４"
          7
          """)
  void readsEveryExactFormOfPiles(String piles) {
    assertThat(value("grundy('nim', " + piles + ")")).isEqualTo(7L);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          "nim", array(1, NULL)               | pile 2 is missing
          "nim", array(NULL)                  | pile 1 is missing
          "nim", array(1.9D)                  | not a whole number
          "nim", array(1.9)                   | not a whole number
          "nim", array(16777216F)             | may have been rounded
          "nim", array(9223372036854775808)   | [pile_too_large]
          "nim", array(-1)                    | [negative_pile]
          "nim", -1                           | [negative_pile]
          "nim", "1,000"                      | [ambiguous_number]
          "nim", ""                           | [missing_position]
          "nim", sequence(0, 1000000)         | [too_many_piles]
          "nym", array(1)                     | [unknown_variant]
          "subtraction:2", "3", array(1)      | [conflicting_params]
          """)
  void aBadRowIsAnErrorOrNullButNeverAGuess(String arguments, String message) {
    assertThatThrownBy(() -> value("winner(" + arguments + ")"))
        .hasMessageContaining(message)
        .hasMessageContaining("try_winner");
    assertThat(value("try_winner(" + arguments + ")")).isNull();
    assertThatThrownBy(() -> value("winner(" + arguments + ")"))
        .hasMessageContaining("[" + value("reject_reason(" + arguments + ")") + "]");
  }

  @Test
  void aGoodRowHasNoRejectReasonAndANullOneHasTheJobs() {
    assertThat(value("reject_reason('nim', array(1, 2))")).isNull();
    assertThat(value("reject_reason(string(NULL), array(1))")).isEqualTo("missing_variant");
    assertThat(value("reject_reason('nim', string(NULL))")).isEqualTo("missing_position");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          winner("nim", 1.9)                   | piles is decimal(2,1)
          try_winner("nim", array(array(1)))   | piles is array<array<int>>
          winner(array(1), "nim")              | variant is array<int>
          winner("octal", 0.77, array(1))      | params is decimal(2,2)
          winner("nim")                        | expected (variant, piles)
          grade("nim", array(1))               | expected (variant, piles, move)
          grade("nim", array(1), 0.5)          | move is decimal(1,1)
          label("🂡", piles => array(1))        | cannot pass named arguments
          winner(piles => 1, variant => "nim") | expected (variant, piles) or (variant, params, piles), without names
          loser("nim", 1)                      | loser
          """)
  void wrongTypesAreRefusedBeforeAnyRowIsRead(String call, String message) {
    assertThatThrownBy(() -> sql("SELECT nimsum." + call))
        .isInstanceOf(AnalysisException.class)
        .hasMessageContaining(message);
  }

  @Test
  void aWordForNothingIsABlankAsInTheJob() {
    assertThat(value("grundy('nim', 'NA', '1 2')")).isEqualTo(3L);
    assertThat(value("reject_reason('NA', '1 2')")).isEqualTo("missing_variant");
  }

  @Test
  void anArrowElsewhereIsNoNamedArgument() {
    assertThat(value("winner(mask(str => 'nim', lowerChar => NULL), 1 /* => */)"))
        .isEqualTo("first");
  }

  @Test
  void describeFunctionSaysWhatItCanNot() {
    assertThatThrownBy(() -> sql("-- What is it?\ndesc function extended nimsum.grade"))
        .hasMessage(
            "Spark cannot describe a catalog's function. nimsum.grade(variant, [params,] piles, move)"
                + " gives optimal, lost, blunder, illegal or malformed_output");
  }

  @Test
  void labelGivesABadRowItsReason() {
    assertRows(
        """
        SELECT * FROM VALUES
          ('first', 1L, NULL), ('second', 0L, NULL), ('first', NULL, NULL),
          (NULL, NULL, 'negative_pile'), (NULL, NULL, 'missing_position'),
          (NULL, NULL, 'missing_variant'), (NULL, NULL, 'unknown_variant')
        AS t(winner, grundy, reject_reason)
        """,
        sql("""
                SELECT nimsum.label(v, k, n) AS label FROM VALUES
                  ('bash', 3, 5L), ('bash', 4, 5L), ('misere-nim', NULL, 2L), ('nim', NULL, -1L),
                  ('nim', NULL, NULL), (NULL, NULL, 1L), ('nym', NULL, 1L) AS t(v, k, n)
                """)
            .select("label.*"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          "nim", array(1, 3), "2:1"              | optimal
          "nim", "1 3", array(1, 1)              | optimal
          "nim", array(1, 3), "[1, 1]"           | optimal
          "nim", array(1, 3), array(1D, 1D)      | optimal
          "nim", array(1, 3), "2:0"              | blunder
          "nim", array(1, 3), array(0, 0)        | illegal
          "nim", array(1, 3), "3:0"              | illegal
          "nim", array(1, 3), NULL               | illegal
          "nim", array(2, 2), NULL               | lost
          "nim", array(2, 2), "1:0"              | lost
          "nim", array(1, 3), "take two"         | malformed_output
          "nim", array(1, 3), array(1, NULL)     | malformed_output
          "nim", array(1, 3), array(1.0, 1.5)    | malformed_output
          "bash", 3, 9, array(8)                 | optimal
          "bash", 3, 9, "1:4"                    | illegal
          """)
  void gradesAMove(String arguments, String grade) {
    assertThat(value("grade(" + arguments + ")")).isEqualTo(grade);
  }

  @Test
  void gradesEveryMoveOfNimAsTheSumOfThePilesDemands() {
    Dataset<Row> wrong =
        sql(
            """
            SELECT count(*), count_if(NOT nimsum.grade('nim', array(a, b, c), concat('2:', rest)) <=>
              CASE WHEN rest >= b THEN 'illegal' WHEN a ^ b ^ c = 0 THEN 'lost'
                   WHEN a ^ rest ^ c = 0 THEN 'optimal' ELSE 'blunder' END)
            FROM (SELECT id % 8 AS a, id DIV 8 % 8 AS b, id DIV 64 % 8 AS c, id DIV 512 AS rest
                  FROM range(4096))
            """);
    assertThat(wrong.first().mkString(" ")).isEqualTo("4096 0");
  }

  @Test
  void aBadPositionGetsNoGrade() {
    assertThatThrownBy(() -> value("grade('nim', array(-1), '1:0')"))
        .hasMessageContainingAll("[negative_pile]", "try_grade");
    assertThat(value("try_grade('nim', array(-1), '1:0')")).isNull();
    assertThat(value("grade('nim', NULL, '1:0')")).isNull();
    assertThat(value("grade_reject_reason('pointing', array(1), '1:0')")).isEqualTo("ungradable");
  }

  @Test
  void theRulesSurviveKryo() {
    SparkConf strict = new SparkConf().set("spark.kryo.registrationRequired", "true");
    SerializerInstance kryo = new KryoSerializer(strict).newInstance();
    ClassTag<byte[]> tag = ClassTag.apply(byte[].class);
    RuleFile file = RuleFile.compile("one.rules", "void part(long n) { if (n > 0) move(n - 1); }");
    var spark = SharedSpark.context();
    SharedRules sent = SharedRules.of(UserRules.NONE.withGame("one", file));
    byte[] bytes = kryo.deserialize(kryo.serialize(sent.bytes().value(), tag), tag);
    SharedRules arrived = new SharedRules(spark.broadcast(bytes));
    assertThat(arrived.rulebook().find("one", null).evaluate(new long[] {7})).isOne();
    assertThat(arrived.rulebook()).isSameAs(arrived.rulebook());
  }

  @Test
  void groupsByACall() {
    assertRows(
        "SELECT * FROM VALUES ('first', 75L), ('second', 25L) AS t(winner, n)",
        sql(
            """
            SELECT nimsum.winner('bash:3', id) AS winner, count(*) AS n FROM range(100)
            GROUP BY nimsum.winner('bash:3', id) ORDER BY 1
            """));
  }

  @Test
  void takesLimitsAndGraphsAsOptions(@TempDir Path folder) throws IOException {
    Path edges = Files.writeString(folder.resolve("edges.csv"), "from,to\n2,1\n2,0\n1,0\n");
    SparkSession session = freshSession();
    session.conf().set("spark.sql.catalog.nimsum.max-moves", "2");
    session.conf().set("spark.sql.catalog.nimsum.max-table", "100");
    session.conf().set("spark.sql.catalog.nimsum.graph.Maze", edges.toString());
    Row row =
        session
            .sql(
                """
                SELECT nimsum.moves('nim', '7 7 7'), nimsum.grundy('graph:Maze', id + 2),
                       nimsum.try_winner('subtraction:squares', 5000) FROM range(1)
                """)
            .first();
    assertThat(row.<String>getList(0)).containsExactly("1:0", "2:0");
    assertThat(row.getLong(1)).isEqualTo(2);
    assertThat(row.get(2)).isNull();
  }

  @Test
  void aRowThatOnlySomeFunctionsFailOnHasAReason() {
    SparkSession session = freshSession();
    session.conf().set("spark.sql.catalog.nimsum.max-positions", "100");
    session.conf().set("spark.sql.catalog.nimsum.game.g", Gallery.path("take-range").toString());
    Row row =
        session
            .sql(
                """
                SELECT nimsum.winner('g:1,500', 999), nimsum.winner_reject_reason('g:1,500', 999),
                       nimsum.try_move('g:1,500', 999), nimsum.reject_reason('g:1,500', 999),
                       nimsum.reject_reason('kayles', 999), nimsum.plies_reject_reason('kayles', 999)
                """)
            .first();
    assertThat(row.mkString(" ")).isEqualTo("first null null search_limit null search_limit");
  }

  @Test
  void aWrongFormulaFailsEvenALenientFunction() {
    SparkSession session = freshSession();
    session
        .conf()
        .set("spark.sql.catalog.nimsum.game.g", "src/test/resources/faulty-rules/overflow.rules");
    assertThatThrownBy(() -> session.sql("SELECT nimsum.try_winner('g', 4294967296)").first())
        .hasMessageContaining("is wrong at");
  }

  @Test
  void namesAMistypedOption() {
    SparkSession session = freshSession();
    session.conf().set("spark.sql.catalog.nimsum.max-move", "2");
    assertThatThrownBy(() -> session.sql("SELECT nimsum.winner('nim', 1)"))
        .hasMessageContaining("spark.sql.catalog.nimsum.max-move is no option");
  }

  @Test
  void labelsAStreamAsFilesArrive(@TempDir Path folder) throws Exception {
    Path arrivals = Files.createDirectory(folder.resolve("arrivals"));
    StreamingQuery query =
        spark()
            .readStream()
            .text(arrivals.toString())
            .selectExpr("nimsum.try_winner('nim', value) AS winner")
            .writeStream()
            .format("memory")
            .queryName("streamed")
            .option("checkpointLocation", folder.resolve("checkpoint").toString())
            .start();
    for (String lines : List.of("1 2 3\n", "1 2\nnonsense\n")) {
      Path file = Files.writeString(folder.resolve("next"), lines);
      Files.move(file, arrivals.resolve(lines.length() + ".txt"));
      query.processAllAvailable();
    }
    query.stop();
    assertRows(
        "SELECT * FROM VALUES ('second'), ('first'), (NULL) AS t(winner)",
        spark().table("streamed"));
  }

  /** The catalog reads its options when a session first uses it. */
  private SparkSession freshSession() {
    SparkSession session = spark().newSession();
    session.conf().set("spark.sql.catalog.nimsum", NimsumCatalog.class.getName());
    return session;
  }

  private Object value(String call) {
    return sql("SELECT nimsum." + call).first().get(0);
  }
}
