#!/usr/bin/env python3
"""Times both games' self-play, and the network beside PyTorch, on one thread."""

import time
from pathlib import Path

import numpy as np
import torch

from landgrab._core.train import evaluate_network, weights_of
from landgrab.train.expert_iteration import ExpertIteration
from landgrab.train.network import Network, evaluate
from landgrab.train.opponents import Opponents
from landgrab.train.optimiser import Optimiser
from landgrab.train.policy_gradient import Ppo


def time_voronoi() -> None:
    trainer = Ppo(
        Optimiser(Network.from_text(weights_of("voronoi", None))), Opponents(), 32, seed=1
    )
    start = time.process_time()
    moves, days = np.sum([trainer.play()[1:] for _ in range(4)], axis=0)
    seconds = time.process_time() - start
    print(f"Voronoi: {days / seconds:,.0f} days and {moves / seconds:,.0f} moves a second")


@torch.no_grad()
def main() -> None:
    torch.set_num_threads(1)
    time_voronoi()
    weights = weights_of("bttc", None)
    network = Network.from_text(weights)
    trainer = ExpertIteration(Optimiser(network), Opponents(), Path(), 16, [2, 3, 4], 64, 1, 1)

    start = time.process_time()
    lessons, _ = trainer.play(seed=1)
    print(f"Back to the Code: {len(lessons) / (time.process_time() - start):,.0f} lessons a second")

    rows = lessons["inputs"].copy()
    start = time.process_time()
    mean = evaluate_network("bttc", weights, rows)[:, :, 3].mean()
    ours = len(rows) / (time.process_time() - start)
    print(f"landgrab: {ours:,.0f} evaluations a second, mean output {mean:.4f}")

    inputs, layers = torch.from_numpy(rows), network.layers()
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
