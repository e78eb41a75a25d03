"""Plays whole games against nimsum, which answers one request at a time: python3 play.py [GAMES]"""

import json
import random
import subprocess
import sys
import time
from pathlib import Path
from typing import Any

NIMSUM = str(Path(__file__).resolve().parent.parent / "nimsum")
COMMAND = [NIMSUM, "solve", "nim", "--protocol", "jsonl", "--add", "legal_moves"]


def ask(**request: object) -> Any:
    global requests
    requests += 1
    assert oracle.stdout
    print(json.dumps(request), file=oracle.stdin, flush=True)
    answer = json.loads(oracle.stdout.readline())
    if "error" in answer:
        raise ValueError(answer["error"])
    return answer


def play(piles: list[int]) -> bool:
    """Returns whether nimsum, moving second, beats an agent that moves at random."""
    nimsum_to_move = False
    while moves := ask(piles=piles)["legal_moves"]:
        winning = [move for move in moves if move["wins"]]
        piles = random.choice(winning if nimsum_to_move and winning else moves)["piles"]
        nimsum_to_move = not nimsum_to_move
    return not nimsum_to_move


games, requests = int(sys.argv[1]) if len(sys.argv) > 1 else 1000, 0
with subprocess.Popen(COMMAND, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as oracle:
    print("The grade of taking all of pile 4:", ask(piles=[1, 3, 5, 6], move="4:0")["grade"])
    start = time.perf_counter()
    wins = sum(play([1, 3, 5, 7]) for _ in range(games))
    seconds = time.perf_counter() - start
print(f"nimsum won {wins} of {games} games, at {requests / seconds:,.0f} requests a second")
sys.exit(wins < games)
