# Walks along the lost squares, one at a time.
from math import isqrt

low, high = sorted(map(int, input().split()))
gap = lost = 0
while lost < low:
    gap += 1
    lost = (gap + isqrt(5 * gap * gap)) // 2
print("Second" if (lost, lost + gap) == (low, high) else "First")
