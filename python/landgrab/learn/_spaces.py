"""Gymnasium's spaces for the engine's arrays."""

from __future__ import annotations

import copy
from typing import Any

import numpy as np
from gymnasium import spaces
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from landgrab._core import InputError

Tensor = tuple[str, np.dtype[Any], tuple[int, ...], float, float]
"""An array's name, type, shape and range."""


class MaskedChoices(spaces.MultiDiscrete):
    """Its `sample` also takes a mask as one array, with a last axis for the choices, as an
    observation has it. Gymnasium's own takes only nested tuples."""

    def sample(self, mask: Any = None, probability: Any = None) -> NDArray[Any]:
        if not isinstance(mask, np.ndarray) or probability is not None:
            return super().sample(mask, probability)
        if mask.shape != (wanted := (*self.shape, int(self.nvec.max()))):
            raise InputError(f"the mask must have the shape {wanted}, not {mask.shape}")
        chosen: NDArray[Any] = np.where(mask, self.np_random.random(wanted), -1).argmax(-1)
        return chosen


def box(tensor: Tensor) -> spaces.Box:
    _, dtype, shape, low, high = tensor
    return spaces.Box(dtype.type(low), dtype.type(high), shape, dtype.type)


def of_action(tensor: Tensor) -> spaces.Space[Any]:
    _, dtype, shape, _, high = tensor
    if dtype.kind == "f":
        return box(tensor)
    return MaskedChoices(np.full(shape, int(high) + 1)) if shape else spaces.Discrete(int(high) + 1)


def of_actions(space: Any, n: int = 1) -> MaskedChoices:
    """The batch of a space of choices."""
    choices = space.n if isinstance(space, spaces.Discrete) else space.nvec
    return MaskedChoices(np.full((n, *space.shape), choices), seed=copy.deepcopy(space.np_random))


# Gymnasium's own vector environments would make it a Box, whose samples take no mask.
batch_space.register(MaskedChoices, of_actions)
