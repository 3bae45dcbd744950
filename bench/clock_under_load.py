"""Counts false timeouts on an overloaded machine.

    python3 bench/clock_under_load.py [PROGRAM]

On each core, a bot that computes for 45 ms a round plays Back to the Code under the default clock,
beside three busy processes in sessions of their own. Then a bot that spins and one that sleeps
past the clock play under the same load, and should be out.
"""

import collections
import itertools
import json
import os
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[1]
PROGRAM = sys.argv[1] if len(sys.argv) > 1 else str(ROOT / "build/landgrab")
CORES = sorted(os.sched_getaffinity(0))
TURNS = 5000
BOT = """
import sys, time
lines = int(input()) + 21
while sys.stdin.readline():
    for _ in range(lines): input()
    end = time.process_time() + {compute}
    while time.process_time() < end: pass
    time.sleep({sleep})
    print("0 0", flush=True)
"""


def on_core(core: int, *command: str) -> list[str]:
    return ["taskset", "-c", str(core), *command]


def play(core: int, seed: int, compute: float = 0, sleep: float = 0) -> dict[str, Any]:
    bot = shlex.join([sys.executable, "-c", BOT.format(compute=compute, sleep=sleep)])
    command = on_core(core, PROGRAM, "play", "bttc", bot, "nearest", f"--seed={seed}", "--json")
    result = json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=False).stdout)
    seat = result["players"][0]
    return {**seat, "turns": seat.get("failed_turn", result["turns"])}


def play_share(core: int) -> list[dict[str, Any]]:
    games: list[dict[str, Any]] = []
    seeds = itertools.count(1000 * core)
    while sum(game["turns"] for game in games) < TURNS / len(CORES):
        games.append(play(core, next(seeds), compute=0.045))
    return games


def main() -> None:
    loop = ["sh", "-c", "while [ -d /proc/$PPID ]; do :; done"]
    busy = [subprocess.Popen(on_core(core, *loop), start_new_session=True) for core in CORES * 3]
    try:
        with ThreadPoolExecutor(len(CORES)) as pool:
            games = list(itertools.chain(*pool.map(play_share, CORES)))
        statuses = dict(collections.Counter(game["status"] for game in games))
        print(f"45 ms a round: {sum(game['turns'] for game in games)} turns, games {statuses}")
        print(f"longest wait for a core: {max(g['think_ms']['wait_max'] for g in games):.0f} ms")
        print("spinning for 200 ms:", play(CORES[0], 1, compute=0.2)["status"])
        print("sleeping for 200 ms:", play(CORES[0], 1, sleep=0.2)["status"])
    finally:
        for process in busy:
            process.kill()


if __name__ == "__main__":
    main()
