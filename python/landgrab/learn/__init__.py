"""Learning environments for both games, bots made from policies, and data for imitation."""

from __future__ import annotations

import importlib
import importlib.util
from typing import TYPE_CHECKING, Any

from landgrab.learn.dataset import dataset_from_games, dataset_from_replays
from landgrab.learn.policy import PolicyBot, action, as_bot, observe, order

if TYPE_CHECKING:
    from landgrab.learn.batch import BatchEnv
    from landgrab.learn.env import Env
    from landgrab.learn.parallel import ParallelEnv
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
    "observe",
    "order",
]

_ENVIRONMENTS = {
    "BatchEnv": "batch",
    "Env": "env",
    "ParallelEnv": "parallel",
    "VectorEnv": "vector",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        """Imports an environment at first use, so that a trained bot can play without Gymnasium."""
        if name not in _ENVIRONMENTS:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        if importlib.util.find_spec("gymnasium") is None:
            raise ModuleNotFoundError(
                f"learn.{name} needs: pip install gymnasium", name="gymnasium"
            )
        return getattr(importlib.import_module(f"{__name__}.{_ENVIRONMENTS[name]}"), name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
