"""Bids the card nearest to the prize plus its argument."""

import sys

above = float(sys.argv[1]) if sys.argv[1:] else 0
for line in sys.stdin:
    prize, *hand = map(int, line.split())
    print(min((abs(card - prize - above), card) for card in hand)[1], flush=True)
