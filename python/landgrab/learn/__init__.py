"""Both games as learning environments, with Gymnasium's spaces."""

import importlib.util

if importlib.util.find_spec("gymnasium") is None:
    raise ModuleNotFoundError("landgrab.learn needs: pip install gymnasium", name="gymnasium")

from landgrab.learn.batch import BatchEnv
from landgrab.learn.parallel import ParallelEnv

__all__ = ["BatchEnv", "ParallelEnv"]
