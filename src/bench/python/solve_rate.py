"""Prints the seconds that nimsum.solve takes for small Nim positions: solve_rate.py list|graded|single COUNT"""

import random
import sys
import time
from functools import reduce
from operator import xor

from installed import installed_nimsum


def measure(way: str, count: int) -> float:
    from nimsum import solve

    dice = random.Random(1)
    positions = [[dice.randrange(100) for _ in range(dice.randint(3, 5))] for _ in range(count)]
    moves = [f"1:{piles[0] // 2}" for piles in positions]
    solve("nim", [1])  # Starts Java.
    start = time.perf_counter()
    if way == "single":
        solutions = [solve("nim", piles) for piles in positions]
    else:
        solutions = solve("nim", positions, move=moves) if way == "graded" else solve("nim", positions)
    seconds = time.perf_counter() - start
    if [solution.grundy for solution in solutions] != [reduce(xor, piles) for piles in positions]:
        sys.exit("a Grundy value is wrong")
    return seconds


with installed_nimsum():
    print(measure(sys.argv[1], int(sys.argv[2])))
