"""A starter bot for Back to the Code: it walks to the nearest neutral cell.

landgrab play bttc 'python3 examples/bttc_bot.py' nearest
"""

import sys

WIDTH, HEIGHT = 35, 20


def choose_target(x: int, y: int, rows: list[str]) -> tuple[int, int]:
    # Not the cell we stand on: if that is still neutral, a rival shares it and nobody gets it.
    neutral = [
        (column, row)
        for row in range(HEIGHT)
        for column in range(WIDTH)
        if rows[row][column] == "." and (column, row) != (x, y)
    ]
    return min(neutral, key=lambda cell: abs(cell[0] - x) + abs(cell[1] - y), default=(x, y))


def main() -> None:
    opponents = int(input())
    while sys.stdin.readline():  # The round's number, or nothing once the game is over.
        x, y, _back_left = map(int, input().split())
        for _ in range(opponents):
            input()  # Its x, y and backLeft.
        rows = [input() for _ in range(HEIGHT)]

        target_x, target_y = choose_target(x, y, rows)
        print(f"@cell {target_x} {target_y}", file=sys.stderr)  # Drawn into the replay.
        print(target_x, target_y, flush=True)


if __name__ == "__main__":
    main()
