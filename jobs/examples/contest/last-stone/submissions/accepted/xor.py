from functools import reduce
from operator import xor

for _ in range(int(input())):
    input()
    piles = [int(word) for word in input().split()]
    all_ones = max(piles) == 1
    print("Alice" if all_ones == (reduce(xor, piles) == 0) else "Bob")
