#!/usr/bin/env python3
"""Measures versions of a bot in the same games, and prints what each gains over the one before.

`landgrab compare` stops as soon as it knows which bot is better. This plays a fixed number of
games, to tell by how much. Each game has a seed of its own, and the seat and the line-up rotate.
Finished games are kept in --out, so the same command resumes.
"""

import argparse
import json
import math
import os
import statistics
import subprocess
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from scipy import stats

PROGRAM = Path(__file__).resolve().parents[1] / "build/landgrab"
Record = dict[str, Any]


def arguments_of(args: argparse.Namespace, bot: str, number: int) -> list[str]:
    turn, seat = divmod(number, args.players)
    bots = [args.field[(turn + index) % len(args.field)] for index in range(args.players - 1)]
    bots.insert(seat, bot)
    options = [f"--seed={args.seed + number}"]
    for option in args.options:
        name, values = option.split("=")
        options.append(f"--{name}={values.split(',')[number % len(values.split(','))]}")
    return [args.game, *bots, *options]


def play(program: Path, arguments: list[str], seat: int, replay: Path | None) -> Record:
    call = [str(program.resolve()), "play", *arguments, "--json"]
    if replay:
        call.append(f"--replay={replay}")
    result = json.loads(subprocess.check_output(call))
    return {"arguments": arguments, "seat": seat, "players": result["players"]}


def measures_of(record: Record) -> dict[str, float]:
    rivals = list(record["players"])
    own = rivals.pop(record["seat"])
    return {
        "score": own["score"],
        "lead": own["score"] - statistics.mean(rival["score"] for rival in rivals),
        "first alone %": 100 * all(own["score"] > rival["score"] for rival in rivals),
    }


def margin(values: Sequence[float]) -> float:
    """Half the width of the 95% interval of their mean."""
    if len(values) < 2:
        return math.inf
    return float(stats.t.ppf(0.975, len(values) - 1) * stats.sem(values))


def interval(values: Sequence[float]) -> str:
    return f"{statistics.mean(values):.1f} ±{margin(values):.1f}"


def wilson(successes: int, count: int) -> str:
    z = 1.96
    centre = (successes + z * z / 2) / (count + z * z)
    spread = z * math.sqrt(successes * (1 - successes / count) + z * z / 4) / (count + z * z)
    return f"{100 * (centre - spread):.1f} to {100 * (centre + spread):.1f}"


def report(bot: str, records: list[Record], before: list[Record]) -> None:
    failed = sum(any(each["status"] != "ok" for each in record["players"]) for record in records)
    times = [record["players"][record["seat"]]["think_ms"] for record in records]
    print(
        f"{bot}: {len(records)} games, {failed} with a failure; "
        f"{statistics.mean(time['mean'] for time in times):.2f} ms a turn, "
        f"{max(time['max'] for time in times):.0f} at most"
    )
    for name in measures_of(records[0]):
        values = [measures_of(record)[name] for record in records]
        line = f"  {name} {interval(values)}"
        if name == "first alone %":
            line += f" (Wilson: {wilson(values.count(100), len(values))})"
        if before:
            gains = [value - measures_of(old)[name] for value, old in zip(values, before)]
            line += f", gain {interval(gains)}"
        print(line)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game")
    parser.add_argument("bots", nargs="+", metavar="BOT")
    parser.add_argument("--field", nargs="+", required=True, metavar="BOT")
    parser.add_argument("--players", type=int, default=4)
    parser.add_argument(
        "--options", nargs="+", default=[], help="as in days=300 spawn=2,5,10; lists rotate"
    )
    parser.add_argument("--games", type=int, default=100, help="for each bot")
    parser.add_argument("--seed", type=int, default=1000)
    parser.add_argument("--core", type=int, help="pins the games to this core")
    parser.add_argument("--program", type=Path, default=PROGRAM)
    parser.add_argument("--replays", type=Path, help="a folder for the last bot's replays")
    parser.add_argument("--out", type=Path, required=True)
    args = parser.parse_args()
    if args.games < 2:
        parser.error("an interval needs two games or more")
    if args.core is not None:
        os.sched_setaffinity(0, {args.core})

    if args.replays:
        args.replays.mkdir(exist_ok=True)
    args.out.touch()
    known = {tuple(r["arguments"]): r for r in map(json.loads, args.out.read_text().splitlines())}
    records: list[list[Record]] = [[] for _ in args.bots]
    for number in range(args.games):
        for bot, played in zip(args.bots, records):
            arguments = arguments_of(args, bot, number)
            if tuple(arguments) not in known:
                is_kept = args.replays and played is records[-1]
                replay = args.replays / f"{args.seed + number}.jsonl.gz" if is_kept else None
                seat = number % args.players
                known[tuple(arguments)] = play(args.program, arguments, seat, replay)
                with args.out.open("a") as out:
                    print(json.dumps(known[tuple(arguments)]), file=out)
            played.append(known[tuple(arguments)])
    for index, bot in enumerate(args.bots):
        report(bot, records[index], records[index - 1] if index > 0 else [])


if __name__ == "__main__":
    main()
