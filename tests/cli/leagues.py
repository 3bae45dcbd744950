"""What the tests of leagues and courses share. The league is always the folder L."""

import contextlib
import sys

from mock_bots import write

from arena import WALKER, query

DATABASE = "L/league.db"


def make(landgrab, *flags, game="bttc", **bots):
    """It is unconfined, so that the test runs where bubblewrap cannot."""
    landgrab("league", "create", "L", game, "--seed", 1, "--no-sandbox", *flags)
    for name, bot in bots.items():
        landgrab("league", "add", "L", name, bot)


def versions(landgrab, *flags):
    rows = landgrab.json("league", "show", "L", *flags)["standings"]
    return {f"{row['name']}@{row['version']}": row for row in rows}


def walker_folder(path, steps, source=WALKER):
    write(path / "walk.py", source)
    write(path / "bot.toml", f'run = "{sys.executable} -S walk.py {steps} 0"')
    return path


def corner_source(line="pass"):
    """A bot of Back to the Code that heads for a corner, and runs that line in each round."""
    return (
        "import os, sys\nplayers, turn = 1 + int(input()), 0\nwhile sys.stdin.readline():\n"
        f"    for _ in range(20 + players): input()\n    turn += 1\n    {line}\n"
        "    print(0, 0, flush=True)\n"
    )


def corner_bot(folder, line="pass"):
    write(folder / "bot.py", corner_source(line))
    return folder


@contextlib.contextmanager
def running(landgrab, *flags):
    log = landgrab.folder / "log"
    call = ["league", "run", "L", "--jobs", 1, *flags]
    with log.open("w") as file, landgrab.start(*call, stderr=file) as run:
        try:
            yield run, log
        finally:
            run.kill()


def seats_of(landgrab, label):
    sql = "SELECT count(*) FROM seats WHERE label = ?"
    return query(landgrab.folder / DATABASE, sql, label)[0][0]
