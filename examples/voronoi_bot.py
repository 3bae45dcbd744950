"""A starter bot for Voronoi: each unit walks out from home along a ray of its own.

landgrab play voronoi 'python3 examples/voronoi_bot.py' fan random idle
"""

import math
import sys


def choose_move(seat: int, size: int, unit_id: int, x: float, y: float) -> tuple[float, float]:
    from_home = math.hypot(size - x if seat >= 2 else x, size - y if seat in (1, 2) else y)
    angle = math.radians(unit_id * 37 % 90 - seat * 90)
    return (1 if from_home < 0.45 * size else 0), angle


def main() -> None:
    _game, _version, seat, _days, _spawn, size, _rules = input().split()
    print("ready", flush=True)  # Or ask for more, as in "ready map yesterday".

    units: list[tuple[int, float, float]] = []
    for line in sys.stdin:
        keyword, *words = line.split()
        if keyword == "units" and words[0] == seat:
            triples = (words[at : at + 3] for at in range(2, len(words), 3))
            units = [(int(unit_id), float(x), float(y)) for unit_id, x, y in triples]
        elif keyword == "go":
            moves = [choose_move(int(seat), int(size), *unit) for unit in units]
            print(*(f"{distance} {angle}" for distance, angle in moves), flush=True)


if __name__ == "__main__":
    main()
