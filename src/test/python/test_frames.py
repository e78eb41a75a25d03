"""Tests `nimsum.label` and `nimsum.grade` of the installed package. .ci/checks/python-frames runs them.

The session is the Spark Connect server at $NIMSUM_TEST_REMOTE, or else a classic one whose executor is a process of its
own. Neither knows of nimsum when it starts.
"""

import itertools
import json
import os
import tempfile
import unittest
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path

import nimsum
from pyspark.sql import SparkSession
from pyspark.sql import functions as F

GAMES = Path(__file__).resolve().parents[3] / "jobs/examples/games"
TAKES = {"nim": range(1, 9), "subtraction:2,5": (2, 5)}
REMOTE = os.environ.get("NIMSUM_TEST_REMOTE")


def setUpModule():
    global spark
    builder = SparkSession.builder.config("spark.sql.shuffle.partitions", 2)
    if REMOTE:
        builder = builder.remote(REMOTE)
    else:
        builder = builder.master("local-cluster[1,2,1024]").config("spark.ui.enabled", False)
        builder = builder.config("spark.ui.showConsoleProgress", False).config("spark.log.level", "OFF")
    spark = builder.config("spark.sql.codegen.fallback", False).getOrCreate()
    spark.range(1).collect()


def tearDownModule():
    spark.stop()


def options(variant, piles):
    for i, pile in enumerate(piles):
        yield from ((*piles[:i], pile - take, *piles[i + 1 :]) for take in TAKES[variant] if take <= pile)


@cache
def grundy(variant, piles):
    values = {grundy(variant, after) for after in options(variant, piles)}
    return next(value for value in itertools.count() if value not in values)


def frame(query):
    """Its rows are made on an executor, and not while the query is planned."""
    return spark.sql(query).repartition(1)


class Case(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)


class Labels(Case):
    def test_agrees_with_a_plain_search(self):
        positions = spark.range(1024).selectExpr(
            "IF(id < 512, 'nim', 'subtraction:2,5') AS game", "array(id % 8, id DIV 8 % 8, id DIV 64 % 8) AS piles"
        )
        rows = nimsum.label(positions, moves="one", add=["winning_count"]).collect()
        self.assertEqual(len(rows), 1024)
        for row in rows:
            variant, piles = ":".join(filter(None, (row.variant, row.params))), tuple(row.piles)
            wins = [after for after in options(variant, piles) if grundy(variant, after) == 0]
            self.assertEqual((row.grundy, row.winning_count), (grundy(variant, piles), len(wins)))
            self.assertEqual(row.winner, "first" if wins else "second")
            if wins:
                after = list(piles)
                after[row.move_pile - 1] -= row.move_take
                self.assertIn(tuple(after), wins)

    def test_a_bad_row_fails_the_action_or_is_kept_whole(self):
        positions = frame("SELECT * FROM VALUES ('Nim', '1 2'), ('nym', '1'), ('nim', '1 x') AS t(variant, piles)")
        with self.assertRaisesRegex(Exception, r"row with variant 'nym', piles '1'.*\[unknown_variant\]. on_reject="):
            nimsum.label(positions).collect()
        kept = nimsum.label(positions, on_reject="keep")
        self.assertEqual(kept.columns, "variant params piles input_piles winner grundy reject_reason".split())
        self.assertCountEqual(
            map(tuple, kept.collect()),
            [
                ("nim", None, [1, 2], None, "first", 3, None),
                ("nym", None, None, "1", None, None, "unknown_variant"),
                ("nim", None, None, "1 x", None, None, "bad_pile"),
            ],
        )

    def test_finds_fields_of_structs_and_of_json(self):
        positions = frame(
            """SELECT named_struct('index', 7, 'piles', array(9L), 'k', 3) AS extra_info,
                      '{"piles": [9223372036854775807], "game": "nim"}' AS meta"""
        )
        row = nimsum.label(
            positions, variant="bash:{extra_info.k}", piles_column="extra_info.piles", keep=["extra_info.index"]
        ).first()
        expected = {"variant": "subtraction", "params": "1..3", "extra_info_index": 7, "winner": "first", "grundy": 1}
        self.assertEqual(row.asDict(), expected)
        row = nimsum.label(positions, variant_column="meta.game", piles_column="meta.piles").first()
        self.assertEqual((row.grundy, row.extra_info.piles), (2**63 - 1, [9]))

    def test_a_mistyped_field_of_json_never_passes_for_an_empty_cell(self):
        rows = frame("""SELECT 'nim' AS variant, '{"a": 2, "b": 2, "move": null}' AS m""")
        row = nimsum.label(rows, pile_columns=["m.a", "m.bb"], on_reject="keep").first()
        self.assertEqual((row.winner, row.reject_reason), (None, "malformed_row"))
        for move, expected in ("m.move", "lost"), ("m.mvoe", "malformed_output"):
            self.assertEqual(nimsum.grade(rows, move=move, pile_columns=["m.a", "m.b"]).first().grade, expected)

    def test_leaves_other_columns_as_they_are(self):
        positions = frame("SELECT 5 AS id, 1 AS pile1, 2 AS pile2")
        self.assertEqual(nimsum.label(positions, variant="nim").select(positions.id, "grundy").first(), (5, 3))
        odd = positions.selectExpr("*", "'mine'").toDF("${env:HOME}`", "pile1", "pile2", "winner")
        with self.assertWarnsRegex(UserWarning, "'winner' is kept as 'input_winner'"):
            row = nimsum.label(odd, variant="nim", no_grundy=True).first()
        self.assertEqual((row["${env:HOME}`"], row.input_winner, row.winner), (5, "mine", "first"))

    def test_plays_games_from_files_as_they_are_now(self):
        rules, edges = self.folder / "my game.rules", self.folder / "edges.csv"
        edges.write_text("from,to\n2,1\n2,0\n1,0\n")
        positions = frame("SELECT * FROM VALUES ('mine', '5'), ('graph:maze', '2'), ('cram', '.../...') t(game, piles)")
        for most, value in (1, 1), (2, 2):
            rules.write_text(f"void part(long n) {{ for (long k = 1; k <= {most} && k <= n; k++) move(n - k); }}")
            labeled = nimsum.label(positions, game={"mine": rules, "cram": GAMES / "cram.rules"}, graph={"maze": edges})
            found = {row.variant: row.grundy for row in labeled.collect()}
            self.assertEqual(found, {"mine": value, "graph": 2, "cram": 1})

    def test_evaluates_each_row_once(self):
        calls, rules = self.folder / "calls", self.folder / "counted.rules"
        rules.write_text(
            f"""void part(long n) {{ if (n > 0) move(n - 1); }}
            long grundy(long n) {{
              try (var log = new java.io.FileWriter({json.dumps(str(calls))}, true)) {{
                if (n == 987654321) log.write('x');
              }} catch (java.io.IOException e) {{
                throw new IllegalStateException(e);
              }}
              return n % 2;
            }}"""
        )
        positions = spark.range(1).selectExpr("id + 987654321 AS pile")
        labeled = nimsum.label(positions, variant="counted", game={"counted": rules})
        labeled.collect()  # The formula is checked on its first use.
        calls.write_text("")
        self.assertEqual(labeled.where("winner = 'first' AND grundy > 0").collect()[0].grundy, 1)
        self.assertEqual(calls.read_text(), "x")

    def test_labels_and_grades_a_stream(self):
        arrivals = self.folder / "arrivals"
        arrivals.mkdir()
        stream = spark.readStream.schema("piles array<bigint>, action string").json(str(arrivals))
        stream = nimsum.label(stream, variant="g:1,2", game={"g": GAMES / "take-range.rules"})
        stream = nimsum.grade(stream, move="action", game={"g": GAMES / "take-range.rules"})
        writer = stream.writeStream.option("checkpointLocation", str(self.folder / "checkpoint"))
        query = writer.format("memory").queryName("streamed").start()
        for pile in 3, 4:
            (self.folder / "next").write_text(json.dumps({"piles": [pile], "action": "1:2"}))
            (self.folder / "next").rename(arrivals / f"{pile}.json")
            query.processAllAvailable()
        query.stop()
        rows = spark.table("streamed").select("winner", "grade").collect()
        self.assertCountEqual(map(tuple, rows), [("second", "lost"), ("first", "blunder")])


class Grades(Case):
    def test_agrees_with_a_plain_search(self):
        moves = spark.range(512).selectExpr(
            "'subtraction:2,5' AS variant", "array(id % 8, id DIV 8 % 8) AS piles", "id DIV 64 AS left"
        )
        graded = nimsum.grade(moves.withColumn("action", F.expr("concat('1:', left)")), move="action")
        self.assertEqual(graded.columns, ["variant", "piles", "left", "action", "grade"])
        rows = graded.collect()
        self.assertEqual(len(rows), 512)
        for variant, piles, left, _, grade in rows:
            piles, after = tuple(piles), (left, piles[1])
            legal = "lost" if grundy(variant, piles) == 0 else "blunder" if grundy(variant, after) else "optimal"
            self.assertEqual(grade, legal if after in options(variant, piles) else "illegal")

    def test_takes_the_answer_columns_of_verify(self):
        answers = frame(
            """SELECT array(1, 3) AS piles, named_struct('after', array(1, 1)) AS model, 0.2 AS p,
                      'Not <1, 1> but <2, 2>.' AS reply, 'no idea' AS action, 'Ann' AS who"""
        )
        for expected, keywords in (
            ("optimal", {"move": "model.after"}),
            ("malformed_output", {"move_column": "action"}),
            ("wrong_answer", {"winner_column": "p", "threshold": 0.5}),
            ("correct", {"winner_column": "who", "words": "Ann,Bob"}),
            ("optimal", {"answer_column": "reply", "answer_pattern": r"<(?P<pile>\d+), (?P<take>\d+)>"}),
        ):
            with self.subTest(keywords):
                self.assertEqual(nimsum.grade(answers, variant="nim", **keywords).first().grade, expected)

    def test_an_answer_that_cannot_be_checked_never_passes(self):
        answers = frame("SELECT 'misere-nim' AS variant, array(2) AS piles, 'first' AS who, 2 AS value")
        row = nimsum.grade(answers, winner_column="who", grundy_column="value", on_reject="keep").first()
        self.assertEqual((row.grade, row.reject_reason), (None, "ungradable"))


class Sessions(Case):
    def test_bad_arguments_are_ordinary_errors(self):
        positions = spark.sql("SELECT array(1) AS piles, named_struct('a', 1) AS s")
        broken = self.folder / "broken.rules"
        broken.write_text("void part(long n) { mvoe(n); }")
        for error, words, keywords in (
            (ValueError, "no variant column.*Name one with variant_column", {"variant": None}),
            (ValueError, "variant: .*'nym'", {"variant": "nym"}),
            (ValueError, "no column 'heap'.*Correct piles_column", {"piles_column": "heap"}),
            (ValueError, "the fields of 's' are 'a'", {"piles_column": "s.b"}),
            (ValueError, "add 'ply': expected winning_count", {"add": "ply"}),
            (ValueError, "variant and variant_column exclude", {"variant_column": "s"}),
            (ValueError, "max_table is 4611686018427387904", {"max_table": 2**62}),
            (ValueError, "expected 'fail' or 'keep'", {"on_reject": "drop"}),
            (ValueError, "(?s)broken.rules.*mvoe", {"game": {"g": broken}}),
            (FileNotFoundError, "gone.rules", {"game": {"g": "gone.rules"}}),
            (TypeError, "piles_column is .*expected a str", {"piles_column": F.col("piles")}),
            (TypeError, "expected a list of names", {"pile_columns": F.col("piles")}),
        ):
            with self.subTest(words), self.assertRaisesRegex(error, words) as caught:
                nimsum.label(positions, **{"variant": "nim", **keywords})
            self.assertNotRegex(str(caught.exception), r"\tat |--[a-z]")
        with self.assertRaisesRegex(ValueError, "name the column to grade"):
            nimsum.grade(positions, variant="nim")
        with self.assertRaisesRegex(TypeError, "expected a PySpark DataFrame"):
            nimsum.label([[1, 2]])

    def test_sql_works_from_any_thread_and_after_more_jars(self):
        nimsum.register(spark)
        if REMOTE:
            # It makes the server load nimsum's classes again.
            other = self.folder / "other.jar"
            other.write_bytes(b"PK\5\6" + bytes(18))
            spark.addArtifacts(str(other))
        # Spark works out the columns of a sorted head on the driver.
        query = """SELECT nimsum.label('nim', array(id, 1)).grundy, nimsum.grade('nim', id, '1:0')
                   FROM (SELECT * FROM range(2, 9) ORDER BY id)"""
        with ThreadPoolExecutor() as threads:
            self.assertEqual(tuple(threads.submit(lambda: spark.sql(query).head()).result()), (3, "optimal"))

    def test_sql_refuses_what_spark_cannot_do(self):
        nimsum.register(spark)
        with self.assertRaisesRegex(Exception, "cannot pass named arguments"):
            spark.range(1).select(F.expr("nimsum.winner('nim', piles => id)")).collect()
        with self.assertRaisesRegex(Exception, r"cannot describe.*nimsum.label\(variant"):
            spark.sql("DESCRIBE FUNCTION nimsum.label").collect()
