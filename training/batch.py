"""The arrays of games/batch.hpp, and the games that fill them."""

from __future__ import annotations

import torch
from games import Game, block_bytes
from kernels import GpuKernels, ProcessorKernels
from network import DIRECTIONS, INPUTS

ENDED = -1
GIVEN_UP = -2


class Batch:
    def __init__(self, game: Game, blocks: int, steps: int, seed: int, device: str) -> None:
        def zeros(*shape: int, dtype: torch.dtype = torch.float32) -> torch.Tensor:
            return torch.zeros(shape, dtype=dtype, device=device)

        self.game = game
        self.blocks = blocks
        self.steps = steps
        self.rows = rows = blocks * game.block_rows
        self.games = zeros(blocks, block_bytes, dtype=torch.uint8)
        self.progress = zeros(1)
        self.totals = zeros(len(game.groups), 4)
        # What the agents see has one more step than what they do.
        self.used = zeros(steps + 1, dtype=torch.int32)
        self.inputs = zeros(steps + 1, rows, DIRECTIONS * INPUTS, dtype=torch.uint8)
        self.legal = zeros(steps + 1, rows, dtype=torch.int32)
        self.mix = zeros(steps + 1, rows, 2)
        self.places = zeros(steps + 1, rows, 5, dtype=torch.int32)
        self.actions = zeros(steps, rows, dtype=torch.int32)
        self.rewards = zeros(steps, rows, 2)
        self.next = zeros(steps, rows, dtype=torch.int32)
        self.advantages = zeros(steps, rows)
        self.shared_advantages = zeros(steps, rows)

        self.seen = [self.used, self.inputs, self.legal, self.mix, self.places]
        done = [self.actions, self.rewards, self.next, self.advantages, self.shared_advantages]
        arrays = [self.games, self.progress, self.totals, *self.seen, *done]
        self.pointers = torch.tensor([rows, seed, *(a.data_ptr() for a in arrays)], device=device)
        self.kernels: ProcessorKernels | GpuKernels
        self.kernels = ProcessorKernels(game.name) if device == "cpu" else GpuKernels(game.name)
        self.advance(-1)

    def advance(self, step: int) -> None:
        """Plays the step's actions, and fills in its rewards and what is seen at the next."""
        pointers = self.pointers.data_ptr()
        self.kernels.run("advance", pointers, step, self.blocks, self.game.block_threads)

    def share_advantages(self) -> None:
        if self.game.shares_advantages:
            self.kernels.run(
                "share", self.pointers.data_ptr(), 0, self.steps * self.rows // 128, 128
            )
            self.advantages.copy_(self.shared_advantages)

    def restart(self) -> None:
        """Makes the last step the first."""
        for array in self.seen:
            array[0] = array[-1]
        self.used[1:].zero_()
        self.legal[1:].zero_()

    def summary(self) -> str:
        """The means since the last summary."""
        groups = [
            f"{name}: " + " ".join(f"{total / count:.3g}" for total in totals)
            for name, (count, *totals) in zip(self.game.groups, self.totals.tolist())
            if count > 0
        ]
        self.totals.zero_()
        return "; ".join(groups)
