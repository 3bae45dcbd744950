#!/usr/bin/env python3
"""Times Back to the Code's self-play, and its network beside PyTorch, on one thread."""

import argparse
import ctypes
import time
from pathlib import Path

import torch
from expert_iteration import ExpertIteration
from network import Network, evaluate
from optimiser import Optimiser

ROOT = Path(__file__).resolve().parents[1]


@torch.no_grad()
def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=ROOT / "build")
    library = ctypes.CDLL(parser.parse_args().build.resolve() / "landgrab_self_play.so")
    library.evaluate_bttc.restype = ctypes.c_float
    torch.set_num_threads(1)
    weights = (ROOT / "src/bots/bttc/grandmaster/bttc_weights.txt").read_text()
    network = Network("bttc", int(weights.split()[3]))
    network.read(weights)

    start = time.process_time()
    lessons = ExpertIteration(library, Optimiser(network), 16, 1, Path()).play(seed=1)
    print(f"self-play: {len(lessons) / (time.process_time() - start):,.0f} lessons a second")

    start = time.process_time()
    total = library.evaluate_bttc(weights.encode(), lessons.ctypes, len(lessons))
    ours = len(lessons) / (time.process_time() - start)
    print(f"landgrab: {ours:,.0f} evaluations a second, mean output {total / len(lessons):.4f}")

    inputs, layers = torch.from_numpy(lessons["inputs"].copy()), network.layers()
    for size in (1, 1024):
        start = time.process_time()
        outputs = torch.cat([evaluate(layers, batch) for batch in torch.split(inputs, size)])
        speed = len(inputs) / (time.process_time() - start)
        print(
            f"PyTorch in batches of {size}: {speed:,.0f} a second, "
            f"mean output {outputs[:, :, 3].mean():.4f}; landgrab is {ours / speed:.1f}x as fast"
        )


if __name__ == "__main__":
    main()
