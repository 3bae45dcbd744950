from __future__ import annotations

import os
import random
from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import ArrayLike, NDArray

from landgrab import _checks, _core

Observations = dict[str, NDArray[Any]]


class BatchEnv:
    """Many games, stepped together on threads without the GIL.

    The first axis of every array is the game. Actions and rewards have a second, for the seats in
    `learners`. The step after a game's last starts it again, and ignores its actions.
    """

    def __init__(
        self,
        game: str,
        games: int,
        bots: Sequence[str | None] | None = None,
        *,
        threads: int | None = None,
        copy: bool = True,
        **options: object,
    ) -> None:
        """`bots` has a built-in bot for each seat, or None for a learner's.

        Without `copy`, it returns read-only views, which the next step overwrites.
        """
        rules = _core.game(_checks.text(game, "the game"))
        self.game = rules.name()
        self.games = _checks.whole(games, "games")
        seats = [None] * rules.min_players() if bots is None else _checks.listed(bots, "the bots")
        self.learners = [seat for seat, bot in enumerate(seats) if bot is None]
        self._batch = _core.Batch(
            self.game,
            _checks.options_json(options),
            [None if bot is None else _checks.text(bot, "a built-in bot") for bot in seats],
            self.games,
            len(os.sched_getaffinity(0))
            if threads is None
            else _checks.whole(threads, "threads", 1, 1024),
        )
        self._copies = copy
        self._seeds = random.Random()
        self._has_started = False

        (_, self._actions, low, high), rewards, ended, *seen = self._batch.tensors()
        self._rewards, self._ended = rewards[1], ended[1].view(np.bool_)
        self._observations = {name: array for name, array, _, _ in seen}
        for array in self._rewards, self._ended, *self._observations.values():
            array.flags.writeable = False

        self.single_observation_space = spaces.Dict(
            [(name, _box(array.shape[1:], array, *bounds)) for name, array, *bounds in seen]
        )
        """Of one game. All its seats see the same."""
        self.single_action_space: spaces.Space[Any] = (
            _box(self._actions.shape[2:], self._actions, low, high)
            if self._actions.dtype.kind == "f"
            else spaces.Discrete(int(high) + 1)
        )
        """Of one learner in one game."""

    @property
    def action_shape(self) -> tuple[int, ...]:
        return self._actions.shape

    def reset(self, seed: int | None = None) -> Observations:
        """Starts game i on `seed` + i. Without a seed, one follows from the last that was given."""
        if seed is None:
            seed = self._seeds.getrandbits(48)
        else:
            self._seeds.seed(seed := _checks.seed_or_drawn(seed))
        self._batch.reset(seed)
        self._has_started = True
        return self._observe()

    def step(
        self, actions: ArrayLike
    ) -> tuple[Observations, NDArray[np.float32], NDArray[np.bool_]]:
        """Returns the observations, the points gained, and which games have just ended."""
        if not self._has_started:
            raise RuntimeError("call reset() before step()")
        given = np.asarray(actions)
        if given.dtype.kind not in ("fiu" if self._actions.dtype.kind == "f" else "iu"):
            raise TypeError(f"the actions must be of {self._actions.dtype}, not {given.dtype}")
        if given.shape != self._actions.shape:
            raise _core.InputError(
                f"the actions must have the shape {self._actions.shape}, not {given.shape}"
            )
        self._actions[...] = given
        if self._copies:
            seen = dict(zip(self._observations, self._batch.step_and_copy()))
            return seen, self._rewards.copy(), self._ended.copy()
        self._batch.step()
        return self._observe(), self._rewards, self._ended

    def render(self, game: int = 0) -> str:
        """One game's board, as text."""
        return self._batch.text(_checks.whole(game, "the game", 0, self.games - 1))

    def _observe(self) -> Observations:
        if self._copies:
            return {name: array.copy() for name, array in self._observations.items()}
        return dict(self._observations)


def _box(shape: tuple[int, ...], like: NDArray[Any], low: float, high: float) -> spaces.Box:
    return spaces.Box(like.dtype.type(low), like.dtype.type(high), shape, like.dtype.type)
