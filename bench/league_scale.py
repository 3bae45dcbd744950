"""Measures a league at scale, in processor time.

    python3 bench/league_scale.py [PROGRAM]

First a course of 300 students in 80 teams, whose 2,000 versions come one by one among 100,000
games. Then `league show` on 200 versions and a million games. Most of those games are made up and
written straight into the database, since only their number matters. Last, `league run` beside a
plain tournament of the same bots, which all take the same time to think.
"""

import contextlib
import os
import random
import sqlite3
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
PROGRAM = Path(sys.argv[1] if len(sys.argv) > 1 else ROOT / "build/landgrab").resolve()

# Blocks of four games, in which four different versions rotate through the seats.
SEATS = ", ".join(
    f"(first + step * ((n + {seat}) % 4)) % 200,"
    f" 1000 + (first + step * ((n + {seat}) % 4)) % 200 + abs(random() % 500), 0.1, 0.2"
    for seat in range(4)
)
MADE_UP_GAMES = f"""
WITH RECURSIVE numbers(n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM numbers LIMIT 1000000)
INSERT INTO games SELECT n, n / 4 * 4, n / 4 % 25, n / 4, 100, 'days', NULL, 0, {SEATS}
FROM (SELECT n, n / 100 % 200 AS first, 1 + n / 4 % 49 AS step FROM numbers)
"""


def landgrab(*words: object) -> tuple[float, float]:
    """Its processor seconds and its peak megabytes."""
    with subprocess.Popen([PROGRAM, *map(str, words)], stdout=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        sys.exit(f"landgrab {words} failed")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1000


def make_up_history(database: sqlite3.Connection, teams: int, versions: int, games: int) -> None:
    """Each new version plays blocks against those that are active at its time."""
    draw = random.Random(1)
    active: dict[int, int] = {}
    numbers = [0] * teams
    strengths = [draw.gauss(0, 30) for _ in range(versions)]
    game = 0
    for entrant in range(versions):
        team = entrant if entrant < teams else draw.randrange(teams)
        active[team] = entrant
        numbers[team] += 1
        name, number = f"team{team}", numbers[team]
        database.execute(
            "INSERT INTO entrants VALUES (?, ?, 'idle')", (entrant, f"{name}@{number}")
        )
        row = entrant, name, number, name, entrant < teams
        database.execute("INSERT INTO versions VALUES (?, ?, ?, ?, 1, 'replaced', ?)", row)
        while entrant >= teams and game < games * (entrant + 1 - teams) / (versions - teams):
            rivals = [other for other in active.values() if other != entrant]
            line_up, block = [entrant, *draw.sample(rivals, draw.randint(1, 3))], game
            for shift in range(len(line_up)):
                seats: list[float | None] = []
                for bot in line_up[shift:] + line_up[:shift]:
                    seats += [bot, max(0, round(draw.gauss(200 + strengths[bot], 40))), 0.1, 0.2]
                seats += [None] * (16 - len(seats))
                sql = f"INSERT INTO games VALUES (?, ?, 0, 1, 350, '', NULL, 0{', ?' * 16})"
                database.execute(sql, (game, block, *seats))
                game += 1


def measure_course(teams: int = 80) -> None:
    landgrab("league", "create", "course", "bttc", "--players", "2,3,4", "--seed", 1)
    students = [f"{number},Student {number},team{number % teams}" for number in range(300)]
    Path("roster.csv").write_text("\n".join(["id,name,team", *students]))
    landgrab("league", "roster", "course", "roster.csv")
    with contextlib.closing(sqlite3.connect("course/league.db")) as database, database:
        make_up_history(database, teams, 2000 - teams, 99_000)
    # The last versions play real games, so that there are replays to publish.
    for team in range(teams):
        landgrab("league", "add", "course", f"team{team}", f"random:back={team / 1e5:.5f}")
    landgrab("league", "run", "course", "--games", 1000)
    for flags in (), ("--all",):
        runs = [landgrab("league", "show", "course", *flags) for _ in range(3)]
        seconds, megabytes = map(statistics.median, zip(*runs, strict=True))
        print(
            " ".join(["league show", *flags]) + f", a course: {seconds:.2f} s, {megabytes:.0f} MB"
        )
    publishing, _ = landgrab("league", "publish", "course", "-o", "site", "--teams", "teams")
    files = [path for folder in ("site", "teams") for path in Path(folder).rglob("*.*")]
    written = sum(path.stat().st_size for path in files) / 1e6
    replays = sum(path.parent.name == "games" for path in files)
    print(f"league publish, a course: {publishing:.1f} s, {written:.0f} MB with {replays} replays")


def measure_show() -> None:
    grid = ["--days", "50,100,500,1000,2000", "--spawn", "1,2,5,10,20"]
    landgrab("league", "create", "large", "voronoi", *grid)
    for version in range(200):
        landgrab("league", "add", "large", f"team{version % 40}", f"fan:reach=0.{500 + version}")
    with contextlib.closing(sqlite3.connect("large/league.db")) as database, database:
        database.execute(MADE_UP_GAMES)
        database.execute("UPDATE versions SET anchor = version = 1")
    runs = [landgrab("league", "show", "large", "--all", "--json") for _ in range(3)]
    seconds, megabytes = map(statistics.median, zip(*runs, strict=True))
    print(f"league show, 200 versions and 1,000,000 games: {seconds:.2f} s, {megabytes:.0f} MB")


def measure_scheduling(count: int, games: int = 10_000) -> None:
    bots = [f"random:back=0.{index:06}" for index in range(count)]
    league = f"league-{count}"
    landgrab("league", "create", league, "bttc", "--seed", 1)
    for index, bot in enumerate(bots):
        landgrab("league", "add", league, f"bot{index}", bot)
    ratios = []
    for repeat in range(5):
        size = ["--games", games, "--jobs", 1]
        plain, _ = landgrab("tournament", "bttc", *bots, *size, "--out", f"{count}-{repeat}.db")
        ratios.append(landgrab("league", "run", league, *size)[0] / plain)
    print(
        f"league run, {count} bots: {statistics.median(ratios):.2f} of a tournament's time"
        f" ({min(ratios):.2f} to {max(ratios):.2f}; {1e6 * plain / games:.0f} us a game)"
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        measure_course()
        measure_show()
        measure_scheduling(8)
        measure_scheduling(100)
