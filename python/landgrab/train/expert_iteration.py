"""Back to the Code: the network learns what its own search found (Anthony et al., 2017)."""

import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits

from landgrab import InputError, _core, _games, match
from landgrab._core.train import play_bttc
from landgrab.train.network import DIRECTIONS, INPUTS, Network, evaluate, read_outputs
from landgrab.train.opponents import PATIENT_CLOCKS, Opponents
from landgrab.train.optimiser import Optimiser

# As in module/training/bttc.cpp.
LESSON = np.dtype(
    [
        ("inputs", "u1", DIRECTIONS * INPUTS),
        ("policy", "f4", 5),
        ("chance", "f4"),
        ("cells", "f4"),
        ("legal", "i4"),
    ]
)
STARTS = {"symmetric": 0.75, "random": 0.22, "same": 0.03}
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


@dataclass
class ExpertIteration:
    optimiser: Optimiser
    opponents: Opponents
    run: Path
    games: int
    players: list[int]
    """Each game has one of these numbers of players."""
    positions: int
    """That the search rates in a round."""
    searched: float
    """The share of rounds with a search. One game's rounds share its luck, so the values learn more
    from a few rounds of many games (Wu, 2019)."""
    uses: int

    def fixture(self, seed: int) -> _core.Fixture:
        """A seat whose BOT string is empty learns."""
        random = np.random.default_rng(seed)
        start = random.choice(list(STARTS), p=list(STARTS.values()))
        bots = ["", *self.opponents.draw(int(random.choice(self.players)) - 1, random)]
        options = PATIENT_CLOCKS["bttc"] | {"start": start, "until": "full"}
        return match._set_up(_games.find("bttc"), bots, seed, None, options)[0]

    def play(self, seed: int) -> tuple[NDArray[np.void], list[str]]:
        """The lessons, and the opponents' failures."""
        weights = self.optimiser.network.text()
        fixtures = [self.fixture(seed + game) for game in range(self.games)]
        with ThreadPoolExecutor(torch.get_num_threads()) as threads:
            games = list(
                threads.map(
                    lambda one: play_bttc(weights, one, self.positions, self.searched), fixtures
                )
            )
        failures = [failure.decode(errors="replace") for _, failure in games if failure]
        return np.frombuffer(b"".join(lessons for lessons, _ in games), LESSON), failures

    def train(self, generation: int, seed: int, progress: float) -> str:
        """Plays and learns for one generation, and returns a report."""
        network = self.optimiser.network
        random = np.random.default_rng(seed)
        start = time.process_time()
        fresh, failures = self.play(seed)
        if len(fresh) == 0:
            raise InputError("no round was searched: give more --games, or a larger --searched")
        speed = len(fresh) / (time.process_time() - start)
        with torch.no_grad():
            # An odd stride takes every seat and both images.
            sample = fresh[:: len(fresh) // 4096 | 1]
            policy, chance, cells = losses(network, sample).tolist()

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
        report = (
            f"{len(fresh)} lessons, {speed:.0f} a second; losses on them before learning: "
            f"policy {policy:.4f}, chance {chance:.4f}, cells {cells:.4f}"
        )
        if failures:
            report += f"; an opponent failed in {len(failures)} games, as in {failures[0]!r}"
        return report
