from __future__ import annotations

import inspect
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from gymnasium import spaces
from gymnasium.vector import AutoresetMode
from numpy.typing import NDArray
from stable_baselines3.common.vec_env import VecEnv  # type: ignore[import-not-found,unused-ignore]

from landgrab import _core
from landgrab.learn._setup import Opponent
from landgrab.learn.policy import Observation, PolicyBot, as_bot, checked_arrays
from landgrab.learn.vector import VectorEnv


class SB3VecEnv(VecEnv):  # type: ignore[misc,unused-ignore]
    """A `VectorEnv` as a VecEnv of Stable-Baselines3. `env` is that VectorEnv."""

    def __init__(
        self,
        game: str,
        count: int,
        opponents: Sequence[Opponent],
        *,
        arrays: Sequence[str] | None = None,
        **options: Any,
    ) -> None:
        """`arrays` keeps only those parts of the observation. The rest is as for `VectorEnv`."""
        self.env = VectorEnv(
            game, count, opponents, autoreset_mode=AutoresetMode.SAME_STEP, **options
        )
        whole = self.env.single_observation_space
        assert isinstance(whole, spaces.Dict)
        self._game = game
        self._names = checked_arrays(arrays, list(whole))
        self._seen: Observation = {}
        self._actions: NDArray[Any] | None = None
        kept = spaces.Dict([(name, whole[name]) for name in self._names])
        super().__init__(self.env.num_envs, kept, self.env.single_action_space)

    def reset(self) -> Observation:
        seed, options = self._seeds[0], next(filter(None, self._options), None)
        self._reset_seeds()
        self._reset_options()
        self._seen, infos = self.env.reset(seed=seed, options=options)
        self.reset_infos = [_row_of(infos, row) for row in range(self.num_envs)]
        return _only(self._names, self._seen)

    def step_async(self, actions: NDArray[Any]) -> None:
        self._actions = actions

    def step_wait(self) -> tuple[Observation, NDArray[Any], NDArray[Any], list[dict[str, Any]]]:
        self._seen, rewards, terminated, truncated, infos = self.env.step(self._actions)
        ended = terminated | truncated
        rows: list[dict[str, Any]] = [{} for _ in range(self.num_envs)]
        for row in map(int, np.flatnonzero(ended)):
            rows[row] = _row_of(infos["final_info"], row) | {
                "terminal_observation": _only(self._names, infos["final_obs"][row]),
                "TimeLimit.truncated": bool(truncated[row]),
            }
            self.reset_infos[row] = {name: infos[name][row] for name in ("seed", "seat")}
        return _only(self._names, self._seen), rewards.astype(np.float32), ended, rows

    def as_bot(self, model: Any, *, deterministic: bool = False, name: str = "policy") -> PolicyBot:
        """A model that was trained here, or its policy, as a bot. It plays with the model's
        weights at the time of each move."""
        return as_bot(
            self._game, _ModelPolicy(model, self._names, deterministic), batched=True, name=name
        )

    def action_masks(self) -> NDArray[np.bool_]:
        """Each row's mask in one line, as sb3-contrib's MaskablePPO asks for it."""
        return self._seen["action_mask"].reshape(self.num_envs, -1).astype(np.bool_)

    def get_images(self) -> Any:
        return self.env.render()

    def close(self) -> None:
        self.env.close()

    # The rows are not separate objects, so these reach the one VectorEnv.

    def get_attr(self, attr_name: str, indices: Any = None) -> list[Any]:
        value = self.action_masks if attr_name == "action_masks" else getattr(self.env, attr_name)
        return [value for _ in self._get_indices(indices)]

    def set_attr(self, attr_name: str, value: Any, indices: Any = None) -> None:
        if set(self._get_indices(indices)) != set(range(self.num_envs)):
            raise _core.InputError(f"all rows share {attr_name!r}, so it cannot be set for some")
        setattr(self.env, attr_name, value)

    def env_method(self, method_name: str, *_: Any, indices: Any = None, **__: Any) -> list[Any]:
        for_row: dict[str, Callable[[], Any]] = {
            "action_masks": self.action_masks,
            "game_state": lambda: list(map(self.env.game_state, range(self.num_envs))),
            "render": self.env.render,
        }
        if method_name not in for_row:
            raise AttributeError(f"a row has no method {method_name!r}, only {list(for_row)}")
        values = for_row[method_name]()
        return [None if values is None else values[row] for row in self._get_indices(indices)]

    def env_is_wrapped(self, wrapper_class: Any, indices: Any = None) -> list[bool]:
        return [False for _ in self._get_indices(indices)]


class _ModelPolicy:
    """A class and not a closure, so that an environment with it as an opponent can be pickled."""

    def __init__(self, model: Any, names: list[str], deterministic: bool) -> None:
        self._model, self._names, self._deterministic = model, names, deterministic
        self._takes_masks = "action_masks" in inspect.signature(model.predict).parameters

    def __call__(self, seen: Observation) -> Any:
        masks = seen["action_mask"].reshape(len(seen["action_mask"]), -1) == 1
        further = {"action_masks": masks} if self._takes_masks else {}
        kept = _only(self._names, seen)
        return self._model.predict(kept, deterministic=self._deterministic, **further)[0]


def _only(names: list[str], seen: Observation) -> Observation:
    return {name: seen[name] for name in names}


def _row_of(infos: dict[str, Any], row: int) -> dict[str, Any]:
    """Gymnasium keeps an array for each key, and under "_key" which rows have it."""
    return {
        name: it[row] for name, it in infos.items() if name[0] != "_" and infos[f"_{name}"][row]
    }
