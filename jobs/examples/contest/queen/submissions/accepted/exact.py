from math import isqrt

low, high = sorted(map(int, input().split()))
gap = high - low
print("Second" if low == (gap + isqrt(5 * gap * gap)) // 2 else "First")
