from __future__ import annotations

import random
from collections import deque
from collections.abc import Sequence
from typing import Any, Literal, overload

import numpy as np
from gymnasium import spaces
from numpy.typing import ArrayLike, NDArray

from landgrab import _checks, _core
from landgrab._core.learn import Batch

Observations = dict[str, NDArray[Any]]

_PICKLE_VERSION = 1
_STEPS_BETWEEN_TRIMS = 512
_MAX_HISTORY_BYTES = 128 << 20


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

        Without `copy`, `reset` and `step` return read-only views, which the next step overwrites.
        """
        rules = _core.game(_checks.text(game, "the game"))
        self.game = rules.name()
        self.games = _checks.whole(games, "games")
        seats = [None] * rules.min_players() if bots is None else _checks.listed(bots, "the bots")
        self.learners = [seat for seat, bot in enumerate(seats) if bot is None]
        self._arguments = seats, threads, copy, options
        self._batch = Batch(
            rules,
            _checks.options_json(options),
            [None if bot is None else _checks.text(bot, "a built-in bot") for bot in seats],
            self.games,
            _checks.threads(threads),
        )
        self._copies = copy
        self._seeds = random.Random()
        self._has_started = False

        (_, self._actions, low, high), rewards, ended, *seen = self._batch.tensors()
        # The latest steps' actions, from which a pickle plays the games again.
        is_real = self._actions.dtype.kind == "f"
        self._history_type = self._actions.dtype if is_real else np.min_scalar_type(int(high))
        step_bytes = self._actions.size * self._history_type.itemsize
        self._history: deque[bytes] = deque(maxlen=_MAX_HISTORY_BYTES // step_bytes)
        self._steps_until_trim = _STEPS_BETWEEN_TRIMS
        self._rewards, self._ended = rewards[1], ended[1].view(np.bool_)
        self._observations = {name: array for name, array, _, _ in seen}
        for array in self._rewards, self._ended, *self._observations.values():
            array.flags.writeable = False

        self.single_observation_space = spaces.Dict(
            [(name, _box(array.shape[1:], array, *bounds)) for name, array, *bounds in seen]
        )
        """The space of one game's observation, which all its seats share."""
        self.single_action_space: spaces.Space[Any] = (
            _box(self._actions.shape[2:], self._actions, low, high)
            if is_real
            else spaces.Discrete(int(high) + 1)
        )
        """The space of one learner's action in one game."""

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
        self._history.clear()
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
            self._remember_actions()
            return seen, self._rewards.copy(), self._ended.copy()
        self._batch.step()
        self._remember_actions()
        return self._observe(), self._rewards, self._ended

    @overload
    def render(self, game: int = 0, mode: Literal["ansi"] = "ansi") -> str: ...
    @overload
    def render(self, game: int, mode: Literal["rgb_array"]) -> NDArray[np.uint8]: ...
    def render(self, game: int = 0, mode: str = "ansi") -> str | NDArray[np.uint8]:
        """One game's board, as text or as a picture."""
        game = _checks.whole(game, "the game", 0, self.games - 1)
        if mode not in ("ansi", "rgb_array"):
            raise _core.InputError(f"mode must be 'ansi' or 'rgb_array', not {mode!r}")
        return self._batch.render(game, False) if mode == "ansi" else self._batch.render(game, True)

    def __getstate__(self) -> tuple[Any, ...]:
        games = self._batch.seeds_and_ages()
        oldest = max(age for _, age in games)
        if oldest > len(self._history):
            raise _core.InputError(
                f"cannot pickle games whose actions take over {_MAX_HISTORY_BYTES >> 20} MiB"
            )
        history = list(self._history)[len(self._history) - oldest :]
        made = self.game, self.games, *self._arguments
        own_spaces = self.single_observation_space, self.single_action_space
        return _PICKLE_VERSION, made, own_spaces, self._seeds, self._has_started, games, history

    def __setstate__(self, fields: tuple[Any, ...]) -> None:
        _checks.whole(fields[0], "the version of a pickled environment", 1, _PICKLE_VERSION)
        game, count, bots, threads, copy, options = fields[1]
        BatchEnv.__init__(self, game, count, bots, threads=threads, copy=copy, **options)
        self.single_observation_space, self.single_action_space = fields[2]
        self._seeds, self._has_started, games, history = fields[3:]
        self._history.extend(history)
        by_age: dict[int, list[tuple[int, int]]] = {}
        for index, (seed, age) in enumerate(games):
            by_age.setdefault(age, []).append((index, seed))
        # Each game starts as many steps before the end as its age. What its place plays
        # until then is discarded.
        for age in range(len(history), -1, -1):
            for index, seed in by_age.get(age, ()):
                self._batch.restart(index, seed)
            if age > 0:
                actions = np.frombuffer(history[-age], self._history_type)
                self._actions[...] = actions.reshape(self._actions.shape)
                self._batch.step()

    def _remember_actions(self) -> None:
        self._history.append(self._actions.astype(self._history_type, copy=False).tobytes())
        self._steps_until_trim -= 1
        if self._steps_until_trim < 0:
            self._steps_until_trim = _STEPS_BETWEEN_TRIMS
            oldest = max(age for _, age in self._batch.seeds_and_ages())
            for _ in range(len(self._history) - oldest):
                self._history.popleft()

    def _observe(self) -> Observations:
        if self._copies:
            return {name: array.copy() for name, array in self._observations.items()}
        return dict(self._observations)


def _box(shape: tuple[int, ...], like: NDArray[Any], low: float, high: float) -> spaces.Box:
    return spaces.Box(like.dtype.type(low), like.dtype.type(high), shape, like.dtype.type)
