from __future__ import annotations

import random
from collections.abc import Sequence
from typing import Literal, overload

import numpy as np
from gymnasium import spaces
from numpy.typing import ArrayLike, NDArray

from landgrab import _checks, _core, match
from landgrab.learn._episodes import RENDER_MODES, Episodes, drawn_seed
from landgrab.learn._setup import Setup
from landgrab.learn.policy import Observation, checked_actions


class BatchEnv:
    """Many games in the raw view, stepped together on threads without the GIL.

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

        Without `copy`, `reset` and `step` return read-only observations, which the next step
        overwrites.
        """
        _check_built_in(game, () if bots is None else _checks.listed(bots, "the bots"))
        setup = Setup.of_seats(game, bots, None, options, "raw")
        self.game = setup.game.name
        self.games = _checks.whole(games, "games")
        self.learners = setup.draw(0).learners
        observation, action = setup.spaces()
        self.single_observation_space = observation
        """The space of one game's observation, which all its seats share."""
        self.single_action_space = action
        """The space of one learner's action in one game."""
        self.action_shape = (self.games, setup.learners, *(action.shape or ()))
        self._is_real = isinstance(action, spaces.Box)
        self._episodes = Episodes(setup, self.games, _checks.threads(threads), restarts=True)
        self._copies = bool(copy)
        self._seeds: random.Random | None = None

    def reset(self, seed: int | None = None) -> Observation:
        """Starts game i on `seed` + i. Without a seed, one follows from the last that was given."""
        if seed is None:
            seed = self._seeds.getrandbits(48) if self._seeds else drawn_seed()
        else:
            self._seeds = random.Random(seed := _checks.seed_or_drawn(seed))
        self._episodes.start_all(seed)
        seen = self._episodes.show(copies=self._copies)
        return seen if self._copies else _read_only(seen)

    def step(
        self, actions: ArrayLike
    ) -> tuple[Observation, NDArray[np.float32], NDArray[np.bool_]]:
        """Returns the observations, the points gained, and which games have just ended."""
        episodes = self._episodes
        seen = episodes.step(
            checked_actions(actions, self.action_shape, self._is_real), self._copies
        )
        rewards = episodes.rewards.astype(np.float32).reshape(self.games, -1)
        return seen if self._copies else _read_only(seen), rewards, episodes.ended.copy()

    @overload
    def render(self, game: int = 0, mode: Literal["ansi"] = "ansi") -> str: ...
    @overload
    def render(self, game: int, mode: Literal["rgb_array"]) -> NDArray[np.uint8]: ...
    def render(self, game: int = 0, mode: str = "ansi") -> str | NDArray[np.uint8]:
        """One game's board, as text or as a picture."""
        game = _checks.whole(game, "the game", 0, self.games - 1)
        if mode not in RENDER_MODES:
            raise _core.InputError(f"mode must be 'ansi' or 'rgb_array', not {mode!r}")
        picture: str | NDArray[np.uint8] = self._episodes.render(game, mode)
        return picture


def _check_built_in(game: str, bots: Sequence[object]) -> None:
    """Other bots may fail, and a BatchEnv has no infos in which to say so."""
    names = [it["name"] for it in match.bots(game)]
    for bot in bots:
        if (
            bot is not None
            and _checks.text(bot, "a built-in bot").split(":")[0].lower() not in names
        ):
            raise _core.InputError(f"unknown bot {bot!r}: {game} has {', '.join(names)}")


def _read_only(seen: Observation) -> Observation:
    if next(iter(seen.values())).flags.writeable:
        for array in seen.values():
            array.flags.writeable = False
    return seen
