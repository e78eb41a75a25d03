# Tries every move, and there can be a billion in one pile.
from functools import reduce
from operator import xor


def is_lost(piles: list[int]) -> bool:
    return reduce(xor, piles) == (1 if max(piles) <= 1 else 0)


for _ in range(int(input())):
    input()
    piles = [int(word) for word in input().split()]
    wins = any(
        is_lost([*piles[:i], left, *piles[i + 1 :]])
        for i, pile in enumerate(piles)
        for left in range(pile)
    )
    print("Alice" if wins else "Bob")
