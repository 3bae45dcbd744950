from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from typing import Any

import gymnasium.vector
import numpy as np
from gymnasium.vector import AutoresetMode
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from landgrab import _checks, _core
from landgrab.learn import _spaces
from landgrab.learn._episodes import Episodes, Reward, checked_render_mode, reset_option
from landgrab.learn._setup import Opponent, Positions, Seat, Setup
from landgrab.learn.env import Env, checked_seed
from landgrab.learn.policy import Observation, checked_actions

Infos = dict[str, Any]


class VectorEnv(gymnasium.vector.VectorEnv[Observation, Any, NDArray[Any]]):
    """Many games of `Env`, stepped together on threads without the GIL.

    It returns what Gymnasium's SyncVectorEnv would for that many copies of `Env`. An opponent that
    is None learns too. Each learner is then a row of the batch, and a game's rows are adjacent.
    """

    def __init__(
        self,
        game: str,
        count: int,
        opponents: Sequence[Opponent],
        *,
        threads: int | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        reward: Reward = "score",
        seat: Seat = 0,
        position: Positions = None,
        replays: _checks.Path | None = None,
        render_mode: str | None = None,
        **options: object,
    ) -> None:
        """`threads` is by default the number of cores. The arguments from `reward` on are Env's."""
        self.games = _checks.whole(count, "count")
        self.render_mode = checked_render_mode(render_mode)
        self.autoreset_mode = AutoresetMode(autoreset_mode)
        self.metadata = Env.metadata | {"autoreset_mode": self.autoreset_mode}
        setup = Setup(game, opponents, seat, position, options)
        self.single_observation_space, self.single_action_space = setup.spaces()
        self._episodes = Episodes(setup, self.games, _checks.threads(threads), reward, replays)
        self._learners = setup.learners
        self.num_envs = self.games * setup.learners
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = _spaces.of_actions(self.single_action_space, self.num_envs)
        self._action_shape = (self.num_envs, *setup.game.action_shape)
        self._ended: list[int] = []

    @property
    def opponents(self) -> Sequence[Opponent]:
        """The pool of each other seat. New pools apply from each game's next episode."""
        return self._episodes.setup.opponents

    @opponents.setter
    def opponents(self, opponents: Sequence[Opponent]) -> None:
        self._episodes.setup.replace_opponents(opponents)

    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | None = None,
        options: dict[str, Any] | None = None,
    ) -> tuple[Observation, Infos]:
        """Starts game i on `seed` + i, or on the i-th of a list of seeds.

        With `options={"reset_mask": mask}`, it starts only the games whose rows are true.
        """
        seeds = self._seeds_from(seed)
        started = self._games_in(reset_option(options, "reset_mask"))
        super().reset(seed=seeds[0])
        infos = self._start(started, {}, seeds)
        self._ended = sorted(set(self._ended) - set(started))
        return self._episodes.show(), infos

    def step(
        self, actions: Any
    ) -> tuple[Observation, NDArray[np.float64], NDArray[np.bool_], NDArray[np.bool_], Infos]:
        checked = checked_actions(actions, self._action_shape)
        self._episodes.check_playable()
        infos: Infos = {}
        if self._ended:
            if self.autoreset_mode is AutoresetMode.DISABLED:
                raise RuntimeError(f"game {self._ended[0]} has ended: reset it with a reset_mask")
            infos = self._start(self._ended, infos)
        seen = self._episodes.step(checked)
        rewards = self._episodes.rewards.copy()
        terminated, truncated = np.zeros(self.num_envs, bool), np.zeros(self.num_envs, bool)
        self._ended = self._episodes.ended_games()
        for index in self._ended:
            flags = terminated if self._episodes.is_over(index) else truncated
            for row, info in enumerate(self._episodes.final_infos(index), index * self._learners):
                flags[row] = True
                if self.autoreset_mode is AutoresetMode.SAME_STEP:
                    last = {name: array[row].copy() for name, array in seen.items()}
                    info = {"final_obs": last, "final_info": info}
                infos = self._add_info(infos, info, row)
        if self._ended and self.autoreset_mode is AutoresetMode.SAME_STEP:
            infos = self._start(self._ended, infos)
            seen = self._episodes.show(in_place=True)
            self._ended = []
        return seen, rewards, terminated, truncated, infos

    @property
    def seats(self) -> list[int]:
        """The seat of each row's learner, in the game of its last observation."""
        return [seat for index in range(self.games) for seat in self._episodes.seats(index)]

    def game_state(self, index: int) -> Any:
        """A copy of the State that one row's last observation shows."""
        row = _checks.whole(index, "the row", 0, self.num_envs - 1)
        return self._episodes.state(row // self._learners)

    def render(self) -> Any:
        mode, rows = self.render_mode, range(self.num_envs)
        return mode and tuple(self._episodes.render(row // self._learners, mode) for row in rows)

    def close_extras(self, **_: Any) -> None:
        # Gymnasium also closes an environment whose constructor has raised.
        if hasattr(self, "_episodes"):
            self._episodes.close()

    def _seeds_from(self, seed: int | Sequence[int | None] | None) -> list[int | None]:
        if seed is None:
            return [None] * self.games
        if not isinstance(seed, Collection):
            first = checked_seed(seed)
            return [(first + index) % 2**63 for index in range(self.games)]
        seeds = _checks.listed(seed, "the seeds", self.games)
        return [None if one is None else checked_seed(one) for one in seeds]

    def _games_in(self, mask: Any) -> list[int]:
        if mask is None:
            return list(range(self.games))
        array = np.asarray(mask)
        if array.dtype != np.bool_ or array.shape != (self.num_envs,):
            raise _core.InputError(f"reset_mask must be {self.num_envs} booleans")
        by_game = array.reshape(self.games, -1)
        if (by_game != by_game[:, :1]).any():
            raise _core.InputError("reset_mask must be the same for all rows of a game")
        if not array.all():
            self._episodes.check_playable()
        return list(map(int, np.flatnonzero(by_game[:, 0])))

    def _start(
        self, games: Iterable[int], infos: Infos, seeds: Sequence[int | None] | None = None
    ) -> Infos:
        for index in games:
            firsts = self._episodes.start(index, seeds[index] if seeds else None)
            for row, info in enumerate(firsts, index * self._learners):
                infos = self._add_info(infos, info, row)
        return infos


def _make_vec(num_envs: int, game: str, opponents: Sequence[Opponent], **options: Any) -> VectorEnv:
    """For `gymnasium.make_vec`, which counts rows and not games."""
    learners = 1 + sum(it is None for it in _checks.listed(opponents, "the opponents"))
    if _checks.whole(num_envs, "num_envs") % learners:
        raise _core.InputError(f"num_envs must be a multiple of a game's {learners} learners")
    return VectorEnv(game, num_envs // learners, opponents, **options)
