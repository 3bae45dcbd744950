"""What the tests of the arena's commands share."""

import contextlib
import shlex
import sqlite3
import sys

from program import wait_until

# A bot for Back to the Code that claims as many cells of its row as its argument says.
WALKER = """\
import sys
opponents = int(input())
steps, start = int(sys.argv[1]), None
for turn in range(1, 1000):
    input()
    x, y, _ = map(int, input().split())
    for _ in range(opponents + 20):
        input()
    if turn == int(sys.argv[2]):
        sys.exit("=the walker's last words")
    start = x if start is None else start
    print(start + (steps if start < 17 else -steps), y, flush=True)
"""
CLASS_PLAYER = """\
import math
class Player:
    def __init__(self, player_idx, **rest):
        self.seat = player_idx
    def play(self, unit_id, **rest):
        return [(1, math.pi / 4 - self.seat * math.pi / 2)] * len(unit_id[self.seat])
"""


def script(landgrab, name, source):
    """The start of a BOT string that runs this Python source."""
    (landgrab.folder / name).write_text(source)
    return f"{shlex.quote(sys.executable)} -S {shlex.quote(name)}"


def walker(landgrab, steps, crash_in=0):
    return f"{script(landgrab, 'walker.py', WALKER)} {steps} {crash_in}"


def loner(landgrab):
    """A bot that fails if another copy of it is running."""
    lock = (
        "import fcntl, time\nlock = open('lock', 'w')\n"
        "fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)\ntime.sleep(0.1)\n"
    )
    return script(landgrab, "loner.py", lock + WALKER) + " 1 0"


def query(path, sql, *values):
    with contextlib.closing(sqlite3.connect(f"file:{path}?mode=rw", uri=True, timeout=30)) as db:
        rows = db.execute(sql, values).fetchall()
        db.commit()
        return rows


def games_in(path):
    """Every stored game, but for its think times."""
    return query(
        path,
        "SELECT game, seat, label, score, status, seed, variant, turns"
        " FROM seats JOIN games ON game = number ORDER BY game, seat",
    )


def count_games(path):
    try:
        return query(path, "SELECT count(*) FROM games")[0][0]
    except sqlite3.OperationalError:  # It is not made yet.
        return 0


def wait_for_games(path, count):
    wait_until(lambda: count_games(path) >= count, seconds=60)


def by_bot(rows):
    return {row["bot"]: row for row in rows}
