from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from typing import Any

import gymnasium.vector
import numpy as np
from gymnasium.vector import AutoresetMode
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from landgrab import _checks, _core
from landgrab.learn._episodes import Episodes
from landgrab.learn._setup import Opponent, Positions, Seat, Setup, seed_after
from landgrab.learn.env import Env, Reward, checked_render_mode, checked_seed
from landgrab.learn.policy import Observation, checked_actions

Infos = dict[str, Any]


class VectorEnv(gymnasium.vector.VectorEnv[Observation, Any, NDArray[Any]]):
    """Many games of `Env`, stepped together on threads without the GIL.

    It returns what Gymnasium's SyncVectorEnv would for that many copies of `Env`.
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
        self.num_envs = _checks.whole(count, "count")
        self.render_mode = checked_render_mode(render_mode)
        self.autoreset_mode = AutoresetMode(autoreset_mode)
        self.metadata = Env.metadata | {"autoreset_mode": self.autoreset_mode}
        setup = Setup(game, opponents, seat, position, options)
        self.single_observation_space, self.single_action_space = setup.spaces()
        self._episodes = Episodes(setup, self.num_envs, _checks.threads(threads), reward, replays)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self._action_shape = (self.num_envs, *setup.game.action_shape)
        self._ended: list[int] = []

    @property
    def opponents(self) -> Sequence[Opponent]:
        """The pool of each other seat. New pools apply from each game's next episode."""
        return self._episodes.setup.pools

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

        With `options={"reset_mask": mask}`, it starts only the games whose entry is true.
        """
        seeds = self._seeds_from(seed)
        started = self._games_in((options or {}).get("reset_mask"))
        super().reset(seed=seeds[0])
        infos = self._start(started, {}, seeds)
        self._ended = sorted(set(self._ended) - set(started))
        return self._episodes.show(started), infos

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
        seen, rewards, terminated, truncated, self._ended = self._episodes.step(checked)
        for index in self._ended:
            info = self._episodes.final_info(index)
            if self.autoreset_mode is AutoresetMode.SAME_STEP:
                last = {name: array[index].copy() for name, array in seen.items()}
                info = {"final_obs": last, "final_info": info}
            infos = self._add_info(infos, info, index)
        if self._ended and self.autoreset_mode is AutoresetMode.SAME_STEP:
            infos = self._start(self._ended, infos)
            seen = self._episodes.show(self._ended, in_place=True)
            self._ended = []
        return seen, rewards, terminated, truncated, infos

    def game_state(self, index: int) -> Any:
        """A copy of the State that one game's last observation shows."""
        return self._episodes.state(_checks.whole(index, "the game", 0, self.num_envs - 1))

    def render(self) -> Any:
        mode = self.render_mode
        return mode and tuple(self._episodes.render(index, mode) for index in range(self.num_envs))

    def close_extras(self, **_: Any) -> None:
        # Gymnasium also closes an environment whose constructor has raised.
        if hasattr(self, "_episodes"):
            self._episodes.close()

    def _seeds_from(self, seed: int | Sequence[int | None] | None) -> list[int | None]:
        if seed is None:
            return [None] * self.num_envs
        if not isinstance(seed, Collection):
            first = checked_seed(seed)
            return [(first + index) % 2**63 for index in range(self.num_envs)]
        seeds = _checks.listed(seed, "the seeds", self.num_envs)
        return [None if one is None else checked_seed(one) for one in seeds]

    def _games_in(self, mask: Any) -> list[int]:
        if mask is None:
            return list(range(self.num_envs))
        array = np.asarray(mask)
        if array.dtype != np.bool_ or array.shape != (self.num_envs,):
            raise _core.InputError(f"reset_mask must be {self.num_envs} booleans")
        if not array.all():
            self._episodes.check_playable()
        return list(map(int, np.flatnonzero(array)))

    def _start(
        self, games: Iterable[int], infos: Infos, seeds: Sequence[int | None] | None = None
    ) -> Infos:
        for index in games:
            seed = seeds[index] if seeds else None
            if seed is None:
                last = self._episodes.seeds.get(index)
                seed = int(self.np_random.integers(2**48)) if last is None else seed_after(last)
            infos = self._add_info(infos, self._episodes.start(index, seed), index)
        return infos
