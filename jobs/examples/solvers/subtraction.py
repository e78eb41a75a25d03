"""Subtraction games with small piles, for --protocol jsonl: the winner, Grundy value and a move."""

import json
import sys
from functools import lru_cache, reduce
from itertools import count
from operator import xor


@lru_cache(maxsize=64)
def rules(params: str) -> tuple[list[int], list[int]]:
    """The takes of a set such as "1..3,7", and its Grundy values so far."""
    ranges = [[int(end) for end in part.split("..")] for part in params.split(",")]
    return [take for ends in ranges for take in range(ends[0], ends[-1] + 1)], []


def solve(params: str, piles: list[int]) -> dict[str, object]:
    takes, values = rules(params)
    for pile in range(len(values), max(piles, default=0) + 1):
        options = {values[pile - take] for take in takes if take <= pile}
        values.append(next(value for value in count() if value not in options))
    total = reduce(xor, (values[pile] for pile in piles), 0)
    moves = (
        f"{number}:{pile - take}"
        for number, pile in enumerate(piles, start=1)
        for take in takes
        if take <= pile and values[pile - take] == values[pile] ^ total
    )
    return {"winner": "first" if total else "second", "grundy": total, "move": next(moves, None)}


for line in sys.stdin:
    case = json.loads(line)
    print(json.dumps(solve(case["params"], case["piles"])), flush=True)
