"""Goofspiel, for `landgrab ... custom --referee-protocol relay`.

Each turn a prize is shown, and every player bids a card that it has not bid before. The highest bid
takes the prize, unless it is tied.
"""

import random
import sys

options = dict(word.split("=") for word in sys.argv[1:])
cards = range(1, int(options.get("cards", 13)) + 1)
seed = int(input().split()[1])  # ###Seed N
seats = range(int(input().split()[1]))  # ###Start PLAYERS
hands = [set(cards) for _ in seats]
points = [0 for _ in seats]

for prize in random.Random(seed).sample(cards, len(cards)):
    bids = [0 for _ in seats]
    for seat in seats:
        print(f"###Input {seat}")
        print(prize, *sorted(hands[seat]))
        print(f"###Output {seat} 1", flush=True)
        answer = input().strip()
        if answer in map(str, hands[seat]):
            bids[seat] = int(answer)
            hands[seat].remove(bids[seat])
        else:
            print(f"###Error {seat} {answer!r} is not in its hand")
    if bids.count(max(bids)) == 1:
        points[bids.index(max(bids))] += prize

places = sorted(set(points), reverse=True)
print("###End", *("".join(str(s) for s in seats if points[s] == place) for place in places))
