"""Trains a grandmaster's network, which then plays as grandmaster:weights=FILE.

The same command resumes.
"""

from __future__ import annotations

import argparse
import importlib.util
import sys
from collections.abc import Sequence
from pathlib import Path

from landgrab import InputError, _core
from landgrab.train.opponents import USUAL_OPPONENTS

DEFAULTS: dict[str, dict[str, object]] = {
    "bttc": {
        "games": 512,
        "self_play": 0.9,
        "players": [2, 3, 3, 4, 4, 4],
        "positions": 64,
        "searched": 0.12,
        "uses": 4,
    },
    "voronoi": {"games": 64, "self_play": 0.6},
}
RANGES = {
    "generations": (1, 10**6),
    "games": (1, 10**4),
    "self_play": (0, 1),
    "positions": (2, 10**5),
    "searched": (0.01, 1),
    "uses": (1, 1000),
    "rate": (1e-6, 100),
    "largest": (1, 45),
    "gate_games": (0, 10**9),
    "test_games": (0, 10**6),
    "seed": (0, 10**6),
    "jobs": (1, 1024),
}


def parse(words: Sequence[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser("python -m landgrab.train", description=__doc__)
    add = parser.add_argument
    add("game", choices=USUAL_OPPONENTS)
    add("--out", type=Path, required=True, help="the weights file; written only at the end")
    add("--run", type=Path, required=True, help="a folder for the checkpoint and the games")
    start = parser.add_mutually_exclusive_group().add_argument
    start("--from", type=Path, dest="start", help="a weights file (default: the built-in one)")
    start("--new", action="store_true", help="start from random weights")
    field = parser.add_mutually_exclusive_group().add_argument
    field("--against", nargs="+", metavar="BOT", help="the opponents (default: simple bots)")
    field("--best-response", metavar="BOT", help="train against this bot alone")
    add(
        "--self-play",
        type=float,
        help="the share of games with no opponent (default: 0.9 in bttc, 0.6 in voronoi)",
    )
    add("--generations", type=int, default=100, help="in all, with those that --run already has")
    add("--games", type=int, help="in a generation (default: 512 in bttc, 64 in voronoi)")
    add(
        "--players",
        type=int,
        nargs="+",
        choices=(2, 3, 4),
        help="bttc draws from these (default: 2 3 3 4 4 4)",
    )
    add("--positions", type=int, help="that bttc's search rates in a round (default: 64)")
    add("--searched", type=float, help="the share of bttc's rounds with a search (default: 0.12)")
    add("--uses", type=int, help="how often bttc learns from each position (default: 4)")
    add("--rate", type=float, help="the learning rate (default: 0.25, or 1 with --new)")
    add("--largest", type=int, help="the largest weight; a file for CodinGame needs 9 or less")
    add("--gate-games", type=int, default=2000, help="for each comparison; 0 always writes --out")
    add("--test-games", type=int, default=400, help="against each named opponent, at the end")
    add("--seed", type=int, default=1)
    add("--jobs", type=int, default=_core.available_cores(), help="threads (default: the cores)")
    args = parser.parse_args(words)

    for name, (low, high) in RANGES.items():
        if getattr(args, name) is not None and not low <= getattr(args, name) <= high:
            raise InputError(f"--{name.replace('_', '-')} must be from {low} to {high}")
    if args.best_response is not None:
        if args.self_play is not None:
            raise InputError("a best response has no --self-play")
        args.against = [args.best_response]
    for name in DEFAULTS["bttc"]:
        if getattr(args, name) is None:
            setattr(args, name, DEFAULTS[args.game].get(name))
        elif name not in DEFAULTS[args.game]:
            raise InputError(f"--{name} is only for bttc")
    if args.rate is None:
        args.rate = 1 if args.new else 0.25
    return args


def main(words: Sequence[str] | None = None) -> int:
    try:
        args = parse(words)
        if not importlib.util.find_spec("torch"):
            raise InputError("training needs PyTorch: pip install 'landgrab[train]'")
        from landgrab.train.run import run

        run(args)
    except (InputError, OSError) as error:
        print(f"landgrab: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        print("landgrab: interrupted; the same command resumes", file=sys.stderr)
        return 130
    return 0


if __name__ == "__main__":
    sys.exit(main())
