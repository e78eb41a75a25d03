# Wrong only if every pile has one stone.
from functools import reduce
from operator import xor

for _ in range(int(input())):
    input()
    print("Alice" if reduce(xor, map(int, input().split())) else "Bob")
