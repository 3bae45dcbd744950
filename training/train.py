#!/usr/bin/env python3
"""Trains a grandmaster's network by self-play. The same command resumes. See docs/training.md."""

import argparse
import ctypes
import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import torch
from expert_iteration import ExpertIteration
from network import LARGEST_WEIGHT, Network
from optimiser import Optimiser
from policy_gradient import Ppo

ROOT = Path(__file__).resolve().parents[1]
# For each game: the grandmaster's parameters in the gate, and the flags of each comparison.
PATIENT = ["--turn-ms", "60000", "--first-turn-ms", "60000"]
GATES = {
    "bttc": (
        "budget=128,stop_ms=60000",
        [["--players", str(players), *PATIENT] for players in (2, 3, 4)],
    ),
    "voronoi": ("budget=2", [["--days", "200", "--time-bank", "60000"]]),
}


def landgrab(args: argparse.Namespace, *words: str, folder: Path) -> str:
    """Runs the program that was built, and ends with its message if it fails."""
    done = subprocess.run(
        [args.build.resolve() / "landgrab", *words], cwd=folder, stdout=subprocess.PIPE, text=True
    )
    if done.returncode != 0:
        sys.exit(done.returncode)
    return done.stdout


def weights_in(args: argparse.Namespace, path: Path) -> str:
    """The text of a weights file, once landgrab has played with it."""
    rivals = {"bttc": ["idle"], "voronoi": ["idle"] * 3 + ["--days", "1"]}[args.game]
    bot = f"grandmaster:budget=1,weights={path.name}"
    landgrab(args, "play", args.game, bot, *rivals, folder=path.parent)
    return path.read_text("utf-8-sig")


def train(args: argparse.Namespace, network: Network) -> None:
    checkpoint = args.run / "checkpoint.pt"
    first = 0
    if checkpoint.exists():
        saved = torch.load(checkpoint)
        if saved["game"] != args.game:
            sys.exit(f"{args.run} holds a run of {saved['game']}")
        network.load_state_dict(saved["network"])
        first = saved["generations"]

    def seed_of(generation: int) -> int:
        return int(args.seed << 40 | generation << 20)

    library = ctypes.CDLL(args.build.resolve() / "landgrab_self_play.so")
    optimiser = Optimiser(network)
    method = (
        ExpertIteration(library, optimiser, args.games, args.uses, args.run)
        if args.game == "bttc"
        else Ppo(library, optimiser, args.games, seed_of(first))
    )
    for generation in range(first, args.generations):
        progress = generation / args.generations
        optimiser.rate = args.rate * min(1, (generation + 1) / 10, 1.5 * (1 - progress))
        report = method.train(generation, seed_of(generation), progress)
        print(f"generation {generation + 1}: {report}", flush=True)
        saved = {"game": args.game, "generations": generation + 1, "network": network.state_dict()}
        torch.save(saved, args.run / "checkpoint.part")
        (args.run / "checkpoint.part").replace(checkpoint)
        (args.run / "new.txt").write_text(network.text())


def passes_gate(args: argparse.Namespace) -> bool:
    """Whether new.txt is better than old.txt in some comparison, and worse in none."""
    parameters, comparisons = GATES[args.game]
    bots = [f"grandmaster:{parameters},weights={name}.txt" for name in ("new", "old")]
    common = ["--max-games", str(args.gate_games), "--jobs", str(torch.get_num_threads()), "--json"]
    verdicts = []
    for flags in comparisons:
        words = ["compare", args.game, *bots, *flags, *common, "--seed", str(args.seed)]
        result = json.loads(landgrab(args, *words, folder=args.run))
        verdicts.append(result["verdict"])
        print(*flags[:2], *(f"{key} {result[key]}" for key in ("verdict", "ci95", "games")))
    return "better" in verdicts and "worse" not in verdicts


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("game", choices=GATES)
    add("--out", type=Path, required=True, help="the weights file; written only at the end")
    add("--run", type=Path, required=True, help="a folder for the checkpoint and the games")
    add("--generations", type=int, default=100, help="in all, with those that --run already has")
    add("--games", type=int, default=64, help="in a generation")
    add("--uses", type=int, default=2, help="how often bttc learns from each position")
    add("--rate", type=float, default=0.25, help="the learning rate; 1 suits a new network")
    add("--largest", type=int, default=LARGEST_WEIGHT, help="the largest weight; 9 for export")
    add("--gate-games", type=int, default=2000, help="for each comparison; 0 always writes --out")
    add("--seed", type=int, default=1)
    add("--build", type=Path, default=ROOT / "build", help="landgrab's build folder")
    start = parser.add_mutually_exclusive_group().add_argument
    start("--from", type=Path, dest="start", help="a weights file (default: the built-in one)")
    start("--new", action="store_true", help="start from random weights")
    args = parser.parse_args()

    for name, low, high in [
        ("generations", 1, 10**6),
        ("games", 1, 10**4),
        ("uses", 1, 1000),
        ("rate", 1e-6, 100),
        ("largest", 1, LARGEST_WEIGHT),
        ("gate_games", 0, 10**9),
        ("seed", 0, 10**6),
    ]:
        if not low <= getattr(args, name) <= high:
            parser.error(f"--{name.replace('_', '-')} must be from {low} to {high}")
    if not all((args.build / name).exists() for name in ("landgrab", "landgrab_self_play.so")):
        parser.error(f"first run: cmake --build {args.build} --target landgrab landgrab_self_play")
    is_in_use = args.run.is_dir() and any(args.run.iterdir())
    if is_in_use and not (args.run / "old.txt").exists():
        parser.error(f"{args.run} is neither empty nor a run")
    return args


def main() -> None:
    args = parse_arguments()
    torch.manual_seed(args.seed)
    network = Network(args.game, args.largest)
    built_in = ROOT / f"src/bots/{args.game}/grandmaster/{args.game}_weights.txt"
    start = network.text() if args.new else weights_in(args, args.start or built_in)
    network.read(start)
    # Both of these fail before the work: an --out that is some other file, and an unwritable one.
    old = weights_in(args, args.out) if args.out.exists() else start
    with tempfile.TemporaryDirectory(dir=args.out.parent):
        args.run.mkdir(parents=True, exist_ok=True)
    (args.run / "old.txt").write_text(old)

    train(args, network)
    new = args.run / "new.txt"
    new.write_text(network.text())
    if args.gate_games > 0 and not passes_gate(args):
        print(f"The new weights were not shown to be better, so they are only in {new}.")
        return
    with tempfile.TemporaryDirectory(dir=args.out.parent) as folder:
        Path(shutil.copy(new, folder)).replace(args.out)
    print(f"Wrote {args.out}.")


if __name__ == "__main__":
    try:
        main()
    except OSError as error:
        sys.exit(str(error))
