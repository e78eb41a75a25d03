for _ in range(int(input())):
    _, *takes = map(int, input().split())
    _, *piles = map(int, input().split())
    values: list[int] = []
    for size in range(max(piles) + 1):
        seen = {values[size - take] for take in takes if take <= size}
        values.append(next(value for value in range(len(seen) + 1) if value not in seen))
    total = 0
    for pile in piles:
        total ^= values[pile]
    print("Win" if total else "Lose")
