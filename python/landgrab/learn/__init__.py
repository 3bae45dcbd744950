"""Learning environments for both games, bots made from policies, and data for imitation."""

from __future__ import annotations

import importlib
import importlib.util
from typing import TYPE_CHECKING, Any

from landgrab import _core, _games
from landgrab.learn.dataset import dataset_from_games, dataset_from_replays, load_dataset
from landgrab.learn.policy import PolicyBot, action, as_bot, evaluate, observe, order

if TYPE_CHECKING:
    from landgrab.learn.batch import BatchEnv
    from landgrab.learn.env import Env
    from landgrab.learn.parallel import ParallelEnv
    from landgrab.learn.sb3 import SB3VecEnv as SB3VecEnv
    from landgrab.learn.vector import VectorEnv

__all__ = [
    "BatchEnv",
    "Env",
    "ParallelEnv",
    "PolicyBot",
    "VectorEnv",
    "action",
    "as_bot",
    "dataset_from_games",
    "dataset_from_replays",
    "evaluate",
    "load_dataset",
    "observe",
    "order",
]

_ENVIRONMENTS = {
    "BatchEnv": "batch",
    "Env": "env",
    "ParallelEnv": "parallel",
    "SB3VecEnv": "sb3",
    "VectorEnv": "vector",
}


def _register_with_gymnasium() -> None:
    import gymnasium

    for name in _core.game_names():
        gymnasium.register(
            f"landgrab/{name}-v0",
            "landgrab.learn:Env",
            kwargs={"game": name, "opponents": _games.find(name).usual_opponents},
            vector_entry_point="landgrab.learn.vector:_make_vec",
        )


if importlib.util.find_spec("gymnasium"):
    _register_with_gymnasium()

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        """Imports an environment at first use, so that a trained bot can play without Gymnasium."""
        if name not in _ENVIRONMENTS:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        needed = "stable_baselines3" if name == "SB3VecEnv" else "gymnasium"
        if importlib.util.find_spec(needed) is None:
            raise ModuleNotFoundError(f"learn.{name} needs: pip install {needed}", name=needed)
        return getattr(importlib.import_module(f"{__name__}.{_ENVIRONMENTS[name]}"), name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
