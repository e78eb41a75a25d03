# Python allows only a thousand nested calls.
from functools import cache


@cache
def value(takes: tuple[int, ...], size: int) -> int:
    seen = {value(takes, size - take) for take in takes if take <= size}
    return min(set(range(len(seen) + 1)) - seen)


for _ in range(int(input())):
    _, *takes = map(int, input().split())
    _, *piles = map(int, input().split())
    total = 0
    for pile in piles:
        total ^= value(tuple(takes), pile)
    print("Win" if total else "Lose")
