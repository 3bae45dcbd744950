"""Trains a Voronoi policy against three `fan`, from nothing. See docs/learning.md."""

from typing import Any

import numpy as np
from bot import Observations
from gymnasium.vector import AutoresetMode
from numpy.typing import NDArray
from ppo import Settings, train

from landgrab import learn

DAYS_LEFT, OWN_CELLS = 0, 3


def cells_gained(before: Observations, _points: NDArray[Any], after: Observations) -> NDArray[Any]:
    """A day's points are mostly due to old moves, but the change in territory is due to today's."""
    change = after["features"] - before["features"]
    is_new_game = change[:, DAYS_LEFT] > 0
    return np.where(is_new_game, 0, 100 * change[:, OWN_CELLS])


env = learn.VectorEnv(
    "voronoi", 64, ["fan"] * 3, seat="random", threads=1, autoreset_mode=AutoresetMode.SAME_STEP
)
train(
    "voronoi",
    env,
    shape=cells_gained,
    settings=Settings(
        steps=200_000,
        hidden=48,
        discount=0.9,
        learning_rate=3e-3,
        gae_lambda=0.7,
        epochs=1,
        rollout=25,
    ),
)
