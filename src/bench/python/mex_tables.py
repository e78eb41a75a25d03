"""subtraction:2,5,7 for --protocol cases, with a new table for each pile.

The argument says how often to do that work.
"""

import sys


def grundy(pile: int) -> int:
    table: list[int] = []
    for size in range(pile + 1):
        seen = {table[size - take] for take in (2, 5, 7) if take <= size}
        table.append(min({0, 1, 2, 3} - seen))
    return table[pile]


def main() -> None:
    rounds = int(sys.argv[1])
    numbers = map(int, sys.stdin.read().split())
    for _ in range(next(numbers)):
        total = 0
        for _ in range(next(numbers)):
            pile = next(numbers)
            total ^= max(grundy(pile) for _ in range(rounds))
        print("Yes" if total else "No")


if __name__ == "__main__":
    main()
