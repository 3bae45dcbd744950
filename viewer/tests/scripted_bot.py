"""Plays Back to the Code to a script, and says and writes its argument in each round.

It surrounds nine cells, walks on, goes BACK 3 in its 20th turn, and gives a bad order in its 30th.
It needs room around its start.
"""

import sys

steps = [(1, 0)] * 4 + [(0, 1)] * 4 + [(-1, 0)] * 4 + [(0, -1)] * 7 + [(0, 0)] * 11
players = 1 + int(input())
for turn, (right, down) in enumerate(steps, 1):
    lines = [input() for _ in range(1 + players + 20)]
    x, y = map(int, lines[1].split()[:2])
    order = {20: "BACK 3", 30: "nonsense"}.get(turn, f"{x + right} {y + down}")
    print(f"{sys.argv[1]} in turn {turn}\n@cell 0 0 red", file=sys.stderr, flush=True)
    print(order, sys.argv[1], flush=True)
