# Takes the first number for the smaller one.
from math import isqrt

low, high = map(int, input().split())
gap = high - low
print("Second" if low == (gap + isqrt(5 * gap * gap)) // 2 else "First")
