"""Tests `nimsum.solve` of the installed package. .ci/checks/python-solve runs them."""

import contextlib
import io
import itertools
import multiprocessing
import os
import pickle
import random
import signal
import subprocess
import sys
import tempfile
import threading
import time
import unittest
from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal
from functools import cache, reduce
from operator import xor
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
from nimsum import LegalMove, Solution, solve

GAMES = Path(__file__).resolve().parents[3] / "jobs/examples/games"
CRAM = {"cram": GAMES / "cram.rules"}
TAKES = {"nim": range(1, 99), "misere-nim": range(1, 99), "subtraction:2,5": (2, 5)}
# Says that it has begun, and then looks through 5*10^11 moves.
ENDLESS = """void part(long n) {
  if (n == 5000 || n == 1000000) System.out.println("searching");
  for (long left = 0; left < n; left++) move(left);
}"""


def options(variant, piles):
    """Each move as text, with the piles after it."""
    return {
        f"{index + 1}:{pile - take}": (*piles[:index], pile - take, *piles[index + 1 :])
        for index, pile in enumerate(piles)
        for take in TAKES[variant]
        if take <= pile
    }


@cache
def wins(variant, piles):
    after = options(variant, piles).values()
    return any(not wins(variant, option) for option in after) if after else variant == "misere-nim"


@cache
def grundy(variant, piles):
    seen = {grundy(variant, option) for option in options(variant, piles).values()}
    return next(value for value in itertools.count() if value not in seen)


def nim_positions(seed, count):
    dice = random.Random(seed)
    return [[dice.randrange(1000) for _ in range(4)] for _ in range(count)]


def solves_nim(seed, count=5000):
    positions = nim_positions(seed, count)
    return [each.grundy for each in solve("nim", positions)] == [reduce(xor, piles) for piles in positions]


def children(parent=None):
    listing = subprocess.run(["ps", "-A", "-o", "pid=,ppid=,args="], capture_output=True, text=True).stdout
    rows = [line.split(maxsplit=2) for line in listing.splitlines()]
    return [int(pid) for pid, ppid, args in rows if int(ppid) == (parent or os.getpid()) and "nimsum.jar" in args]


def has_ended(pid):
    for _ in range(300):
        state = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True, text=True).stdout.strip()
        if not state or state.startswith("Z"):
            return True
        time.sleep(0.1)
    os.kill(pid, signal.SIGKILL)
    return False


class Case(unittest.TestCase):
    def file(self, text):
        folder = tempfile.TemporaryDirectory(suffix=" é")
        self.addCleanup(folder.cleanup)
        path = Path(folder.name, "file")
        path.write_text(text)
        return path

    def refuses(self, words, *arguments, error=ValueError, **keywords):
        with self.assertRaises(error, msg=words) as raised:
            solve(*arguments, **keywords)
        self.assertIn(words, str(raised.exception))
        self.assertNotIn("--", str(raised.exception))


class Answers(Case):
    cases = [(variant, piles) for variant in TAKES for piles in itertools.product(range(8), range(5), range(3))]

    def test_one_position(self):
        solution = solve("nim", [3, 4, 5])
        self.assertEqual(solution, Solution("first", 2, "1:1", 1, 2))
        self.assertEqual(repr(solve("nim", [3, 3])), "Solution(winner='second', grundy=0)")
        with self.assertRaises(AttributeError):
            solution.winner = "second"
        self.assertNotIn("pyspark", sys.modules)

    def test_labels_agree_with_a_search(self):
        added = ["legal_moves", "legal_count", "winning_count"]
        solutions = solve(*zip(*self.cases), moves="all", add=added)
        self.assertEqual(len(solutions), len(self.cases))
        for (variant, piles), solution in zip(self.cases, solutions):
            legal = {LegalMove(move, left, not wins(variant, left)) for move, left in options(variant, piles).items()}
            winning = {move.move for move in legal if move.wins}
            self.assertEqual(solution.winner, "first" if wins(variant, piles) else "second")
            self.assertEqual(solution.grundy, None if variant == "misere-nim" else grundy(variant, piles))
            self.assertIn(solution.move, winning or {None})
            self.assertEqual((set(solution.moves), solution.winning_count), (winning, len(winning)))
            self.assertEqual((set(solution.legal_moves), solution.legal_count), (legal, len(legal)))
        self.assertEqual(set(pickle.loads(pickle.dumps(solutions))), set(solutions))

    def test_grades_agree_with_a_search(self):
        asked, expected = [], []
        for variant, piles in self.cases:
            won, legal = wins(variant, piles), options(variant, piles)
            for move, after in legal.items():
                asked += [(variant, piles, move), (variant, piles, after)]
                expected += ["lost" if not won else "blunder" if wins(variant, after) else "optimal"] * 2
            asked += [(variant, piles, None), (variant, piles, "1:9"), (variant, piles, piles)]
            expected += ["lost" if not won else "illegal" if legal else "optimal", "illegal", "illegal"]
        variants, positions, moves = zip(*asked)
        self.assertEqual([each.grade for each in solve(variants, positions, move=moves)], expected)

    def test_garbage_is_a_grade(self):
        loop = []
        loop.append(loop)
        garbage = ["(1, 4)", "2:1\n}", "\ud800\0", "é" * 2_000_000, 7, 1.5, True, b"2:1", {"pile": 2}, object(), loop]
        garbage += [[1, 1.5], [True, True], ["1", "1"], [1, None], [[1, 1]], [10**5000], {10**5000}, {1}]
        grades = [each.grade for each in solve("nim", [[1, 3]] * len(garbage), move=garbage)]
        self.assertEqual(grades, ["malformed_output"] * len(garbage))
        illegal = ["0:0", "9:0", "2:" + "9" * 30, [1, -1], [1, 2**64], []]
        self.assertEqual({solve("nim", [1, 3], move=move).grade for move in illegal}, {"illegal"})
        no_move = [None, "", "none", -1, float("nan"), pd.NA]
        self.assertEqual({solve("nim", [3, 3], move=move).grade for move in no_move}, {"lost"})
        self.assertIsNone(solve("nim", [3, 3]).grade)

    def test_no_text_is_an_exception(self):
        dice = random.Random(1)
        parts = [*"0123:+ -[],/.#|'\n", "point", "2147483648", "9223372036854775807", "1:", "2:"]
        texts = ["".join(dice.choices(parts, k=dice.randrange(7))) for _ in range(3000)]
        piles = ["nim", "staircase", "kayles", "wythoff", "moore:2", "split", "lasker", "misere-nim"]
        for variant, position in [*((variant, [2, 3]) for variant in piles), ("cram", "../..")]:
            solutions = solve(variant, [position] * len(texts), move=texts, game=CRAM)
            self.assertLessEqual({"illegal", "malformed_output"}, {each.grade for each in solutions})

    def test_options(self):
        self.assertEqual(solve("nim", [1, 3], moves="none", no_grundy=True, add="plies"), Solution("first", plies=3))
        cut = solve("nim", [1, 1, 1], moves="all", max_moves=2)
        self.assertEqual((cut.moves, cut.moves_truncated), (("1:0", "2:0"), True))
        graph = {"line": self.file("from,to\n2,1\n1,0\n")}
        self.assertEqual([each.grundy for each in solve("graph:line", [[0], [1], [2]], graph=graph)], [0, 1, 0])

    def test_params(self):
        for params in "2,5", [2, 5], range(2, 6, 3):
            self.assertEqual(solve("subtraction", [[5]], params=params)[0].grundy, 2)
        each = solve(["subtraction", "bash", "nim"], [[5]] * 3, params=pd.Series(["2,5", "3", None]))
        self.assertEqual([solution.grundy for solution in each], [2, 1, 5])
        self.refuses("may be the same for all", "bash", [[5], [5]], params=pd.Series([2, 3]))
        self.refuses("may be the same for all", ["bash", "bash"], [[5], [5]], params=[2, 3])
        self.refuses("params: 2.5 is not a whole", "bash", [5], params=2.5)

    def test_boards(self):
        self.assertEqual(solve("cram", "../..", game=CRAM).winner, "second")
        boards = ["..", "....", ["..", ".."]]
        self.assertEqual([each.grundy for each in solve("cram", boards, game=CRAM)], [1, 2, 0])
        moves = [".##.", ["##.."], "#..#", [1, 2], None]
        grades = [each.grade for each in solve("cram", ["...."] * 5, move=moves, game=CRAM)]
        self.assertEqual(grades, ["optimal", "blunder", "illegal", "malformed_output", "illegal"])
        self.refuses("played on a board", "cram", [1, 2], game=CRAM)
        self.refuses("looks like a board", "nim", "../..")


class Inputs(Case):
    def test_kinds_of_one_position(self):
        kinds = [tuple, iter, np.array, pd.Series, pa.array, lambda piles: [np.uint8(pile) for pile in piles]]
        for kind in *kinds, lambda piles: np.array(piles, "float32"), str:
            self.assertEqual(solve("nim", kind([3, 4, 5])).grundy, 2)
        self.assertEqual(solve("nim", np.array([2**63 - 1, 1])).grundy, 2**63 - 2)

    def test_kinds_of_list(self):
        kinds = [tuple, iter, np.array, pd.Series, pa.array, lambda rows: pa.chunked_array([rows])]
        kinds += [lambda rows: pd.Series(map(np.array, rows)), lambda rows: map(iter, rows)]
        kinds += [lambda rows: map(str, rows)]
        for kind in kinds:
            solutions = solve(np.array(["nim", "nim"]), kind([[1, 2], [3, 3]]), move=kind([[1, 1], [0, 3]]))
            self.assertEqual([(each.grundy, each.grade) for each in solutions], [(3, "optimal"), (0, "lost")])

    def test_nothing_is_guessed(self):
        self.assertEqual(solve("nim", []), [])
        self.assertEqual(solve("nim", [[]]), [Solution("second", 0)])
        self.refuses("may be a position, or one pile", "nim", "3 4 5".split())
        for position in 3, None, {3, 4}, {"piles": [3]}, b"34", pd.DataFrame({"a": [1]}):
            self.refuses("expected piles", "nim", position, error=TypeError)
        self.refuses("move has length 1", "nim", [[1], [2]], move=["1:0"])
        self.refuses("one for each", "nim", [[1], [2], [3]], move="1:0", error=TypeError)
        self.refuses("not in a list", ["nim", "nim"], [1, 2])

    def test_nothing_is_rounded(self):
        for pile, words in [
            (1.5, "pile 1.5 is not a whole number"),
            (Decimal("1.5"), "is not a whole number"),
            (Decimal("1e999999"), "beyond the limit"),
            (True, "pile True is not a whole number"),
            (np.True_, "pile True is not a whole number"),
            (float("nan"), "pile 2 is missing"),
            (float("inf"), "pile inf is not a whole number"),
            (2.0**53, "may have been rounded"),
            (np.float32(2**24 + 1), "may have been rounded"),
            (-1, "pile '-1' is negative"),
            (2**63, "larger than the limit"),
            (10**5000, "beyond the limit"),
        ]:
            self.refuses(words, "nim", [1, pile])
        self.refuses("pile '2' is text", "nim", [[1, "2"]])
        self.assertEqual(solve("nim", [Decimal(2**63 - 1), Decimal("1.0")]).grundy, 2**63 - 2)

    def test_errors_name_the_index_and_leave_the_process_usable(self):
        solve("nim", [1])
        before = children()
        self.refuses("position at index 5000: pile '-4'", "nim", [[1]] * 5000 + [[-4], [-5]])
        self.refuses("position at index 1: the position is missing", "nim", [[1], None])
        self.refuses("position at index 1: the variant is no text", ["nim", None], [[1], [1]])
        self.refuses("'nmi'", "nmi", [1])
        self.refuses("add 'plys'", "nim", [1], add=["plys"])
        self.refuses("moves is '1:0'", "nim", [1], moves="1:0")
        self.refuses("max_moves is 0", "nim", [1], max_moves=0)
        self.refuses("no move to name", "pointing", [1], move="1:0")
        self.refuses("game: nowhere", "g", [1], game={"g": "nowhere"}, error=FileNotFoundError)
        self.refuses("from name to file", "g", [1], game="g=g.rules", error=TypeError)
        self.assertTrue(solves_nim(0))
        self.assertEqual(children(), before)

    def test_limits_are_spelled_as_keywords(self):
        self.refuses("max_table", "officers", [5000], max_table=100)
        self.refuses("max_positions", "cram", "..../..../....", game=CRAM, max_positions=2)
        self.refuses("max_table is 1099511627776", "nim", [1], max_table=2**40)
        self.assertEqual(solve("officers", [5000]).winner, solve("officers", [5000], max_table=5000).winner)


class Process(Case):
    def endless_search(self, once_begun):
        class Notes(io.StringIO):
            def write(self, text):
                once_begun()

        with contextlib.redirect_stderr(Notes()):
            solve("g", [1_000_000], game={"g": self.file(ENDLESS)})

    def python(self, code, **environment):
        process = subprocess.Popen(
            [sys.executable, "-W", "error", "-c", f"import nimsum, os, signal, sys\n{code}"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            env={**os.environ, **environment},
            start_new_session=True,
        )
        self.addCleanup(process.__exit__, None, None, None)
        self.addCleanup(process.kill)
        return process

    def test_threads(self):
        with ThreadPoolExecutor(8) as threads:
            self.assertTrue(all(threads.map(solves_nim, range(40), itertools.cycle([1, 5000]))))
        self.assertEqual(len(children()), 1)

    def test_fork_while_another_thread_is_solving(self):
        solve("nim", [1])
        before, done = children(), threading.Event()
        with ThreadPoolExecutor(1) as threads:
            busy = threads.submit(lambda: all(solves_nim(0) for _ in iter(done.is_set, True)))
            try:
                with multiprocessing.get_context("fork").Pool(2) as workers:
                    self.assertTrue(all(workers.map_async(solves_nim, range(4)).get(60)))
                    self.assertEqual(workers.apply(solve, ("nim", [3, 3])), Solution("second", 0))
            finally:
                done.set()
            self.assertTrue(busy.result())
        self.assertEqual(children(), before)

    def test_an_interrupted_call_leaves_nothing_behind(self):
        # A shell starts a job in the background with this signal ignored.
        signal.signal(signal.SIGINT, signal.default_int_handler)
        with self.assertRaises(KeyboardInterrupt):
            self.endless_search(lambda: os.kill(os.getpid(), signal.SIGINT))
        self.assertEqual(children(), [])
        self.assertTrue(solves_nim(1))

    def test_a_death_is_reported_and_mended(self):
        with self.assertRaisesRegex(RuntimeError, "killed by signal 9"):
            self.endless_search(lambda: [os.kill(pid, signal.SIGKILL) for pid in children()])
        self.assertTrue(solves_nim(2))

    def test_ctrl_c_spares_java_and_the_end_of_python_does_not(self):
        process = self.python(
            "nimsum.solve('nim', [1]); signal.signal(signal.SIGINT, lambda *_: None); print(flush=True); input()\n"
            "os.killpg(0, signal.SIGINT); print(nimsum.solve('nim', [1]).winner, flush=True); input()"
        )
        process.stdout.readline()
        [java] = children(process.pid)
        print(file=process.stdin, flush=True)
        self.assertEqual(process.stdout.readline(), "first\n")
        self.assertEqual(children(process.pid), [java])
        self.assertEqual(process.communicate("\n"), ("", ""))
        self.assertTrue(has_ended(java))

    def test_a_search_ends_when_python_is_killed(self):
        process = self.python(f"nimsum.solve('g', [1_000_000], game={{'g': {str(self.file(ENDLESS))!r}}})")
        self.assertEqual(process.stderr.readline(), "searching\n")
        [java] = children(process.pid)
        process.kill()
        self.assertTrue(has_ended(java))

    def test_no_java(self):
        _, printed = self.python("nimsum.solve('nim', [1])", JAVA_HOME="/nowhere").communicate()
        self.assertRegex(printed.splitlines()[-1], "^RuntimeError: .*Java")

    def test_large_requests_and_answers(self):
        solutions = solve("nim", [(pile, 1) for pile in range(300_000)], moves="none")
        self.assertTrue(all(each.grundy == pile ^ 1 for pile, each in enumerate(solutions)))
        self.assertEqual(len(solutions), 300_000)
        long_rows = [[10**18] * 100_000 + [pile] for pile in range(4)]
        self.assertEqual([each.grundy for each in solve("nim", long_rows)], [0, 1, 2, 3])
        self.assertEqual(len(solve("nim", [50_000], add="legal_moves", max_moves=10**6).legal_moves), 50_000)

    def test_an_edited_rule_file_is_read_again(self):
        rules = self.file("")
        for take in 1, 2:
            rules.write_text(f"void part(long n) {{ if (n >= {take}) move(n - {take}); }}")
            self.assertEqual(solve("g", [2], game={"g": rules}).grundy, 2 // take % 2)
        rules.write_text("void part(")
        self.refuses(str(rules), "g", [2], game={"g": rules})

    def test_a_wrong_formula_is_refused_each_time(self):
        rules = self.file("void part(long n) { if (n > 0) move(n - 1); }\nlong grundy(long n) { return n; }")
        for _ in range(2):
            self.refuses("formula", "g", [10**12], game={"g": rules})

    def test_what_rules_print_goes_to_stderr(self):
        rules = self.file('void part(long n) { System.out.println("{}".repeat(99_999)); if (n > 0) move(0); }')
        with contextlib.redirect_stderr(io.StringIO()) as printed:
            self.assertEqual([each.grundy for each in solve("g", [[0], [7]], game={"g": rules})], [0, 1])
        self.assertIn("{}" * 99_999, printed.getvalue())

    def test_one_process_serves_any_number_of_options(self):
        solve("nim", [1])
        before = children()
        graphs = [{"g": self.file(f"from,to\n{vertex},0\n99,0\n")} for vertex in range(1, 21)]
        for index in [*range(20), *range(20), *reversed(range(20))]:
            solution = solve("graph:g", [index + 1], graph=graphs[index], moves="all", max_moves=index + 1)
            self.assertEqual(solution.grundy, 1)
        self.assertEqual(children(), before)
