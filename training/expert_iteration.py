"""Back to the Code: the network learns what its own search found (Anthony et al., 2017)."""

import ctypes
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import torch
from network import DIRECTIONS, INPUTS, Network, evaluate, read_outputs
from numpy.typing import NDArray
from optimiser import Optimiser
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits

# As in bttc.cpp.
LESSON = np.dtype(
    [
        ("inputs", "u1", DIRECTIONS * INPUTS),
        ("policy", "f4", 5),
        ("chance", "f4"),
        ("cells", "f4"),
        ("legal", "i4"),
    ]
)
MOST_LESSONS = 2000
# The positions that the search rates in a round.
POSITIONS = 64
# It learns from the games of this many generations.
WINDOW = 24
MINIBATCH = 1024


def losses(network: Network, lessons: NDArray[np.void]) -> Tensor:
    """The mean divergences of the policy and of the chance, and the squared error of the cells."""
    inputs, policy, chance, cells, legal = (
        torch.from_numpy(lessons[name].copy()) for name in LESSON.names or ()
    )
    logits, values = read_outputs(evaluate(network.layers(), inputs), 1)
    is_legal = (legal[:, None] >> torch.arange(5) & 1) == 1
    predicted = logits.masked_fill(~is_legal, -1e4).log_softmax(1)
    chance = chance.clamp(0, 1)
    least = -torch.xlogy(chance, chance) - torch.xlogy(1 - chance, 1 - chance)
    return torch.stack(
        [
            (torch.xlogy(policy, policy) - policy * predicted).sum(1).mean(),
            binary_cross_entropy_with_logits(values[:, 0], chance) - least.mean(),
            (values[:, 1] - cells).square().mean(),
        ]
    )


class ExpertIteration:
    def __init__(
        self, library: ctypes.CDLL, optimiser: Optimiser, games: int, uses: int, run: Path
    ) -> None:
        self.library = library
        self.optimiser = optimiser
        self.games = games
        self.uses = uses
        self.run = run

    def play(self, seed: int) -> NDArray[np.void]:
        weights = self.optimiser.network.text().encode()

        def play_game(game: int) -> NDArray[np.void]:
            lessons = np.empty(MOST_LESSONS, LESSON)
            count = self.library.play_bttc(
                weights, ctypes.c_int64(seed + game), POSITIONS, lessons.ctypes
            )
            return lessons[:count]

        with ThreadPoolExecutor(torch.get_num_threads()) as threads:
            return np.concatenate(list(threads.map(play_game, range(self.games))))

    def train(self, generation: int, seed: int, progress: float) -> str:
        """Plays and learns for one generation, and returns a report."""
        network = self.optimiser.network
        random = np.random.default_rng(seed)
        start = time.process_time()
        fresh = self.play(seed)
        speed = len(fresh) / (time.process_time() - start)
        with torch.no_grad():
            policy, chance, cells = losses(network, fresh[::5]).tolist()

        np.save(self.run / f"lessons-{generation}.npy", fresh)
        (self.run / f"lessons-{generation - WINDOW}.npy").unlink(missing_ok=True)
        window = [
            np.load(self.run / f"lessons-{past}.npy", mmap_mode="r")
            for past in range(max(0, generation - WINDOW + 1), generation + 1)
        ]
        for _ in range(self.uses * len(fresh) // MINIBATCH):
            share = MINIBATCH // len(window)
            lessons = np.concatenate(
                [part[random.integers(len(part), size=share)] for part in window]
            )
            self.optimiser.descend(losses(network, lessons) @ torch.tensor([1.0, 4.0, 4.0]))
        return (
            f"{len(fresh)} lessons, {speed:.0f} a second; losses on them before learning: "
            f"policy {policy:.4f}, chance {chance:.4f}, cells {cells:.4f}"
        )
