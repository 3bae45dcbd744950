#!/usr/bin/env python3
"""Trains a grandmaster's network by self-play, and writes its weights. See docs/training.md."""

import argparse
import time
from collections.abc import Callable
from pathlib import Path

import torch
from batch import Batch
from games import GAMES
from learner import Ppo
from network import Network

STEPS = 32
BOTS = Path(__file__).resolve().parents[1] / "src/bots"


def recorded(work: Callable[[], None], device: str) -> Callable[[], None]:
    """On a GPU, a graph of the work, since launching its many small kernels takes longer."""
    if device == "cpu":
        return work
    work()
    graph = torch.cuda.CUDAGraph()  # type: ignore[no-untyped-call]
    with torch.cuda.graph(graph):
        work()
    return graph.replay


def save(args: argparse.Namespace, network: Network) -> None:
    network.largest.fill_(GAMES[args.game].largest_weight)
    if args.checkpoint:
        torch.save(network.state_dict(), args.checkpoint)
    header = f"// Written by `training/train.py {args.game}`.\n"
    args.out.write_text(f'{header}R"(\n{network.text()})"\n')


def train(args: argparse.Namespace, network: Network) -> None:
    game = GAMES[args.game]
    batch = Batch(game, args.blocks, STEPS, args.seed, args.device)
    ppo = Ppo(network, batch, batch.rows // 2)
    batch.progress.fill_(args.progress[0])
    ppo.rate.zero_()
    ppo.collect()

    def collect() -> None:
        batch.restart()
        ppo.collect()

    play, learn = recorded(collect, args.device), recorded(ppo.learn, args.device)
    start = time.monotonic()
    rows = reports = 0
    while (done := (time.monotonic() - start) / args.seconds) < 1:
        progress = args.progress[0] + done * (args.progress[1] - args.progress[0])
        batch.progress.fill_(progress)
        ppo.rate.fill_(min(1.0, 50 * done + 0.05, 1.5 * (1 - progress) + 0.01))
        ppo.entropy.fill_(game.entropy[0] * (game.entropy[1] / game.entropy[0]) ** progress)
        # Rounding adds noise to every step, so it is kept fine until the steps are small.
        network.largest.fill_(game.largest_weight if progress > 0.85 else 1000)
        play()
        order = batch.legal[:-1].flatten().nonzero()[:, 0]
        order = order[torch.randperm(len(order), device=args.device)]
        size = len(ppo.chosen)
        for first in range(0, len(order) - size + 1, size):
            ppo.chosen.copy_(order[first : first + size])
            learn()
        rows += len(order)
        if done * args.reports >= reports + 0.95:
            reports += 1
            print(f"{progress:.0%}, {rows / 1e6:.0f} million moves: {ppo.summary()}")
            print(f"  {game.figures}. {batch.summary()}", flush=True)
            save(args, network)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=GAMES)
    parser.add_argument("--out", type=Path, required=True, help="the weights, as C++ includes them")
    parser.add_argument("--seconds", type=float, default=600)
    parser.add_argument("--device", choices=["cpu", "cuda"], default="cpu")
    parser.add_argument("--blocks", type=int, default=32, help="of 96 agents each; a multiple of 4")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--reports", type=int, default=10, help="each also saves the weights")
    parser.add_argument("--checkpoint", type=Path, help="is read if it exists, and then written")
    parser.add_argument("--further", action="store_true", help="start from the bot's own weights")
    parser.add_argument(
        "--progress",
        type=float,
        nargs=2,
        default=[0, 1],
        metavar=("FROM", "TO"),
        help="the part of the schedule to run, for a training in several runs",
    )
    args = parser.parse_args()
    if args.blocks < 4 or args.blocks % 4 != 0:
        parser.error("--blocks must be a positive multiple of 4")
    if not 0 <= args.progress[0] <= args.progress[1] <= 1 or not args.seconds > 0:
        parser.error("--progress must rise from 0 to 1 at most, and --seconds must be positive")

    torch.manual_seed(args.seed)
    torch.backends.cuda.matmul.allow_tf32 = True
    network = Network()
    if args.further:
        source = (BOTS / args.game / "grandmaster/weights.inc").read_text()
        network.read(source.split('R"(')[1].split(')"')[0])
    if args.checkpoint and args.checkpoint.exists():
        network.load_state_dict(torch.load(args.checkpoint, "cpu"))
    save(args, network)  # A path that cannot be written should fail before the work.
    train(args, network.to(args.device))
    save(args, network)


if __name__ == "__main__":
    main()
