"""Times landgrab beside the 2022 simulator, in a checkout of the class's repository.

    scripts/bench --class CHECKOUT

That script installs what the simulator and its players import.
"""

import os
import re
import statistics
import subprocess
import sys
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
MARCHER = ROOT / "bench/bots/marcher.py"

# The simulator imports its GUI library even with --no_gui. Its default player becomes ours.
SIMULATOR = f"""
import runpy, sys, types
sys.modules["remi"] = types.SimpleNamespace(start=None)
sys.modules["voronoi_app"] = types.SimpleNamespace(VoronoiApp=None)
import voronoi_game
voronoi_game.DefaultPlayer = runpy.run_path({str(MARCHER)!r})["Player"]
runpy.run_path("main.py", run_name="__main__")
"""


def run(command: list[str]) -> tuple[float, float, str]:
    """Seconds by the clock, seconds of all processors, and the total scores."""
    before = os.times()
    start = time.perf_counter()
    text = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    wall = time.perf_counter() - start
    totals = re.findall(r"Total Score - (.*)", text)[0]
    return wall, sum(os.times()[2:4]) - sum(before[2:4]), totals


def compare(flags: str, repeats: int = 5) -> list[list[float]]:
    """The median wall and processor seconds: the simulator's, then landgrab's."""
    shared = ["--no_gui", "--disable_logging", *flags.split()]
    seats = [] if "-p1" in flags else [f"--player{seat}={MARCHER}" for seat in "1234"]
    commands = [
        [sys.executable, "-c", SIMULATOR, *shared],
        [str(ROOT / "build/landgrab"), "coms4444", "--python", sys.executable, *shared, *seats],
    ]
    runs = [[run(command) for command in commands] for _ in range(repeats)]
    totals = {result[2] for pair in runs for result in pair}
    if len(totals) != 1:
        sys.exit(f"The games differ: {totals}")
    return [
        [
            statistics.median(pair[side][0] for pair in runs),
            statistics.median(pair[side][1] for pair in runs),
        ]
        for side in (0, 1)
    ]


def show(work: str, unit: str, theirs: float, ours: float) -> None:
    print(f"{work}: {theirs:.2f} {unit} beside our {ours:.2f} {unit}, {theirs / ours:.1f}x")


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    os.chdir(sys.argv[1])
    os.environ["OMP_NUM_THREADS"] = "1"

    theirs, ours = compare("--last 50 --spawn 20 -p1 1 -p2 3 -p3 7 -p4 6")
    show("game 41, start to finish", "s", theirs[0], ours[0])

    # With players that do not think, all time past the start is the engine's and the host's.
    start = compare("--last 1 --spawn 5", repeats=3)
    whole = compare("--last 1001 --spawn 5", repeats=1)
    for index, measure in enumerate(["by the clock", "of processor time"]):
        a_day = [whole[side][index] - start[side][index] for side in (0, 1)]
        show(f"a day of 1000 at spawn 5, {measure}", "ms", *a_day)


if __name__ == "__main__":
    main()
