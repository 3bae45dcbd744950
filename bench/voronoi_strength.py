#!/usr/bin/env python3
"""Measures a Voronoi bot's cells a day against rivals that are too slow for a whole gauntlet.

Each game has the next spawn period, the next seat and a new line-up. Finished games are kept in
--out, so the same command resumes, and the tables cover all that the file holds.
"""

import argparse
import gzip
import json
import random
import statistics
import subprocess
import tempfile
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from paired_gain import PROGRAM, margin

Game = dict[str, Any]


def numbers(text: str) -> list[int]:
    return [int(word) for word in text.split(",")]


def schedule(args: argparse.Namespace) -> Iterator[Game]:
    for days in args.days:
        chance = random.Random(f"{args.seed} {days}")
        met = [0] * len(args.rivals)
        for number in range(args.games):
            # The three that have played least, so that all play equally often.
            chosen = sorted(range(len(met)), key=lambda rival: (met[rival], chance.random()))[:3]
            for rival in chosen:
                met[rival] += 1
            bots = [args.rivals[rival] for rival in chosen]
            if args.always and args.always not in bots:
                bots[-1] = args.always
            chance.shuffle(bots)
            seat = number % 4
            bots.insert(seat, args.bot)
            spawn = args.spawn[number % len(args.spawn)]
            options = {"rules": args.rules, "days": days, "spawn": spawn}
            for name in ("size", "random-opening", "time-bank"):
                if value := vars(args)[name.replace("-", "_")]:
                    options[name] = value
            yield options | {"seed": args.seed + number, "seat": seat, "bots": bots}


def play(game: Game, program: Path) -> Game:
    options = [f"--{name}={game[name]}" for name in game if name not in ("seat", "bots")]
    with tempfile.TemporaryDirectory() as folder:
        replay = f"{folder}/replay"
        call = [
            str(program.resolve()),
            "play",
            "voronoi",
            *game["bots"],
            *options,
            "--replay",
            replay,
        ]
        result = json.loads(subprocess.check_output([*call, "--json"]))
        with gzip.open(replay) as lines:
            losses = [
                loss
                for line in lines
                if b'"cause"' in line
                for loss in json.loads(line)["state"]["losses"]
            ]
    own = Counter(loss["cause"] for loss in losses if loss["seat"] == game["seat"])
    others = Counter(loss["cause"] for loss in losses if loss["seat"] != game["seat"])
    record = {"game": game, "players": result["players"], "lost_home": "home_lost" in own}
    return record | {"losses": own, "rivals_losses": others}


def losses_a_game(records: list[Game], key: str, players: int) -> str:
    total: Counter[str] = sum((Counter(record.get(key, {})) for record in records), Counter())
    return ", ".join(
        f"{cause} {count / len(records) / players:.1f}" for cause, count in sorted(total.items())
    )


def summary(records: list[Game]) -> str:
    ours = [record["players"][record["game"]["seat"]] for record in records]
    cells: defaultdict[str, list[float]] = defaultdict(list)
    for record in records:
        for player in record["players"]:
            cells[player["bot"]].append(player["score"] / record["game"]["days"])
    own = cells.pop(ours[0]["bot"])
    best = max(cells, key=lambda rival: statistics.mean(cells[rival]))
    players = [record["players"] for record in records]
    failed = sum(any(player["status"] != "ok" for player in game) for game in players)
    clean = [
        cells_a_day
        for cells_a_day, game in zip(own, players)
        if all(player["status"] == "ok" and not player.get("errors") for player in game)
    ]
    return (
        f"{len(own)} games, {statistics.mean(own):.0f} ±{margin(own):.0f} cells a day; "
        f"best rival {Path(best).stem} {statistics.mean(cells[best]):.0f}; "
        f"first in {sum(player['rank'] == 1 for player in ours)}; "
        f"units lost a game: {losses_a_game(records, 'losses', 1)}; "
        f"and by a rival: {losses_a_game(records, 'rivals_losses', 3)}; "
        f"homes lost {sum(record['lost_home'] for record in records)}; "
        f"games with a failure {failed}; "
        f"without failures or errors {len(clean)}, mean {sum(clean) / max(len(clean), 1):.0f}; "
        f"{statistics.mean(player['think_ms']['mean'] for player in ours):.1f} ms a day"
    )


def print_table(records: list[Game], key: Callable[[Game], tuple[str, str, int]]) -> None:
    for row in sorted({key(record["game"]) for record in records}):
        print(*row, ":", summary([record for record in records if key(record["game"]) == row]))


def weighted_by_days(records: list[Game]) -> str:
    """The class added up points, so a game counted as much as it had days."""
    # A seed's games are one sample, since the mix of lengths is fixed and adds no error.
    days: Counter[int] = Counter()
    scores: Counter[int] = Counter()
    for record in records:
        game = record["game"]
        days[game["seed"]] += game["days"]
        scores[game["seed"]] += record["players"][game["seat"]]["score"]
    mean = sum(scores.values()) / sum(days.values())
    errors = [(scores[seed] - mean * days[seed]) / statistics.mean(days.values()) for seed in days]
    return f"all {len(records)} games, weighted by their days: {mean:.0f} ±{margin(errors):.0f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rivals", nargs="+", metavar="RIVAL", help="three or more BOTs")
    parser.add_argument("--always", metavar="RIVAL", help="a BOT that plays in every game")
    parser.add_argument("--bot", default="champion")
    parser.add_argument("--rules", default="2022")
    parser.add_argument("--days", type=numbers, default=[50, 100, 500])
    parser.add_argument("--spawn", type=numbers, default=[1, 2, 5, 10, 20])
    parser.add_argument("--size", type=int)
    parser.add_argument("--random-opening", type=int)
    parser.add_argument("--time-bank", type=float)
    parser.add_argument("--games", type=int, default=20, help="for each number of days")
    parser.add_argument("--seed", type=int, default=1000)
    parser.add_argument("--program", type=Path, default=PROGRAM)
    parser.add_argument("--out", type=Path, required=True)
    args = parser.parse_args()
    if len(args.rivals) < 3 or args.bot in args.rivals:
        parser.error("give three or more rivals that differ from --bot")

    args.out.touch()
    records = [json.loads(line) for line in args.out.read_text().splitlines()]
    for game in schedule(args):
        if all(record["game"] != game for record in records):
            records.append(play(game, args.program))
            with args.out.open("a") as out:
                print(json.dumps(records[-1]), file=out)
    records = [r for r in records if r["game"]["bots"][r["game"]["seat"]] == args.bot]
    print_table(records, lambda game: (game["rules"], "days", game["days"]))
    print_table(records, lambda game: (game["rules"], "spawn", game["spawn"]))
    print(weighted_by_days(records))


if __name__ == "__main__":
    main()
