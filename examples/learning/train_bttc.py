"""Trains a Back to the Code policy against `nearest`, from nothing. See docs/learning.md."""

from gymnasium.vector import AutoresetMode
from ppo import Settings, train

from landgrab import learn

env = learn.VectorEnv(
    "bttc", 256, ["nearest"], seat="random", threads=1, autoreset_mode=AutoresetMode.SAME_STEP
)
train(
    "bttc",
    env,
    shape=lambda _before, cells_gained, _after: cells_gained / 20,
    settings=Settings(steps=1_500_000, hidden=96, discount=0.98, learning_rate=2e-3),
)
